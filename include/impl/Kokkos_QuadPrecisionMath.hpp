// Kokkos Kernels includes this for __float128, which these headers cover under KOKKOS_ENABLE_LIBQUADMATH.
#pragma once

#include <Kokkos_MathematicalConstants.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <Kokkos_ReductionIdentity.hpp>
