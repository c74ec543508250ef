// The numeric traits.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/limits.hpp>

// Kokkos's own tests use INT_MAX and DBL_MAX without including these, as does tests/structure/core_alone.cpp.
#include <cfloat>
#include <climits>
