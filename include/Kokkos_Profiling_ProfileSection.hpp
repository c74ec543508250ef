// Kokkos::Profiling::ProfilingSection.
#pragma once

#include <sporos/runtime/profiling.hpp>
