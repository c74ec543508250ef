// Atomic operations on any trivially copyable type.
#pragma once

#include <sporos/numeric/atomic_update.hpp>

namespace Kokkos {

namespace Impl {
template <class T>
using AtomicValue = std::remove_cv_t<T>;

template <class T>
using ShiftCount = NotDeduced<unsigned>;

/// Whether two values have the same bytes. Padding bytes can differ between equal values, so a type that may hold
/// padding also counts as the same if its operator== says so.
template <class T>
KOKKOS_INLINE_FUNCTION bool same_for_exchange(const T& a, const T& b) {
  constexpr bool is_long_double = std::is_floating_point_v<T> && sizeof(T) > sizeof(double);
  if constexpr (is_long_double || (!std::is_scalar_v<T> && compiles<EqualityOf, T, T>)) {
    if (a == b) return true;
  }
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    if (reinterpret_cast<const char*>(&a)[i] != reinterpret_cast<const char*>(&b)[i]) return false;
  }
  return true;
}
}  // namespace Impl

// Each operation comes in three forms: atomic_fetch_add returns the old value, atomic_add_fetch the new one, and
// atomic_add nothing.
#define SPOROS_ATOMIC_FORMS(name, op, Operand)                                                                 \
  template <class T>                                                                                           \
  KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_fetch_##name(T* target, Impl::Operand<T> operand) {       \
    return Impl::atomic_fetch_op<Impl::AtomicOp::op>(const_cast<std::remove_volatile_t<T>*>(target), operand); \
  }                                                                                                            \
  template <class T>                                                                                           \
  KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_##name##_fetch(T* target, Impl::Operand<T> operand) {     \
    return Impl::apply_op<Impl::AtomicOp::op>(Kokkos::atomic_fetch_##name(target, operand), operand);          \
  }                                                                                                            \
  template <class T>                                                                                           \
  KOKKOS_INLINE_FUNCTION void atomic_##name(T* target, Impl::Operand<T> operand) {                             \
    Kokkos::atomic_fetch_##name(target, operand);                                                              \
  }
SPOROS_ATOMIC_FORMS(add, add, AtomicValue)
SPOROS_ATOMIC_FORMS(sub, sub, AtomicValue)
SPOROS_ATOMIC_FORMS(mul, mul, AtomicValue)
SPOROS_ATOMIC_FORMS(div, div, AtomicValue)
SPOROS_ATOMIC_FORMS(mod, mod, AtomicValue)
SPOROS_ATOMIC_FORMS(min, min, AtomicValue)
SPOROS_ATOMIC_FORMS(max, max, AtomicValue)
SPOROS_ATOMIC_FORMS(and, bit_and, AtomicValue)
SPOROS_ATOMIC_FORMS(or, bit_or, AtomicValue)
SPOROS_ATOMIC_FORMS(xor, bit_xor, AtomicValue)
SPOROS_ATOMIC_FORMS(nand, nand, AtomicValue)
SPOROS_ATOMIC_FORMS(lshift, lshift, ShiftCount)
SPOROS_ATOMIC_FORMS(rshift, rshift, ShiftCount)
#undef SPOROS_ATOMIC_FORMS

template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_fetch_inc(T* target) {
  return Kokkos::atomic_fetch_add(target, Impl::AtomicValue<T>(1));
}
template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_inc_fetch(T* target) {
  return Kokkos::atomic_add_fetch(target, Impl::AtomicValue<T>(1));
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_inc(T* target) {
  Kokkos::atomic_fetch_inc(target);
}
template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_fetch_dec(T* target) {
  return Kokkos::atomic_fetch_sub(target, Impl::AtomicValue<T>(1));
}
template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_dec_fetch(T* target) {
  return Kokkos::atomic_sub_fetch(target, Impl::AtomicValue<T>(1));
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_dec(T* target) {
  Kokkos::atomic_fetch_dec(target);
}

/// Stores `value`, and returns what was there.
template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_exchange(T* target, Impl::AtomicValue<T> value) {
  return Impl::atomic_fetch_op<Impl::AtomicOp::exchange>(const_cast<std::remove_volatile_t<T>*>(target), value);
}

/// Stores `desired` if `expected` is there, and returns what was there.
template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_compare_exchange(T* target, Impl::AtomicValue<T> expected,
                                                                    Impl::AtomicValue<T> desired) {
  using Value = Impl::AtomicValue<T>;
  SPOROS_OBSERVE(uses_atomically(target, sizeof(T), true))
  auto* const place = const_cast<std::remove_volatile_t<T>*>(target);
  if constexpr (std::is_scalar_v<Value> && sizeof(Value) <= 8) {
    using Bits = Impl::Word<sizeof(Value)>;
    return Impl::copy_bits<Value>(Impl::AtomicWords::compare_exchange(
        reinterpret_cast<Bits*>(place), Impl::copy_bits<Bits>(expected), Impl::copy_bits<Bits>(desired)));
  } else {
    return Impl::atomic_update(
        place, [&](const Value& old) { return Impl::same_for_exchange(old, expected) ? desired : old; });
  }
}

template <class T>
KOKKOS_INLINE_FUNCTION Impl::AtomicValue<T> atomic_load(T* source) {
  SPOROS_OBSERVE(uses_atomically(source, sizeof(T), true))
  return Impl::atomic_update(const_cast<Impl::AtomicValue<T>*>(source), Impl::KeepValue());
}

template <class T>
KOKKOS_INLINE_FUNCTION void atomic_store(T* target, Impl::AtomicValue<T> value) {
  Kokkos::atomic_exchange(target, value);
}

/// Other threads see this thread's earlier reads and writes before its later ones.
KOKKOS_INLINE_FUNCTION void memory_fence() {
  SPOROS_OBSERVE(fences_memory())
  Impl::AtomicWords::fence();
}
KOKKOS_INLINE_FUNCTION void load_fence() { memory_fence(); }
KOKKOS_INLINE_FUNCTION void store_fence() { memory_fence(); }

}  // namespace Kokkos
