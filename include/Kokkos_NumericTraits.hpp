// The numeric traits.
#pragma once

#include <sporos/numeric/limits.hpp>

// Programs use INT_MAX and DBL_MAX without including these.
#include <cfloat>
#include <climits>
