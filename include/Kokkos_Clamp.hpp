// clamp.
#pragma once

#include <sporos/numeric/min_max.hpp>
