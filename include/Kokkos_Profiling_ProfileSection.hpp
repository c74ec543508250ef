// Kokkos::Profiling::ProfilingSection.
#pragma once

#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/runtime/profiling.hpp>
