// How the rest of the library reaches the checks. An unchecked build reads nothing else of this folder.
#pragma once

#include <sporos/base/macros.hpp>

// SPOROS_IF_BOUNDS_CHECKED(code) and SPOROS_IF_CHECKED(code). The second implies the first.
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#include <sporos/checks/access.hpp>
#define SPOROS_IF_BOUNDS_CHECKED(...) __VA_ARGS__
#else
#define SPOROS_IF_BOUNDS_CHECKED(...)
#endif

#if defined(SPOROS_CHECKED)
#include <sporos/checks/teams.hpp>
#define SPOROS_IF_CHECKED(...) __VA_ARGS__
#define SPOROS_CHECKS_NAME ", all checks"
#elif defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#define SPOROS_IF_CHECKED(...)
#define SPOROS_CHECKS_NAME ", bounds checks"
#else
#define SPOROS_IF_CHECKED(...)
#define SPOROS_CHECKS_NAME ""
#endif

// SPOROS_OBSERVE(call) is a statement that calls a member of the Observer, if there is one.
#if defined(SPOROS_CHECKED) && defined(SPOROS_CAN_OBSERVE)
#include <sporos/checks/observer.hpp>
#define SPOROS_IS_OBSERVED 1
#define SPOROS_IF_OBSERVED(...) __VA_ARGS__
#else
#define SPOROS_IS_OBSERVED 0
#define SPOROS_IF_OBSERVED(...)
#endif
#define SPOROS_OBSERVE(...) \
  SPOROS_IF_OBSERVED(if (::Kokkos::Impl::observer != nullptr)::Kokkos::Impl::observer->__VA_ARGS__;)
