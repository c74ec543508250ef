// The macros in which Kokkos describes its configuration. A library that misses one takes another branch in silence.
// Those of the back ends are in their names.hpp, and those of the options come from CMake.
#pragma once

#include <sporos/base/config.hpp>

/// complex<T> is aligned to its size. kokkos-fft insists.
#if !defined(KOKKOS_ENABLE_COMPLEX_ALIGN)
#define KOKKOS_ENABLE_COMPLEX_ALIGN
#endif

/// Tools can be loaded at run time.
#if !defined(KOKKOS_ENABLE_LIBDL)
#define KOKKOS_ENABLE_LIBDL
#endif

/// Says that Kokkos::mdspan exists, for code that also builds with a Kokkos that lacks it.
#if !defined(KOKKOS_ENABLE_IMPL_MDSPAN)
#define KOKKOS_ENABLE_IMPL_MDSPAN
#endif

/// How an mdspan takes several indices. DDC asks.
#if !defined(MDSPAN_USE_PAREN_OPERATOR)
#define MDSPAN_USE_PAREN_OPERATOR 1
#endif
#if !defined(MDSPAN_USE_BRACKET_OPERATOR) && defined(__cpp_multidimensional_subscript)
#define MDSPAN_USE_BRACKET_OPERATOR 1
#elif !defined(MDSPAN_USE_BRACKET_OPERATOR)
#define MDSPAN_USE_BRACKET_OPERATOR 0
#endif

/// Kokkos Kernels keeps its small blocks in registers only if it may write `#pragma unroll`.
#if SPOROS_DEVICE_PASS && !defined(KOKKOS_ENABLE_PRAGMA_UNROLL)
#define KOKKOS_ENABLE_PRAGMA_UNROLL 1
#endif

/// PETSc and YAKL learn from these that the default memory is the host's. A device back end defines its own. The
/// preprocessor cannot see the rank of a program's own back end, so beside one of those the program says.
#if !SPOROS_HAS_GPU && !defined(SPOROS_EXTRA_BACKEND)
#if defined(KOKKOS_ENABLE_OPENMP)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMP
#elif defined(KOKKOS_ENABLE_THREADS)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_THREADS
#elif defined(KOKKOS_ENABLE_HPX)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_HPX
#else
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SERIAL
#endif
#endif

/// The default space can run tasks. A device back end that can defines its own.
#if !SPOROS_HAS_GPU
#define KOKKOS_ENABLE_TASKDAG
#endif

/// Kokkos Kernels chooses its block sizes by the vector instructions, which only the compiler knows of a native CPU.
#if defined(KOKKOS_ARCH_NATIVE)
#if defined(__AVX512F__)
#define KOKKOS_ARCH_AVX512XEON 1
#elif defined(__AVX2__)
#define KOKKOS_ARCH_AVX2 1
#elif defined(__AVX__)
#define KOKKOS_ARCH_AVX 1
#elif defined(__ARM_NEON)
#define KOKKOS_ARCH_ARM_NEON 1
#endif
#endif
