// Kokkos's internal macros that other code uses. Every Kokkos_*.hpp header gives them.
#pragma once

#include <sporos/base/macros.hpp>

/// Parthenon marks functions with the first. The second is its counterpart: see tests/runtime/kernel_macros_test.cpp.
#define KOKKOS_IMPL_HOST_FUNCTION SPOROS_HOST
#define KOKKOS_IMPL_DEVICE_FUNCTION SPOROS_DEVICE

/// Kokkos's reference shows it as the default of each extent of DualView, resize and realloc, so wrappers repeat it.
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX

/// Says that Kokkos::mdspan exists, for code that also builds with a Kokkos that lacks it.
#define KOKKOS_ENABLE_IMPL_MDSPAN
