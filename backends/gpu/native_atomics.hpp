// The atomic instructions that CUDA and HIP spell alike.
#pragma once

#include "atomic_words.hpp"

#if SPOROS_GPU_COMPILER
namespace Kokkos::Impl {

struct NativeAtomicInstructions {
  template <AtomicOp Op, class Native>
  __device__ static Native fetch(Native* word, Native value) {
    if constexpr (Op == AtomicOp::add) return atomicAdd(word, value);
    if constexpr (Op == AtomicOp::min) return atomicMin(word, value);
    if constexpr (Op == AtomicOp::max) return atomicMax(word, value);
    if constexpr (Op == AtomicOp::bit_and) return atomicAnd(word, value);
    if constexpr (Op == AtomicOp::bit_or) return atomicOr(word, value);
    if constexpr (Op == AtomicOp::bit_xor) return atomicXor(word, value);
    if constexpr (Op == AtomicOp::exchange) return atomicExch(word, value);
    __builtin_unreachable();
  }

  template <class Bits>
  __device__ static Bits compare_exchange(Bits* word, Bits expected, Bits desired) {
    return atomicCAS(word, expected, desired);
  }

  __device__ static void fence() { __threadfence(); }

  __device__ static unsigned* locks() {
    static __device__ unsigned table[atomic_lock_count];
    return table;
  }
};

}  // namespace Kokkos::Impl
#endif
