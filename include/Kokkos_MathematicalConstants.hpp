// Kokkos::numbers.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/constants.hpp>
