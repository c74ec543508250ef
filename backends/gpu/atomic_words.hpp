// What a GPU can do atomically, from the few instructions that its vendor gives.
#pragma once

#include <sporos/base/atomic_ops.hpp>

namespace Kokkos::Impl {

/// `Instructions` gives `fetch<Op>(word, value)`, `compare_exchange`, `fence()` and a table of `locks()`.
template <class Instructions, class LockStep, std::size_t WidestWord>
struct GpuAtomicWords {
  static constexpr std::size_t widest_word = WidestWord;

  template <AtomicOp Op, class T>
  static constexpr bool has_integer_instruction =
      Op == AtomicOp::add || Op == AtomicOp::sub || Op == AtomicOp::bit_and || Op == AtomicOp::bit_or ||
      Op == AtomicOp::bit_xor || Op == AtomicOp::exchange ||
      ((Op == AtomicOp::min || Op == AtomicOp::max) && (sizeof(T) == 4 || std::is_unsigned_v<T>));

  template <AtomicOp Op, class T>
  static constexpr bool has_instruction =
      (sizeof(T) == 4 || sizeof(T) == 8) &&
      (std::is_integral_v<T> ? has_integer_instruction<Op, T>
                             : std::is_floating_point_v<T> && (Op == AtomicOp::add || Op == AtomicOp::sub));

  template <AtomicOp Op, class T>
  SPOROS_DEVICE static T instruction(T* target, T operand) {
    using Native = std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, int>, Word<sizeof(T)>, T>;
    auto* const word = reinterpret_cast<Native*>(target);
    const auto value = static_cast<Native>(operand);
    if constexpr (Op == AtomicOp::sub) {
      return static_cast<T>(Instructions::template fetch<AtomicOp::add>(word, Native(0) - value));
    } else {
      return static_cast<T>(Instructions::template fetch<Op>(word, value));
    }
  }

  template <class Bits>
  SPOROS_DEVICE static Bits load(Bits* word) {
    if constexpr (sizeof(Bits) == 16) {
      return compare_exchange(word, Bits{}, Bits{});
    } else {
      return *static_cast<volatile Bits*>(word);
    }
  }

  /// Bytes and half words are swapped as part of the four bytes around them.
  template <class Bits>
  SPOROS_DEVICE static Bits compare_exchange(Bits* word, Bits expected, Bits desired) {
    if constexpr (sizeof(Bits) >= 4) {
      return Instructions::compare_exchange(word, expected, desired);
    } else {
      const auto offset = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(word) % 4);
      auto* const around = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(word) - offset);
      const unsigned difference = static_cast<unsigned>(expected ^ desired) << (8 * offset);
      for (unsigned old = load(around);;) {
        const auto part = static_cast<Bits>(old >> (8 * offset));
        if (part != expected) return part;
        const unsigned seen = Instructions::compare_exchange(around, old, old ^ difference);
        if (seen == old) return part;
        old = seen;
      }
    }
  }

  /// Lanes in lock step stay in the loop together: one that left early could be parked while it holds the lock.
  template <class Action>
  SPOROS_DEVICE static void locked(const void* address, const Action& action) {
    unsigned* const lock = Instructions::locks() + atomic_lock_of(address);
    for (bool done = false; LockStep::any(!done);) {
      if (done || instruction<AtomicOp::exchange>(lock, 1U) != 0) continue;
      fence();
      action();
      fence();
      instruction<AtomicOp::exchange>(lock, 0U);
      done = true;
    }
  }

  SPOROS_DEVICE static void fence() { Instructions::fence(); }
};

}  // namespace Kokkos::Impl
