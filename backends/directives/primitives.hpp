// The primitives of a kernel that a directive has offloaded: see sporos/base/primitives.hpp. Both compilers take the
// host's atomic built-ins on a device too. For the rest, `Device` gives
//
//   load(word), fence(), add(real, operand)      relaxed, and atomic on the whole device
//   locks()                                      a table of atomic_lock_count words, and one more for abort
//   trap()
#pragma once

#include <sporos/base/atomic_ops.hpp>
#include <sporos/base/cpu_primitives.hpp>

#include <cstdio>

namespace Kokkos::Impl {

template <class Device, class Host = HostAtomicWords>
struct DirectiveAtomicWords : Host {
  template <AtomicOp Op, class T>
  static constexpr bool adds_reals =
      (std::is_same_v<T, float> || std::is_same_v<T, double>) && (Op == AtomicOp::add || Op == AtomicOp::sub);

  template <AtomicOp Op, class T>
  static constexpr bool has_instruction = adds_reals<Op, T> || Host::template has_instruction<Op, T>;

  template <AtomicOp Op, class T>
  static T instruction(T* target, T operand) {
    if constexpr (adds_reals<Op, T>) {
      return Device::add(target, Op == AtomicOp::add ? operand : -operand);
    } else {
      return Host::template instruction<Op>(target, operand);
    }
  }

  template <class Bits>
  static Bits load(Bits* word) {
    return Device::load(word);
  }

  /// The holder releases the lock inside the loop, so it never waits there for the lanes that have yet to get it.
  template <class Action>
  static void locked(const void* address, const Action& action) {
    unsigned* const lock = Device::locks() + atomic_lock_of(address);
    for (bool done = false; !done;) {
      if (__atomic_exchange_n(lock, 1U, __ATOMIC_RELAXED) != 0) continue;
      fence();
      action();
      fence();
      __atomic_exchange_n(lock, 0U, __ATOMIC_RELAXED);
      done = true;
    }
  }

  static void fence() { Device::fence(); }
};

template <class Device>
struct DirectivePrimitives : CpuPrimitives {
  using AtomicWords = DirectiveAtomicWords<Device>;

  static unsigned load_acquire(const unsigned* word) {
    const unsigned value = Device::load(word);
    Device::fence();
    return value;
  }
  static void store_release(unsigned* word, unsigned value) {
    Device::fence();
    __atomic_exchange_n(word, value, __ATOMIC_RELAXED);
  }

  static void pause(unsigned turns, unsigned earlier_pauses) {
    if (!on_gpu()) CpuPrimitives::pause(turns, earlier_pauses);
  }

  template <class Space>
  static unsigned thread_hint() {
    if (!on_gpu()) return 0;
    const auto me = Space::impl_vendor::current_thread();
    return me.block() * me.block_size() + me.index();
  }

  static bool is_first_to_abort() { return __atomic_exchange_n(abort_word(), 1U, __ATOMIC_RELAXED) == 0; }

  /// Threads with a null `message` give the first time to print, because a trap stops them all.
  [[noreturn]] static void print_and_trap(const char* message) {
    constexpr int loads_for_printing = 100'000;
    if (message != nullptr) SPOROS_PRINTF("%s\n", message);
    for (int loads = 0; message == nullptr && loads < loads_for_printing; ++loads) Device::load(abort_word());
    Device::trap();
  }

 private:
  static unsigned* abort_word() { return Device::locks() + atomic_lock_count; }
};

}  // namespace Kokkos::Impl
