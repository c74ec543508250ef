// The read-modify-write behind every atomic: one instruction where the hardware has it, else a compare-and-swap loop,
// else a lock. All are relaxed, as the API specifies.
#pragma once

#include <sporos/base/primitives.hpp>
#include <sporos/checks/hooks.hpp>
#include <sporos/numeric/atomic_words_host.hpp>

namespace Kokkos::Impl {

using AtomicWords = Primitives::AtomicWords;

template <class T>
inline constexpr bool is_lock_free = sizeof(T) == alignof(T) && sizeof(T) <= AtomicWords::widest_word;

/// The change that makes an update a load, which must work on memory that cannot be written.
struct KeepValue {
  template <class T>
  KOKKOS_FUNCTION const T& operator()(const T& value) const {
    return value;
  }
};

/// Replaces `*target` with `change(*target)`, and returns the old value.
template <class T, class Change>
KOKKOS_INLINE_FUNCTION T atomic_update(T* target, const Change& change) {
  if constexpr (is_lock_free<T>) {
    using Bits = Word<sizeof(T)>;
    auto* const word = reinterpret_cast<Bits*>(target);
    for (Bits old = AtomicWords::load(word);;) {
      const Bits changed = copy_bits<Bits>(change(copy_bits<T>(old)));
      if (changed == old) return copy_bits<T>(old);
      const Bits seen = AtomicWords::compare_exchange(word, old, changed);
      if (seen == old) return copy_bits<T>(old);
      old = seen;
    }
  } else {
    unsigned char old[sizeof(T)];
    AtomicWords::locked(target, [&] {
      __builtin_memcpy(old, target, sizeof(T));
      if constexpr (!std::is_same_v<Change, KeepValue>) *target = change(*target);
    });
    return copy_bits<T>(old);
  }
}

/// Applies `Op` to `*target`, and returns the old value.
template <AtomicOp Op, class T, class Operand>
KOKKOS_INLINE_FUNCTION T atomic_fetch_op(T* target, const Operand& operand) {
  SPOROS_OBSERVE(uses_atomically(target, sizeof(T), Op == AtomicOp::exchange))
  if constexpr (AtomicWords::has_instruction<Op, T>) {
    return AtomicWords::instruction<Op>(target, operand);
  } else {
    return atomic_update(target, [&](const T& old) { return apply_op<Op>(old, operand); });
  }
}

}  // namespace Kokkos::Impl
