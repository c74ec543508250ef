// Atomics with a memory order, as the desul library spells them. Kokkos_Core.hpp brings desul, and Sacado and Tpetra
// call it. Each is Kokkos's relaxed atomic between the fences that its order needs.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/numeric/atomic.hpp>

// A program that has desul itself, as RAJA's users do, keeps that.
#if !__has_include(<desul/atomics.hpp>)
namespace desul {

namespace Impl {

template <bool Acquires, bool Releases>
struct MemoryOrder {
  static constexpr bool acquires = Acquires;
  static constexpr bool releases = Releases;
};

template <bool ReachesBeyondDevice>
struct MemoryScope {
  static constexpr bool reaches_beyond_device = ReachesBeyondDevice;
};

/// Lives for the length of one atomic operation.
template <class Order, class Scope>
struct Fences {
  KOKKOS_FUNCTION Fences() {
    if (Scope::reaches_beyond_device && Kokkos::Impl::on_gpu()) {
      Kokkos::abort("In a GPU kernel, Sporos's atomics are atomic only within that GPU. Use desul::MemoryScopeDevice.");
    }
    if constexpr (Order::releases) Kokkos::memory_fence();
  }
  KOKKOS_FUNCTION ~Fences() {
    if constexpr (Order::acquires) Kokkos::memory_fence();
  }
  Fences(const Fences&) = delete;
  Fences& operator=(const Fences&) = delete;
};

}  // namespace Impl

struct MemoryOrderRelaxed : Impl::MemoryOrder<false, false> {};
struct MemoryOrderAcquire : Impl::MemoryOrder<true, false> {};
struct MemoryOrderRelease : Impl::MemoryOrder<false, true> {};
struct MemoryOrderAcqRel : Impl::MemoryOrder<true, true> {};
struct MemoryOrderSeqCst : Impl::MemoryOrder<true, true> {};

struct MemoryScopeCaller : Impl::MemoryScope<false> {};
struct MemoryScopeCore : Impl::MemoryScope<false> {};
struct MemoryScopeDevice : Impl::MemoryScope<false> {};
struct MemoryScopeNode : Impl::MemoryScope<true> {};
struct MemoryScopeSystem : Impl::MemoryScope<true> {};

template <class Order, class Scope>
KOKKOS_INLINE_FUNCTION void atomic_thread_fence(Order, Scope) {
  const Impl::Fences<Order, Scope> fences;
}

#define SPOROS_WITHOUT_OPERAND(name)                          \
  template <class T, class Order, class Scope>                \
  KOKKOS_INLINE_FUNCTION auto name(T* target, Order, Scope) { \
    const Impl::Fences<Order, Scope> fences;                  \
    return Kokkos::name(target);                              \
  }
#define SPOROS_WITH_OPERAND(name)                                                     \
  template <class T, class Operand, class Order, class Scope>                         \
  KOKKOS_INLINE_FUNCTION auto name(T* target, const Operand& operand, Order, Scope) { \
    const Impl::Fences<Order, Scope> fences;                                          \
    return Kokkos::name(target, operand);                                             \
  }
#define SPOROS_FORMS(define, operation) \
  define(atomic_##operation) define(atomic_fetch_##operation) define(atomic_##operation##_fetch)

// clang-format off
SPOROS_WITHOUT_OPERAND(atomic_load)        SPOROS_WITH_OPERAND(atomic_store)  SPOROS_WITH_OPERAND(atomic_exchange)
SPOROS_FORMS(SPOROS_WITHOUT_OPERAND, inc)  SPOROS_FORMS(SPOROS_WITHOUT_OPERAND, dec)
SPOROS_FORMS(SPOROS_WITH_OPERAND, add)     SPOROS_FORMS(SPOROS_WITH_OPERAND, sub)
SPOROS_FORMS(SPOROS_WITH_OPERAND, mul)     SPOROS_FORMS(SPOROS_WITH_OPERAND, div)
SPOROS_FORMS(SPOROS_WITH_OPERAND, min)     SPOROS_FORMS(SPOROS_WITH_OPERAND, max)
SPOROS_FORMS(SPOROS_WITH_OPERAND, and)     SPOROS_FORMS(SPOROS_WITH_OPERAND, or)
SPOROS_FORMS(SPOROS_WITH_OPERAND, xor)     SPOROS_FORMS(SPOROS_WITH_OPERAND, nand)
SPOROS_FORMS(SPOROS_WITH_OPERAND, lshift)  SPOROS_FORMS(SPOROS_WITH_OPERAND, rshift)
SPOROS_FORMS(SPOROS_WITH_OPERAND, mod)
#undef SPOROS_FORMS
#undef SPOROS_WITH_OPERAND
#undef SPOROS_WITHOUT_OPERAND

/// Stores `desired` if `expected` is there, and returns what was there.
template <class T, class Order, class Scope>
KOKKOS_INLINE_FUNCTION T atomic_compare_exchange(T* target, Kokkos::Impl::NotDeduced<T> expected,
                                                 Kokkos::Impl::NotDeduced<T> desired, Order, Scope) {
  const Impl::Fences<Order, Scope> fences;
  return Kokkos::atomic_compare_exchange(target, expected, desired);
}
// clang-format on

/// Says whether it stored `desired`, and leaves what was there in `expected`.
template <class T, class OnSuccess, class OnFailure, class Scope>
KOKKOS_INLINE_FUNCTION bool atomic_compare_exchange_strong(T* target, T& expected, Kokkos::Impl::NotDeduced<T> desired,
                                                           OnSuccess, OnFailure, Scope scope) {
  using Order = Impl::MemoryOrder<OnSuccess::acquires || OnFailure::acquires, OnSuccess::releases>;
  const T wanted = expected;
  expected = desul::atomic_compare_exchange(target, wanted, desired, Order(), scope);
  return Kokkos::Impl::same_for_exchange(expected, wanted);
}
template <class T, class... Rest>
KOKKOS_INLINE_FUNCTION bool atomic_compare_exchange_weak(T* target, T& expected, Rest... rest) {
  return desul::atomic_compare_exchange_strong(target, expected, rest...);
}

/// Counts up, and from `most` back to 0. Returns the old value.
template <class T, class Order, class Scope>
KOKKOS_INLINE_FUNCTION T atomic_fetch_inc_mod(T* target, Kokkos::Impl::NotDeduced<T> most, Order, Scope) {
  const Impl::Fences<Order, Scope> fences;
  return Kokkos::Impl::atomic_update(target, [=](T old) { return old >= most ? T(0) : T(old + 1); });
}

/// Counts down, and from 0 back to `most`. Returns the old value.
template <class T, class Order, class Scope>
KOKKOS_INLINE_FUNCTION T atomic_fetch_dec_mod(T* target, Kokkos::Impl::NotDeduced<T> most, Order, Scope) {
  const Impl::Fences<Order, Scope> fences;
  return Kokkos::Impl::atomic_update(target, [=](T old) { return old == 0 || old > most ? most : T(old - 1); });
}

}  // namespace desul
#endif
