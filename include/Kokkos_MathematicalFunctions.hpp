// The functions of <cmath>, for kernels.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/math.hpp>
