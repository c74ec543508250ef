// min, max and minmax.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/min_max.hpp>
