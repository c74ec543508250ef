// Kokkos's internal macros that other code uses. Every Kokkos_*.hpp header gives them.
#pragma once

#include <sporos/base/macros.hpp>
#include <sporos/compat/configuration.hpp>

/// Parthenon marks functions with the first. The second is its counterpart: see tests/runtime/kernel_macros_test.cpp.
#define KOKKOS_IMPL_HOST_FUNCTION SPOROS_HOST
#define KOKKOS_IMPL_DEVICE_FUNCTION SPOROS_DEVICE

/// Kokkos's reference shows it as the default of each extent of DualView, resize and realloc, so wrappers repeat it.
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX

/// Kokkos Kernels marks its own old names with these. Like Sporos's old spellings, they do not warn.
#define KOKKOS_DEPRECATED
#define KOKKOS_DEPRECATED_WITH_COMMENT(comment)
