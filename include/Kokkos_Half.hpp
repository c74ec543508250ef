// The 16-bit floating-point types.
#pragma once

#include <sporos/numeric/half.hpp>
