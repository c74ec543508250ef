// A thread of an NVIDIA GPU, whether CUDA or HIP drives it.
#pragma once

#include "native.hpp"
#include "tuning.hpp"

namespace Kokkos::Impl {

struct NvidiaThread : NativeThread {
  /// What nvcc takes for a launch bound that is not given: none.
  static constexpr unsigned default_max_threads = 0;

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
  KOKKOS_FUNCTION static LaneMask converged_lanes() { return SPOROS_IN_KERNEL(__activemask()); }

  /// Starts every kernel. It lets the next one start early, and then waits until the one before has ended, in case this
  /// one has started early itself. Nothing may be read before it.
  KOKKOS_FUNCTION static void follow_previous_kernel() {
#if SPOROS_KERNELS_CAN_START_EARLY
    if (gridDim.x <= Tuning::most_blocks_to_start_early) {
      asm volatile("griddepcontrol.launch_dependents;");
      asm volatile("griddepcontrol.wait;" : : : "memory");
    }
    // Never true. The assembler may lift a body's `__ldg` above the wait, but not above a branch.
    if (gridDim.z != 1) __trap();
#endif
  }

  KOKKOS_FUNCTION static unsigned count_in([[maybe_unused]] unsigned* count) {
    unsigned before = 0;
#if SPOROS_DEVICE_PASS
    asm volatile("atom.acq_rel.gpu.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(count) : "memory");
#endif
    return before;
  }
};

}  // namespace Kokkos::Impl
