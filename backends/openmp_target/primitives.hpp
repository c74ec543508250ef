// The primitives of a target region: see sporos/base/primitives.hpp. The host's copy of a kernel uses the host's.
#pragma once

#include "../directives/primitives.hpp"

#if SPOROS_DEVICE_PASS
#include <cmath>

// Clang's math library for the device lacks these two.
extern "C" inline double nan(const char* /*tag*/) noexcept { return __builtin_nan(""); }
extern "C" inline float nanf(const char* /*tag*/) noexcept { return __builtin_nanf(""); }
#endif

namespace Kokkos::Impl {

struct OpenmpDevice {
  template <class Bits>
  static Bits load(const Bits* word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
  }

  static void fence() {
#pragma omp flush
  }

  template <class Real>
  static Real add(Real* target, Real operand) {
    Real old = 0;
#pragma omp atomic capture
    {
      old = *target;
      *target += operand;
    }
    return old;
  }

  static unsigned* locks() {
    static unsigned table[atomic_lock_count + 1];
    return table;
  }

  [[noreturn]] static void trap() { __builtin_trap(); }
};

#if SPOROS_DEVICE_PASS
struct DevicePrimitives : DirectivePrimitives<OpenmpDevice> {
  [[noreturn]] __attribute__((noinline)) static void abort(const char* message) {
    print_and_trap(is_first_to_abort() ? message : nullptr);
  }
};
#else
struct OpenmpHostPrimitives : CpuPrimitives {
  template <class Space>
  static unsigned thread_hint() {
    return DirectivePrimitives<OpenmpDevice>::thread_hint<Space>();
  }
};
#define SPOROS_HOST_PRIMITIVES OpenmpHostPrimitives
#endif

}  // namespace Kokkos::Impl
