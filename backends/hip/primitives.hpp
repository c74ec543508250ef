// The primitives of an AMD GPU: see sporos/base/primitives.hpp. They follow the compiler, as the annotations do.
#pragma once

#if defined(__HIP__)
#include <cstdio>

#include "../gpu/abort.hpp"
#include "../gpu/native_atomics.hpp"
#include "../gpu/thread_hint.hpp"

namespace Kokkos::Impl {

struct AmdFault {
  __device__ SPOROS_ALWAYS_INLINE static void print(const char* message) { ::printf("%s\n", message); }
  [[noreturn]] __device__ SPOROS_ALWAYS_INLINE static void trap() { __builtin_trap(); }
};

/// An AMD wave has one program counter, so a lane that leaves a loop stands still until all have left it.
struct ActiveLanes {
  __device__ static unsigned count() { return __popcll(__ballot(1)); }
  __device__ static unsigned rank() {
    const unsigned long long lower_lanes = (1ULL << __lane_id()) - 1;
    return __popcll(__ballot(1) & lower_lanes);
  }
  __device__ static unsigned of_first(unsigned value) { return __builtin_amdgcn_readfirstlane(value); }
  __device__ static bool any(bool vote) { return __any(vote) != 0; }
};

struct DevicePrimitives : GpuAbort<AmdFault> {
  using LockStep = ActiveLanes;
  using AtomicWords = GpuAtomicWords<NativeAtomicInstructions, LockStep, 8>;

  __device__ SPOROS_ALWAYS_INLINE static unsigned load_acquire(const unsigned* word) {
    return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
  }
  __device__ SPOROS_ALWAYS_INLINE static void store_release(unsigned* word, unsigned value) {
    __hip_atomic_store(word, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
  }

  /// The instruction takes only a constant, so a longer sleep is a loop.
  __device__ static void pause(unsigned turns, unsigned /*earlier_pauses*/) {
    for (unsigned turn = 0; turn <= min_of(turns, 64); ++turn) __builtin_amdgcn_s_sleep(4);
  }

  template <class Space>
  __device__ static unsigned thread_hint() {
    return thread_in_grid<Space>();
  }
};

}  // namespace Kokkos::Impl
#endif
