// The annotations that say where a function may run. KOKKOS_* macros are public; the SPOROS_* ones here are internal.
//
// Each `#if !defined` below gives the host compiler's meaning, unless a back end's annotations.hpp has given its own.
#pragma once

#include <sporos/base/config.hpp>
#include <sporos/base/linkage.hpp>

#if !defined(SPOROS_HOST_DEVICE)
#define SPOROS_HOST_DEVICE
#define SPOROS_HOST
#define SPOROS_DEVICE
#endif

#if !defined(SPOROS_ALWAYS_INLINE)
#define SPOROS_ALWAYS_INLINE __attribute__((always_inline))
#endif

// Clang takes an attribute before a lambda's parameters only in the standard's spelling, and only from C++23.
#if !defined(__clang__)
#define SPOROS_ALWAYS_INLINE_LAMBDA SPOROS_ALWAYS_INLINE
#elif __cplusplus > 202002L
#define SPOROS_ALWAYS_INLINE_LAMBDA [[gnu::always_inline]]
#else
#define SPOROS_ALWAYS_INLINE_LAMBDA
#endif

#define KOKKOS_FUNCTION SPOROS_HOST_DEVICE
#define KOKKOS_INLINE_FUNCTION SPOROS_HOST_DEVICE inline
#define KOKKOS_FORCEINLINE_FUNCTION SPOROS_HOST_DEVICE inline SPOROS_ALWAYS_INLINE
#define KOKKOS_LAMBDA [=] SPOROS_HOST_DEVICE
#define KOKKOS_CLASS_LAMBDA [ =, *this ] SPOROS_HOST_DEVICE
#define KOKKOS_FORCEINLINE_LAMBDA KOKKOS_LAMBDA SPOROS_ALWAYS_INLINE_LAMBDA
#define KOKKOS_FORCEINLINE_CLASS_LAMBDA KOKKOS_CLASS_LAMBDA SPOROS_ALWAYS_INLINE_LAMBDA
#define KOKKOS_RESTRICT __restrict__

#if !defined(KOKKOS_RELOCATABLE_FUNCTION)
#define KOKKOS_RELOCATABLE_FUNCTION SPOROS_HOST_DEVICE
#endif

#if !defined(KOKKOS_DEFAULTED_FUNCTION)
#define KOKKOS_DEFAULTED_FUNCTION SPOROS_HOST_DEVICE inline
#if defined(__clang__) && __clang_major__ >= 22
#define KOKKOS_DEDUCTION_GUIDE  // every guide serves host and device, and an annotation draws a warning
#else
#define KOKKOS_DEDUCTION_GUIDE SPOROS_HOST_DEVICE
#endif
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

/// The same for a function that kernels call too. It is empty where a kernel must inline all that it calls.
#if !defined(SPOROS_UNOPTIMIZED_IN_KERNELS)
#define SPOROS_UNOPTIMIZED_IN_KERNELS SPOROS_UNOPTIMIZED
#endif

/// The calling thread's copy of a thread_local variable, for code that sets one and may be inlined into a program's.
/// A back end defines SPOROS_THREADS_MIGRATE if that function can suspend and go on in another OS thread. The compiler
/// must then not reuse an address that it has found before.
#if defined(SPOROS_THREADS_MIGRATE)
#define SPOROS_OF_THIS_THREAD(variable) \
  (*[]() __attribute__((noinline)) {    \
    __asm__ volatile("");               \
    return &(variable);                 \
  }())
#else
#define SPOROS_OF_THIS_THREAD(variable) variable
#endif

#if defined(__SANITIZE_THREAD__)
#define SPOROS_THREAD_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SPOROS_THREAD_SANITIZER 1
#endif
#endif
#if !defined(SPOROS_THREAD_SANITIZER)
#define SPOROS_THREAD_SANITIZER 0
#endif

/// Makes any use of a declaration an error with this text, where the compiler can.
#if !defined(SPOROS_LACKS_UNAVAILABLE) && __has_attribute(unavailable)
#define SPOROS_UNAVAILABLE(sentence) __attribute__((unavailable(sentence)))
#endif

/// Stands before a template that runs on both sides, but is handed callables that run on only one.
#if !defined(SPOROS_HOST_OR_DEVICE_CALLEE)
#define SPOROS_HOST_OR_DEVICE_CALLEE
#endif

/// Whether the host pass sees only a placeholder for this functor, and so cannot read its parameters.
#if !defined(SPOROS_IS_OPAQUE_LAMBDA)
#define SPOROS_IS_OPAQUE_LAMBDA(Functor) false
#endif

/// The function behind Kokkos::printf.
#if !defined(SPOROS_PRINTF)
#define SPOROS_PRINTF ::printf
#endif

/// Whether this pass accepts `#pragma GCC diagnostic`.
#if !defined(SPOROS_HAS_GCC_PRAGMAS)
#define SPOROS_HAS_GCC_PRAGMAS 1
#endif

/// Whether a KOKKOS_FUNCTION may, in this pass, call a constexpr function with no annotation, such as std::array's.
#if !defined(SPOROS_CAN_CALL_HOST_CONSTEXPR)
#define SPOROS_CAN_CALL_HOST_CONSTEXPR 1
#endif

/// Whether launches record their label in `running_kernel`, so that an abort can name it.
#if !defined(SPOROS_TRACKS_RUNNING_KERNEL) && defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#define SPOROS_TRACKS_RUNNING_KERNEL 1
#elif !defined(SPOROS_TRACKS_RUNNING_KERNEL)
#define SPOROS_TRACKS_RUNNING_KERNEL 0
#endif

/// Unrolling pragmas for the device pass. They are empty in the host pass.
#if SPOROS_DEVICE_PASS
#define SPOROS_UNROLL _Pragma("unroll")
#define SPOROS_UNROLL_BY_8 _Pragma("unroll 8")
#define SPOROS_NO_UNROLL _Pragma("unroll 1")
#else
#define SPOROS_UNROLL
#define SPOROS_UNROLL_BY_8
#define SPOROS_NO_UNROLL
#endif

// Gives `code` without its parentheses, if it has them. Both `SPOROS_OPEN (x)` and `SPOROS_OPEN x` expand to the tokens
// `SPOROS_OPEN x`. Pasting a prefix onto that first word then turns it into a macro that expands to nothing.
#define SPOROS_UNWRAP(code) SPOROS_DROP_OPEN(SPOROS_OPEN code)
#define SPOROS_OPEN(...) SPOROS_OPEN __VA_ARGS__
#define SPOROS_DROP_OPEN(...) SPOROS_PASTE_OPEN(__VA_ARGS__)
#define SPOROS_PASTE_OPEN(...) SPOROS_NOTHING_FOR_##__VA_ARGS__
#define SPOROS_NOTHING_FOR_SPOROS_OPEN

// KOKKOS_IF_ON_HOST((statements)) and KOKKOS_IF_ON_DEVICE((statements)).
// The inner parentheses are optional: see tests/runtime/kernel_macros_test.cpp.
// A back end whose kernels have no compiler pass of their own gives Impl::on_gpu, and SPOROS_ON_GPU_IS_A_CALL.
#if defined(SPOROS_ON_GPU_IS_A_CALL)
// The compiler cannot see that a function which returns from both macros always returns.
#define SPOROS_IF_ON_GPU_AT_RUN_TIME(answer, code) \
  _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") if (::Kokkos::Impl::on_gpu() == (answer)) { SPOROS_UNWRAP(code) }
#define KOKKOS_IF_ON_HOST(code) SPOROS_IF_ON_GPU_AT_RUN_TIME(false, code)
#define KOKKOS_IF_ON_DEVICE(code) SPOROS_IF_ON_GPU_AT_RUN_TIME(true, code)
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

#if !defined(SPOROS_ON_GPU_IS_A_CALL)
namespace Kokkos::Impl {
/// Whether the caller is part of a GPU kernel.
KOKKOS_FUNCTION constexpr bool on_gpu() { return SPOROS_DEVICE_PASS; }
}  // namespace Kokkos::Impl
#endif
