// Kokkos::Tools and Kokkos::Profiling, without the rest of the library.
#pragma once

#include <sporos/runtime/profiling.hpp>
