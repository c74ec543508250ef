// The primitives of an OpenACC program. One function serves the host and the kernels, so each asks where it runs.
#pragma once

#include <openacc.h>
#include <unistd.h>

#include <cstdlib>

#include "../directives/primitives.hpp"

// As far as GCC knows these may throw, when a thread is cancelled. Its compiler for the GPU then refuses a kernel that
// calls one while it has something to destroy.
// NOLINTBEGIN(readability-redundant-declaration)
extern "C" {
__attribute__((nothrow)) int printf(const char*, ...);
__attribute__((nothrow)) int dprintf(int, const char*, ...);
__attribute__((nothrow)) int fflush(FILE*);
}
// NOLINTEND(readability-redundant-declaration)

// The one lock of libgomp's `atomic` directives.
extern "C" void GOMP_atomic_start() noexcept;
extern "C" void GOMP_atomic_end() noexcept;

namespace Kokkos::Impl {

/// A constant in each of GCC's two compilers, so only the one for NVIDIA sees the assembly behind it.
inline bool on_nvidia() { return on_gpu() && __builtin_acc_on_device(acc_device_nvidia); }

/// Each file has its own, because libgomp refuses a variable that two files declare. They need not be the same: a
/// kernel uses those of one file, and the GPU runs one kernel at a time.
static unsigned openacc_locks[atomic_lock_count + 1];
#pragma acc declare create(openacc_locks)

struct OpenaccDevice {
  /// GCC's own atomic load is a plain one on the GPU, which may come from a stale cache or leave a loop.
  template <class Bits>
  static Bits load(const Bits* word) {
    if (!on_nvidia()) return __atomic_load_n(word, __ATOMIC_RELAXED);
    unsigned long long value = 0;
    asm volatile("ld.volatile.u%2 %0, [%1];" : "=r"(value) : "r"(word), "n"(8 * sizeof(Bits)) : "memory");
    return static_cast<Bits>(value);
  }

  /// GCC's own would also wait for the host's memory.
  static void fence() {
    if (!on_nvidia()) return __atomic_thread_fence(__ATOMIC_SEQ_CST);
    asm volatile("membar.gl;" : : : "memory");
  }

  /// GCC makes a compare-and-swap loop of the directive.
  template <class Real>
  static Real add(Real* target, Real operand) {
    Real old = 0;
    if (on_nvidia()) {
      asm volatile("atom.add.f%3 %0, [%1], %2;"
                   : "=r"(old)
                   : "r"(target), "r"(operand), "n"(8 * sizeof(Real))
                   : "memory");
    } else {
#pragma acc atomic capture
      {
        old = *target;
        *target += operand;
      }
    }
    return old;
  }

  static unsigned* locks() { return openacc_locks; }

  [[noreturn]] static void trap() { std::abort(); }
};

template <class Host = HostAtomicWords>
struct OpenaccAtomicWords : DirectiveAtomicWords<OpenaccDevice, Host> {
  template <class Action>
  static void locked(const void* address, const Action& action) {
    if (!on_gpu()) return Host::locked(address, action);
    if (on_nvidia()) return DirectiveAtomicWords<OpenaccDevice, Host>::locked(address, action);
    GOMP_atomic_start();
    action();
    GOMP_atomic_end();
  }
};

struct OpenaccPrimitives : DirectivePrimitives<OpenaccDevice> {
  using AtomicWords = OpenaccAtomicWords<>;

  /// A kernel may not even name `stderr`, which the device's C library lacks.
  static void abort_if_offloaded(const char* message) {
    if (!on_gpu()) return;
    if (on_nvidia()) print_and_trap(is_first_to_abort() ? message : nullptr);
    std::fflush(nullptr);
    ::dprintf(STDERR_FILENO, "%s\n", message);
    std::abort();
  }
};

}  // namespace Kokkos::Impl

#define SPOROS_HOST_PRIMITIVES OpenaccPrimitives
