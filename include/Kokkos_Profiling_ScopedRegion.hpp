// Kokkos::Profiling::ScopedRegion.
#pragma once

#include <sporos/runtime/profiling.hpp>
