// Printing and stopping, from the host or from a kernel.
#pragma once

#include <sporos/base/macros.hpp>

#include <cassert>
#include <cstdio>
#include <cstdlib>

#if SPOROS_TRACKS_RUNNING_KERNEL
#include <sporos/base/running_kernel.hpp>
#endif

#if defined(__CUDACC__)
extern "C" __device__ void __assertfail(const char* message, const char* file, unsigned line, const char* function,
                                        std::size_t character_size);
#endif

namespace Kokkos {

/// Like std::printf, in kernels too.
template <class... Args>
KOKKOS_INLINE_FUNCTION void printf(const char* format, Args... args) {
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"
#endif
  ::printf(format, args...);
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic pop
#endif
}

namespace Impl {

#if SPOROS_GPU_COMPILER
__device__ inline bool is_first_to_abort() {
  static __device__ int reported = 0;
  return atomicExch(&reported, 1) == 0;
}

/// Threads with a null `message` give the first time to print, because a trap discards what is not yet printed.
[[noreturn]] __device__ SPOROS_ALWAYS_INLINE inline void print_and_trap(const char* message) {
  if (message != nullptr) {
#if defined(__CUDACC__)
    __assertfail(message, "Kokkos::abort", 0, "", sizeof(char));
#else
    ::printf("%s\n", message);
#endif
  }
  constexpr long long patience_in_cycles = 200'000'000;
  for (const long long start = clock64(); clock64() - start < patience_in_cycles;) {
  }
#if defined(__CUDACC__)
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}

[[noreturn]] __device__ __attribute__((noinline)) inline void abort_on_gpu(const char* message) {
  print_and_trap(is_first_to_abort() ? message : nullptr);
}
#endif

}  // namespace Impl

/// Prints `message` and ends the program. On a GPU it ends the kernel, and the host's next wait throws.
[[noreturn]] KOKKOS_INLINE_FUNCTION void abort(const char* message) {
#if SPOROS_DEVICE_PASS
  Impl::abort_on_gpu(message);
#else
  std::fflush(stdout);
#if SPOROS_TRACKS_RUNNING_KERNEL
  if (const char* const kernel = std::exchange(Impl::running_kernel, nullptr)) {
    std::fprintf(stderr, "%s aborted: %s\n", Impl::describe_kernel(kernel).c_str(), message);
    std::abort();
  }
#endif
  std::fprintf(stderr, "%s\n", message);
  std::abort();
#endif
}

}  // namespace Kokkos

#define SPOROS_QUOTE_EXPANDED(text) #text
#define SPOROS_QUOTE(text) SPOROS_QUOTE_EXPANDED(text)

/// Like assert, in kernels too.
#if defined(NDEBUG) && !defined(KOKKOS_ENABLE_DEBUG)
#define KOKKOS_ASSERT(...) ((void)0)
#else
#define KOKKOS_ASSERT(...)                                                                             \
  {                                                                                                    \
    if (!static_cast<bool>(__VA_ARGS__))                                                               \
      ::Kokkos::abort(__FILE__ ":" SPOROS_QUOTE(__LINE__) ": KOKKOS_ASSERT(" #__VA_ARGS__ ") failed"); \
  }
#endif
#define KOKKOS_EXPECTS(...) KOKKOS_ASSERT(__VA_ARGS__)
#define KOKKOS_ENSURES(...) KOKKOS_ASSERT(__VA_ARGS__)
