// How one thread hands data to another, and waits for it. Each back end gives the instructions: see
// base/primitives.hpp.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/base/primitives.hpp>
#include <sporos/numeric/atomic.hpp>

namespace Kokkos::Impl {

/// The caller then sees whatever was written before the store_release whose value it got.
KOKKOS_FORCEINLINE_FUNCTION unsigned load_acquire(const unsigned* word) {
  SPOROS_OBSERVE(uses_atomically(word, sizeof *word, true))
  return Primitives::load_acquire(word);
}

KOKKOS_FORCEINLINE_FUNCTION void store_release(unsigned* word, unsigned value) {
  SPOROS_OBSERVE(uses_atomically(word, sizeof *word, true))
  Primitives::store_release(word, value);
}

/// One wait for another thread. Each pause gives that thread the chance to run.
class Backoff {
 public:
  /// `turns` is how many others must come and go first. A GPU thread sleeps accordingly, or the polling of thousands
  /// would slow down the few who work.
  KOKKOS_FUNCTION void pause(unsigned turns = 0) { Primitives::pause(turns, m_pauses++); }

 private:
  unsigned m_pauses = 0;
};

/// The lanes that can only move together with the caller: `count()`, `rank()`, `of_first(value)` and `any(vote)`.
using LockStep = Primitives::LockStep;

/// A number that other running threads of `Space` are unlikely to have. On the host it is the thread's number.
template <class Space>
KOKKOS_INLINE_FUNCTION unsigned thread_hint() {
  if constexpr (has_lanes<Space>) {
    return Primitives::thread_hint<Space>();
  } else {
    return Space::impl_hardware_thread_id();
  }
}

}  // namespace Kokkos::Impl
