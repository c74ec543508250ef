// The waves of the GPU that HIP drives: AMD's, 32 or 64 lanes wide, or NVIDIA's.
#pragma once

#if defined(__HIP_PLATFORM_NVIDIA__)
#include "../cuda/waves.hpp"

namespace Kokkos::Impl {
using HipWaves = NvidiaWaves;
}
#else
#include "../gpu/native.hpp"

namespace Kokkos::Impl {

/// A wave has one program counter, so lanes that come to an operation together are active together and no mask is
/// needed. The compiler must still be kept from moving memory accesses across `sync_lanes`.
struct HipWaves : NativeGpu<1024> {
  KOKKOS_FUNCTION static int wave_width() { return SPOROS_IN_KERNEL(static_cast<int>(warpSize)); }
  KOKKOS_FUNCTION static void sync_lanes(LaneMask /*lanes*/) {
    (void)SPOROS_IN_KERNEL(__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(),
                           __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"));
  }
  KOKKOS_FUNCTION static unsigned shuffle(LaneMask /*lanes*/, [[maybe_unused]] unsigned word,
                                          [[maybe_unused]] int source) {
    return SPOROS_IN_KERNEL(__shfl(word, source));
  }
  KOKKOS_FUNCTION static LaneMask ballot(LaneMask /*lanes*/, [[maybe_unused]] bool vote) {
    return SPOROS_IN_KERNEL(__ballot(vote));
  }
  KOKKOS_FUNCTION static LaneMask converged_lanes() { return SPOROS_IN_KERNEL(__ballot(1)); }
};

}  // namespace Kokkos::Impl
#endif
