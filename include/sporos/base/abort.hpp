// Printing and stopping, from the host or from a kernel.
#pragma once

#include <sporos/base/primitives.hpp>

#include <cassert>
#include <cstdio>
#include <cstdlib>

#if SPOROS_TRACKS_RUNNING_KERNEL
#include <sporos/base/running_kernel.hpp>
#endif

namespace Kokkos {

namespace Impl {
/// Windows buffers stderr unless it is a terminal, and `abort` need not flush it.
[[noreturn]] inline void flush_and_abort() {
  std::fflush(stderr);
  std::abort();
}
}  // namespace Impl

/// Like std::printf, in kernels too.
template <class... Args>
KOKKOS_INLINE_FUNCTION void printf(const char* format, Args... args) {
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"
#endif
  SPOROS_PRINTF(format, args...);
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic pop
#endif
}

/// Prints `message` and ends the program. On an NVIDIA GPU it ends the kernel, and the host's next wait throws. On an
/// AMD GPU, ROCm ends the whole process at the trap.
[[noreturn]] KOKKOS_INLINE_FUNCTION void abort(const char* message) {
#if SPOROS_DEVICE_PASS
  Impl::DevicePrimitives::abort(message);
#else
  Impl::HostPrimitives::abort_if_offloaded(message);
  std::fflush(stdout);
#if SPOROS_TRACKS_RUNNING_KERNEL
  if (const char* const kernel = Impl::running_kernel) {
    Impl::running_kernel = nullptr;
    std::fprintf(stderr, "%s aborted: %s\n", Impl::describe_kernel(kernel).c_str(), message);
    Impl::flush_and_abort();
  }
#endif
  std::fprintf(stderr, "%s\n", message);
  Impl::flush_and_abort();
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
