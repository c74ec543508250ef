// A thread of an AMD GPU, whose waves are 32 or 64 lanes wide.
#pragma once

#include "../gpu/native.hpp"

namespace Kokkos::Impl {

/// A wave has one program counter, so lanes that come to an operation together are active together and no mask is
/// needed. The compiler must still be kept from moving memory accesses across `sync_lanes`.
struct AmdThread : NativeThread {
  /// What the compiler takes for a launch bound that is not given.
  static constexpr unsigned default_max_threads = 1024;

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

  KOKKOS_FUNCTION static unsigned count_in([[maybe_unused]] unsigned* count) {
    return SPOROS_IN_KERNEL(__hip_atomic_fetch_add(count, 1U, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT));
  }
};

}  // namespace Kokkos::Impl
