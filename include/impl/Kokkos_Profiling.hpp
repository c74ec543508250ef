// Kokkos::Tools and Kokkos::Profiling, without the rest of the library.
#pragma once

#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/runtime/profiling.hpp>
