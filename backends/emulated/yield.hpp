// The threads of an emulated block share one host thread, so one that waits must hand it over.
#pragma once

#include "block_runner.hpp"
#include "primitives.hpp"

namespace Kokkos::Impl {

inline void EmulatedPrimitives::pause(unsigned turns, unsigned earlier_pauses) {
  if (!on_gpu()) return CpuPrimitives::pause(turns, earlier_pauses);
  running_block->yield(earlier_pauses > 0);
}

}  // namespace Kokkos::Impl
