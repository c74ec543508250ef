// min, max and minmax.
#pragma once

#include <sporos/numeric/min_max.hpp>
