// The exponential integral, the complex error functions, and the Bessel and Hankel functions.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/bessel.hpp>
#include <sporos/numeric/special_functions.hpp>
