// How code learns that it is part of an OpenACC kernel.
//
// GCC has no device pass. It optimises each function a little, and then hands the kernels to a second compiler, which
// refuses any call of a function without a `routine` directive. Programs write none. So a kernel inlines all that it
// calls, and starts by promising what `kernel_mark` returns. That makes on_gpu() a constant, and the host's branches
// vanish before the second compiler sees them. Anywhere else the promise is missing, and on_gpu() becomes false.
#pragma once

#if !defined(_OPENACC)
#error "KOKKOS_ENABLE_OPENACC is set, but OpenACC is off in the compiler: add -fopenacc."
#endif
#if !defined(__OPTIMIZE__) || defined(__NO_INLINE__)
#error "GCC builds Sporos's OpenACC kernels only by inlining them: compile with -O1 or higher."
#endif
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#error "The OpenACC back end has no bounds checks: find the mistake with SPOROS_ENABLE_EMULATED_GPU in its place."
#endif

namespace Kokkos::Impl {

#pragma acc routine seq
__attribute__((const, noinline, noclone)) inline int kernel_mark() noexcept { return 1; }

inline void promise_on_gpu() {
  if (kernel_mark() != 1) __builtin_unreachable();
}

inline bool on_gpu() { return __builtin_constant_p(kernel_mark() == 1); }

/// printf under a name of its own. GCC would turn some calls into `puts`, which it takes to throw: see primitives.hpp.
int printf_in_kernels(const char* format, ...) noexcept asm("printf");

}  // namespace Kokkos::Impl

#define SPOROS_PRINTF ::Kokkos::Impl::printf_in_kernels
#define SPOROS_ON_GPU_IS_A_CALL
#define SPOROS_UNOPTIMIZED_IN_KERNELS

// GCC may get to what an always_inline function calls only after the kernel, which then cannot inline it.
#define SPOROS_ALWAYS_INLINE
#define SPOROS_FLATTEN
