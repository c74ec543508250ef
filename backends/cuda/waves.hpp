// The waves of an NVIDIA GPU, whether CUDA or HIP drives it.
#pragma once

#include "../gpu/native.hpp"

namespace Kokkos::Impl {

struct NvidiaWaves : NativeGpu<0> {
  KOKKOS_FUNCTION static constexpr int wave_width() { return 32; }
  KOKKOS_FUNCTION static void sync_lanes([[maybe_unused]] LaneMask lanes) {
    (void)SPOROS_IN_KERNEL(__syncwarp(static_cast<unsigned>(lanes)));
  }
  KOKKOS_FUNCTION static unsigned shuffle([[maybe_unused]] LaneMask lanes, [[maybe_unused]] unsigned word,
                                          [[maybe_unused]] int source) {
    return SPOROS_IN_KERNEL(__shfl_sync(static_cast<unsigned>(lanes), word, source));
  }
  KOKKOS_FUNCTION static LaneMask ballot([[maybe_unused]] LaneMask lanes, [[maybe_unused]] bool vote) {
    return SPOROS_IN_KERNEL(__ballot_sync(static_cast<unsigned>(lanes), vote));
  }
  /// The lanes that happen to be here together.
  KOKKOS_FUNCTION static LaneMask converged_lanes() { return SPOROS_IN_KERNEL(__activemask()); }
};

}  // namespace Kokkos::Impl
