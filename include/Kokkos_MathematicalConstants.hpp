// Kokkos::numbers.
#pragma once

#include <sporos/numeric/constants.hpp>
