// The functions of <cmath>, for kernels.
#pragma once

#include <sporos/numeric/math.hpp>
