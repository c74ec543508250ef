// Kokkos::complex and its math functions.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/complex_math.hpp>

#include <complex>
