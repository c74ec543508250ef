// The primitives of a CPU thread. They also show what base/primitives.hpp asks of a device.
#pragma once

#include <sporos/base/macros.hpp>
#include <sporos/base/thread_state.hpp>

#include <sched.h>

#include <cstddef>

namespace Kokkos::Impl {

/// A LockStep is the lanes that can only move together with the caller. This one is for threads that move alone.
struct IndependentThread {
  KOKKOS_FUNCTION static unsigned count() { return 1; }
  KOKKOS_FUNCTION static unsigned rank() { return 0; }
  KOKKOS_FUNCTION static unsigned of_first(unsigned value) { return value; }
  KOKKOS_FUNCTION static bool any(bool vote) { return vote; }
};

struct HostAtomicWords;

struct CpuPrimitives {
  using AtomicWords = HostAtomicWords;  // in numeric/atomic_words_host.hpp
  using LockStep = IndependentThread;

  SPOROS_ALWAYS_INLINE static unsigned load_acquire(const unsigned* word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
  }
  SPOROS_ALWAYS_INLINE static void store_release(unsigned* word, unsigned value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
  }

  /// Gives other threads the chance to run. `turns` of them must come and go before the caller's wait can end, and it
  /// has paused `earlier_pauses` times in this wait.
  static void pause(unsigned /*turns*/, unsigned earlier_pauses) {
    constexpr unsigned spins_before_yielding = 100;
    if (earlier_pauses < spins_before_yielding) return;
    if (this_thread.pause != nullptr) return this_thread.pause(earlier_pauses - spins_before_yielding);
    sched_yield();
  }

  /// A number that other running threads of `Space`, which has lanes, are unlikely to have. The host is none of them.
  template <class Space>
  static unsigned thread_hint() {
    return 0;
  }

  // Only the host pass needs the rest.

  /// Stops a kernel that a compiler has taken from the host pass to a device, where there is no stderr.
  static void abort_if_offloaded(const char* /*message*/) {}

  /// Hears of each View element that a checked build reads or writes.
  template <class Memory>
  static void note_access(const char* /*view*/, const void* /*element*/, std::size_t /*bytes*/) {}

  /// What tools see in front of a memory space's name.
  static const char* prefix_for_tools(const char* /*space*/) { return ""; }
};

}  // namespace Kokkos::Impl
