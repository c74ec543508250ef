// Kokkos::Profiling::ScopedRegion.
#pragma once

#include <sporos/runtime/tools.hpp>
