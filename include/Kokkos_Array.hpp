// Kokkos::Array.
#pragma once

#include <sporos/base/array.hpp>
