// Kokkos::Array.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/numeric/array.hpp>
