// The primitives of a SPIR-V device, as DPC++ spells them: see sporos/base/primitives.hpp.
#pragma once

#include <sporos/base/cpu_primitives.hpp>

#include <sycl/sycl.hpp>

#include "../gpu/atomic_words.hpp"
#include "../gpu/thread_hint.hpp"

#if !defined(__ACPP__)
#if SPOROS_DEVICE_PASS
extern "C" SYCL_EXTERNAL void __assert_fail(const char* message, const char* file, unsigned line,  // NOLINT
                                            const char* function);
#endif

namespace Kokkos::Impl {

/// What all kernels of a program share on one device. SYCL allows no other global variable.
struct SyclGlobals {
  unsigned locks[atomic_lock_count];
  unsigned has_aborted;
  char message[4096];
};
inline sycl::ext::oneapi::experimental::device_global<SyclGlobals> sycl_globals;

template <class T, sycl::memory_order Order = sycl::memory_order::relaxed>
using SyclAtomic = sycl::atomic_ref<T, Order, sycl::memory_scope::device>;

struct SyclAtomicInstructions {
  template <AtomicOp Op, class Native>
  static Native fetch(Native* word, Native value) {
    const SyclAtomic<Native> atomic(*word);
    if constexpr (Op == AtomicOp::add) return atomic.fetch_add(value);
    if constexpr (Op == AtomicOp::min) return atomic.fetch_min(value);
    if constexpr (Op == AtomicOp::max) return atomic.fetch_max(value);
    if constexpr (Op == AtomicOp::bit_and) return atomic.fetch_and(value);
    if constexpr (Op == AtomicOp::bit_or) return atomic.fetch_or(value);
    if constexpr (Op == AtomicOp::bit_xor) return atomic.fetch_xor(value);
    if constexpr (Op == AtomicOp::exchange) return atomic.exchange(value);
    __builtin_unreachable();
  }

  template <class Bits>
  static Bits compare_exchange(Bits* word, Bits expected, Bits desired) {
    SyclAtomic<Bits>(*word).compare_exchange_strong(expected, desired);
    return expected;
  }

  static void fence() { sycl::atomic_fence(sycl::memory_order::acq_rel, sycl::memory_scope::device); }
  static unsigned* locks() { return sycl_globals.get().locks; }
};

/// A sub-group is the lanes of one SIMD instruction, so a work-item that leaves a loop stands still until all have.
struct ActiveWorkItems {
  static sycl::sub_group sub_group() { return sycl::ext::oneapi::this_work_item::get_sub_group(); }

  /// A bit for each work-item that is here, and votes true.
  static std::uint64_t ballot(bool vote) {
    const std::uint64_t own = std::uint64_t(vote) << sub_group().get_local_linear_id();
    return sycl::reduce_over_group(sub_group(), own, sycl::plus<>());
  }

  static unsigned count() { return sycl::popcount(ballot(true)); }
  static unsigned rank() {
    const std::uint64_t lower_lanes = (std::uint64_t(1) << sub_group().get_local_linear_id()) - 1;
    return sycl::popcount(ballot(true) & lower_lanes);
  }
  static unsigned of_first(unsigned value) {
    return sycl::select_from_group(sub_group(), value, sycl::ctz(ballot(true)));
  }
  static bool any(bool vote) { return ballot(vote) != 0; }
};

struct DevicePrimitives {
  using LockStep = ActiveWorkItems;
  using AtomicWords = GpuAtomicWords<SyclAtomicInstructions, LockStep, 8>;

  static unsigned load_acquire(const unsigned* word) {
    return SyclAtomic<unsigned, sycl::memory_order::acq_rel>(*const_cast<unsigned*>(word)).load();
  }
  static void store_release(unsigned* word, unsigned value) {
    SyclAtomic<unsigned, sycl::memory_order::acq_rel>(*word).store(value);
  }

  /// SYCL cannot put a work-item to sleep.
  static void pause(unsigned /*turns*/, unsigned /*earlier_pauses*/) {}

  template <class Space>
  static unsigned thread_hint() {
    return thread_in_grid<Space>();
  }

  static bool is_first_to_abort() { return SyclAtomic<unsigned>(sycl_globals.get().has_aborted).exchange(1) == 0; }

  /// A failed assertion is the only way to end a kernel.
  [[noreturn]] static void print_and_trap([[maybe_unused]] const char* message) {
#if SPOROS_DEVICE_PASS
    __assert_fail(message != nullptr ? message : "", "Kokkos::abort", 0, "");
#endif
    __builtin_unreachable();
  }
  [[noreturn]] static void abort(const char* message) { print_and_trap(message); }

  template <int Size>
  static char* message_buffer() {
    static_assert(Size <= sizeof(SyclGlobals::message));
    return sycl_globals.get().message;
  }
};

}  // namespace Kokkos::Impl
#endif
