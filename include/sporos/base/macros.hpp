// The annotations that say where a function may run. KOKKOS_* macros are public; the SPOROS_* ones here are internal.
#pragma once

#include <sporos/base/config.hpp>
#include <sporos/base/linkage.hpp>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#if SPOROS_GPU_COMPILER
#define SPOROS_HOST_DEVICE __host__ __device__
#define SPOROS_HOST __host__
#define SPOROS_DEVICE __device__
#else
#define SPOROS_HOST_DEVICE
#define SPOROS_HOST
#define SPOROS_DEVICE
#endif

#define SPOROS_ALWAYS_INLINE __attribute__((always_inline))

#define KOKKOS_FUNCTION SPOROS_HOST_DEVICE
#define KOKKOS_RELOCATABLE_FUNCTION SPOROS_HOST_DEVICE
#define KOKKOS_INLINE_FUNCTION SPOROS_HOST_DEVICE inline
#define KOKKOS_FORCEINLINE_FUNCTION SPOROS_HOST_DEVICE inline SPOROS_ALWAYS_INLINE
#define KOKKOS_LAMBDA [=] SPOROS_HOST_DEVICE
#define KOKKOS_CLASS_LAMBDA [ =, *this ] SPOROS_HOST_DEVICE
#define KOKKOS_RESTRICT __restrict__

// Programs borrow these two.
#define KOKKOS_IMPL_HOST_FUNCTION SPOROS_HOST
#define KOKKOS_IMPL_DEVICE_FUNCTION SPOROS_DEVICE

// nvcc works out where these may run, and warns if it is told.
#if defined(__NVCC__)
#define KOKKOS_DEFAULTED_FUNCTION inline
#define KOKKOS_DEDUCTION_GUIDE
#else
#define KOKKOS_DEFAULTED_FUNCTION SPOROS_HOST_DEVICE inline
#define KOKKOS_DEDUCTION_GUIDE SPOROS_HOST_DEVICE
#endif
#define KOKKOS_INLINE_FUNCTION_DELETED KOKKOS_DEFAULTED_FUNCTION

/// SPOROS_NOINLINE is for a host function that many launches or Views call: a file compiles it once, not once for each.
/// SPOROS_UNOPTIMIZED is for start-up, allocation and errors, which would take longer to optimise than a small file's
/// kernels. It leaves out the attribute `cold`, which would have a caller such as `main` optimised for size.
#if defined(__clang__)
#define SPOROS_NOINLINE __attribute__((noinline))
#define SPOROS_UNOPTIMIZED __attribute__((noinline, optnone))
#else
#define SPOROS_NOINLINE __attribute__((noinline, noclone))
#define SPOROS_UNOPTIMIZED __attribute__((noinline, noclone, optimize("O0")))
#endif

/// Makes any use of a declaration an error with this text, where the compiler can.
#if __has_attribute(unavailable) && !defined(__NVCC__)
#define SPOROS_UNAVAILABLE(sentence) __attribute__((unavailable(sentence)))
#endif

/// Stands before a template that runs on both sides, but is handed callables that run on only one.
#if defined(__NVCC__) && defined(__CUDACC__)
#define SPOROS_HOST_OR_DEVICE_CALLEE _Pragma("nv_exec_check_disable")
#else
#define SPOROS_HOST_OR_DEVICE_CALLEE
#endif

#if SPOROS_DEVICE_PASS
#define SPOROS_UNROLL _Pragma("unroll")
#define SPOROS_UNROLL_BY_8 _Pragma("unroll 8")
#define SPOROS_NO_UNROLL _Pragma("unroll 1")
#else
#define SPOROS_UNROLL
#define SPOROS_UNROLL_BY_8
#define SPOROS_NO_UNROLL
#endif

namespace Kokkos::Impl {
#if defined(SPOROS_ENABLE_EMULATED_GPU)
SPOROS_PER_THREAD(bool, in_emulated_kernel);
inline bool on_gpu() { return in_emulated_kernel; }
#else
/// Whether the caller is part of a GPU kernel.
KOKKOS_FUNCTION constexpr bool on_gpu() { return SPOROS_DEVICE_PASS; }
#endif
}  // namespace Kokkos::Impl

// Gives `code` without its parentheses, if it has them. Either way it comes to follow the word SPOROS_OPEN, which is
// then pasted into a macro for nothing.
#define SPOROS_UNWRAP(code) SPOROS_DROP_OPEN(SPOROS_OPEN code)
#define SPOROS_OPEN(...) SPOROS_OPEN __VA_ARGS__
#define SPOROS_DROP_OPEN(...) SPOROS_PASTE_OPEN(__VA_ARGS__)
#define SPOROS_PASTE_OPEN(...) SPOROS_NOTHING_FOR_##__VA_ARGS__
#define SPOROS_NOTHING_FOR_SPOROS_OPEN

// KOKKOS_IF_ON_HOST((statements)) and KOKKOS_IF_ON_DEVICE((statements)). Some programs leave out the inner parentheses.
#if defined(SPOROS_ENABLE_EMULATED_GPU)
// One function serves both sides here, so the choice falls at run time. The compiler cannot see that a function which
// returns from both macros always returns.
#define SPOROS_IF_ON_EMULATED_GPU(answer, code) \
  _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") if (::Kokkos::Impl::on_gpu() == (answer)) { SPOROS_UNWRAP(code) }
#define KOKKOS_IF_ON_HOST(code) SPOROS_IF_ON_EMULATED_GPU(false, code)
#define KOKKOS_IF_ON_DEVICE(code) SPOROS_IF_ON_EMULATED_GPU(true, code)
#elif SPOROS_DEVICE_PASS
#define KOKKOS_IF_ON_HOST(code) \
  {                             \
  }
#define KOKKOS_IF_ON_DEVICE(code) {SPOROS_UNWRAP(code)}
#else
#define KOKKOS_IF_ON_HOST(code) {SPOROS_UNWRAP(code)}
#define KOKKOS_IF_ON_DEVICE(code) \
  {                               \
  }
#endif
