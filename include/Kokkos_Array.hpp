// Kokkos::Array.
#pragma once

#include <sporos/numeric/array.hpp>
