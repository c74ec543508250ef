// The 16-bit floating-point types.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/half.hpp>
