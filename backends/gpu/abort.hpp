// How a CUDA or HIP kernel stops with one message, however many of its threads fail.
#pragma once

#include <sporos/base/macros.hpp>

#if SPOROS_GPU_COMPILER
namespace Kokkos::Impl {

/// `Fault` gives the vendor's `print(message)` and `trap()`.
template <class Fault>
struct GpuAbort {
  __device__ static bool is_first_to_abort() {
    static __device__ int reported = 0;
    return atomicExch(&reported, 1) == 0;
  }

  /// Threads with a null `message` give the first time to print, because a trap discards what is not yet printed.
  [[noreturn]] __device__ SPOROS_ALWAYS_INLINE static void print_and_trap(const char* message) {
    if (message != nullptr) Fault::print(message);
    constexpr long long cycles_for_printing = 200'000'000;
    const long long start = clock64();
    while (clock64() - start < cycles_for_printing) {
    }
    Fault::trap();
  }

  [[noreturn]] __device__ __attribute__((noinline)) static void abort(const char* message) {
    print_and_trap(is_first_to_abort() ? message : nullptr);
  }

  /// Not on the stack, which every thread of every kernel would have to reserve.
  template <int Size>
  __device__ static char* message_buffer() {
    static __device__ char text[Size];
    return text;
  }
};

}  // namespace Kokkos::Impl
#endif
