// The primitives of an NVIDIA GPU: see sporos/base/primitives.hpp. They follow the compiler, as the annotations do.
#pragma once

#if defined(__CUDACC__)
#include <sporos/base/cpu_primitives.hpp>

#include "../gpu/abort.hpp"
#include "../gpu/native_atomics.hpp"

extern "C" __device__ void __assertfail(const char* message, const char* file, unsigned line, const char* function,
                                        std::size_t character_size);

namespace Kokkos::Impl {

struct NvidiaFault {
  __device__ SPOROS_ALWAYS_INLINE static void print(const char* message) {
    __assertfail(message, "Kokkos::abort", 0, "", sizeof(char));
  }
  [[noreturn]] __device__ SPOROS_ALWAYS_INLINE static void trap() {
    __trap();
    __builtin_unreachable();
  }
};

struct DevicePrimitives : GpuAbort<NvidiaFault> {
  using LockStep = IndependentThread;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ >= 13
  using AtomicWords = GpuAtomicWords<NativeAtomicInstructions, LockStep, 16>;
#else
  using AtomicWords = GpuAtomicWords<NativeAtomicInstructions, LockStep, 8>;
#endif

  __device__ SPOROS_ALWAYS_INLINE static unsigned load_acquire(const unsigned* word) {
    unsigned value;
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
  }
  __device__ SPOROS_ALWAYS_INLINE static void store_release(unsigned* word, unsigned value) {
    asm volatile("st.release.gpu.u32 [%0], %1;" : : "l"(word), "r"(value) : "memory");
  }

  __device__ static void pause(unsigned turns, unsigned /*earlier_pauses*/) {
    const unsigned nanoseconds = 32 + 256 * min_of(turns, 64);
    asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
  }

  /// Where the thread runs in the hardware: no two share that, in whatever order blocks finish.
  template <class Space>
  __device__ static unsigned thread_hint() {
    unsigned multiprocessor, warps, warp;
    asm volatile("mov.u32 %0, %%smid; mov.u32 %1, %%nwarpid; mov.u32 %2, %%warpid;"
                 : "=r"(multiprocessor), "=r"(warps), "=r"(warp));
    return (multiprocessor * warps + warp) * 32 + threadIdx.x % 32;
  }
};

}  // namespace Kokkos::Impl
#endif
