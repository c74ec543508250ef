// Kokkos Kernels includes this for the limits and the math functions of __float128.
#pragma once

#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_NumericTraits.hpp>
