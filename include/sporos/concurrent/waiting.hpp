// How one thread hands data to another, and waits for it, on each kind of hardware.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/numeric/atomic.hpp>

#include <sched.h>

namespace Kokkos::Impl {

/// The caller then sees whatever was written before the store_release whose value it got.
KOKKOS_FORCEINLINE_FUNCTION unsigned load_acquire(const unsigned* word) {
#if defined(__CUDA_ARCH__)
  unsigned value;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
#elif SPOROS_DEVICE_PASS
  return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#else
  return __atomic_load_n(word, __ATOMIC_ACQUIRE);
#endif
}

KOKKOS_FORCEINLINE_FUNCTION void store_release(unsigned* word, unsigned value) {
#if defined(__CUDA_ARCH__)
  asm volatile("st.release.gpu.u32 [%0], %1;" : : "l"(word), "r"(value) : "memory");
#elif SPOROS_DEVICE_PASS
  __hip_atomic_store(word, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
#else
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
#endif
}

/// One wait for another thread. Each pause gives that thread the chance to run.
class Backoff {
 public:
  /// `turns` is how many others must come and go first. A GPU thread sleeps accordingly, or the polling of thousands
  /// would slow down the few who work.
  KOKKOS_FUNCTION void pause([[maybe_unused]] unsigned turns = 0) {
#if defined(__CUDA_ARCH__)
    asm volatile("nanosleep.u32 %0;" : : "r"(32 + 256 * min_of(turns, 64)));
#elif SPOROS_DEVICE_PASS
    for (unsigned nap = 0; nap <= min_of(turns, 64); ++nap) __builtin_amdgcn_s_sleep(4);
#else
#if defined(SPOROS_ENABLE_EMULATED_GPU)
    if (on_gpu()) return running_block->yield(m_pauses++ > 0);
#endif
    if (++m_pauses > 100) sched_yield();
#endif
  }

 private:
  [[maybe_unused]] unsigned m_pauses = 0;
};

/// The lanes that can only move together with the caller. An AMD wave has one program counter, so a lane that leaves a
/// loop stands still until all have left it. Everywhere else a thread moves alone.
struct LockStep {
#if SPOROS_DEVICE_PASS && !defined(__CUDA_ARCH__)
  KOKKOS_FUNCTION static unsigned count() { return __popcll(__ballot(1)); }
  KOKKOS_FUNCTION static unsigned rank() { return __popcll(__ballot(1) & ((1ULL << __lane_id()) - 1)); }
  KOKKOS_FUNCTION static unsigned of_first(unsigned value) { return __builtin_amdgcn_readfirstlane(value); }
  KOKKOS_FUNCTION static bool any(bool vote) { return __any(vote) != 0; }
#else
  KOKKOS_FUNCTION static unsigned count() { return 1; }
  KOKKOS_FUNCTION static unsigned rank() { return 0; }
  KOKKOS_FUNCTION static unsigned of_first(unsigned value) { return value; }
  KOKKOS_FUNCTION static bool any(bool vote) { return vote; }
#endif
};

/// A number that other running threads of `Space` are unlikely to have. On the host it is the thread's number.
template <class Space>
KOKKOS_INLINE_FUNCTION unsigned thread_hint() {
  if constexpr (has_lanes<Space>) {
#if defined(__CUDA_ARCH__)
    // Where the thread sits in the hardware: no two share that, in whatever order blocks finish.
    unsigned multiprocessor, warps, warp;
    asm volatile("mov.u32 %0, %%smid; mov.u32 %1, %%nwarpid; mov.u32 %2, %%warpid;"
                 : "=r"(multiprocessor), "=r"(warps), "=r"(warp));
    return (multiprocessor * warps + warp) * 32 + threadIdx.x % 32;
#else
    using Gpu = typename Space::impl_vendor;
    return on_gpu() ? Gpu::block() * Gpu::block_size() + Gpu::thread() : 0;
#endif
  } else {
    return Space::impl_hardware_thread_id();
  }
}

}  // namespace Kokkos::Impl
