// How the rest of the library reaches the checks. An unchecked build reads nothing else of this folder.
#pragma once

#include <sporos/base/config.hpp>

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
