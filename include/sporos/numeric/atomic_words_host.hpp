// What a CPU can do atomically.
#pragma once

#include <sporos/base/atomic_ops.hpp>
#include <sporos/base/cpu_primitives.hpp>

namespace Kokkos::Impl {

SPOROS_PER_PROCESS bool host_atomic_locks[atomic_lock_count];
SPOROS_PER_PROCESS unsigned host_fence_word;

struct HostAtomicWords {
  /// The most bytes that one compare_exchange can swap.
  static constexpr std::size_t widest_word = 8;

  template <AtomicOp Op, class T>
  static constexpr bool has_instruction =
      std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) == alignof(T) && sizeof(T) <= widest_word &&
      (Op == AtomicOp::add || Op == AtomicOp::sub || Op == AtomicOp::bit_and || Op == AtomicOp::bit_or ||
       Op == AtomicOp::bit_xor || Op == AtomicOp::exchange);

  template <AtomicOp Op, class T>
  static T instruction(T* target, T operand) {
    if constexpr (Op == AtomicOp::add) return __atomic_fetch_add(target, operand, __ATOMIC_RELAXED);
    if constexpr (Op == AtomicOp::sub) return __atomic_fetch_sub(target, operand, __ATOMIC_RELAXED);
    if constexpr (Op == AtomicOp::bit_and) return __atomic_fetch_and(target, operand, __ATOMIC_RELAXED);
    if constexpr (Op == AtomicOp::bit_or) return __atomic_fetch_or(target, operand, __ATOMIC_RELAXED);
    if constexpr (Op == AtomicOp::bit_xor) return __atomic_fetch_xor(target, operand, __ATOMIC_RELAXED);
    return __atomic_exchange_n(target, operand, __ATOMIC_RELAXED);
  }

  template <class Bits>
  static Bits load(Bits* word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
  }

  template <class Bits>
  static Bits compare_exchange(Bits* word, Bits expected, Bits desired) {
    __atomic_compare_exchange_n(word, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
  }

  template <class Action>
  static void locked(const void* address, const Action& action) {
    bool* const lock = &host_atomic_locks[atomic_lock_of(address)];
    for (unsigned pauses = 0; __atomic_test_and_set(lock, __ATOMIC_ACQUIRE); ++pauses) CpuPrimitives::pause(1, pauses);
    action();
    __atomic_clear(lock, __ATOMIC_RELEASE);
  }

#if SPOROS_THREAD_SANITIZER
  /// ThreadSanitizer ignores fences, so it is shown an update of one word, which orders as much.
  static void fence() { __atomic_fetch_add(&host_fence_word, 1, __ATOMIC_SEQ_CST); }
#else
  static void fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
#endif
};

}  // namespace Kokkos::Impl
