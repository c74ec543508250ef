// Versions, the choice of back ends, and which compiler pass is running.
#pragma once

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "Sporos needs C++17 or later: compile with -std=c++17."
#endif

#define SPOROS_VERSION_MAJOR 0
#define SPOROS_VERSION_MINOR 1
#define SPOROS_VERSION_PATCH 0

// The release of the Kokkos API that Sporos implements.
#define KOKKOS_VERSION 40702
#define KOKKOS_VERSION_MAJOR 4
#define KOKKOS_VERSION_MINOR 7
#define KOKKOS_VERSION_PATCH 2
#define KOKKOS_VERSION_LESS(major, minor, patch) (KOKKOS_VERSION < (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_EQUAL(major, minor, patch) (KOKKOS_VERSION == (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_GREATER(major, minor, patch) (KOKKOS_VERSION > (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_LESS_EQUAL(major, minor, patch) (!KOKKOS_VERSION_GREATER(major, minor, patch))
#define KOKKOS_VERSION_GREATER_EQUAL(major, minor, patch) (!KOKKOS_VERSION_LESS(major, minor, patch))

// With no back end named, follow the compiler. HIP compilers hide -fopenmp from their device pass, and the two passes
// must see the same types, so there OpenMP has to be asked for.
#if !defined(KOKKOS_ENABLE_SERIAL) && !defined(KOKKOS_ENABLE_OPENMP) && !defined(KOKKOS_ENABLE_CUDA) && \
    !defined(KOKKOS_ENABLE_HIP)
#if defined(_OPENMP) && !defined(__HIP__)
#define KOKKOS_ENABLE_OPENMP
#endif
#if defined(__HIP__) || (defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__))
#define KOKKOS_ENABLE_HIP
#elif defined(__CUDACC__)
#define KOKKOS_ENABLE_CUDA
#endif
#endif
#ifndef KOKKOS_ENABLE_SERIAL
#define KOKKOS_ENABLE_SERIAL
#endif

// SPOROS_GPU_COMPILER: this file gets a device pass. SPOROS_DEVICE_PASS: that pass is running.
#if defined(__CUDACC__) || defined(__HIP__)
#define SPOROS_GPU_COMPILER 1
#else
#define SPOROS_GPU_COMPILER 0
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define SPOROS_DEVICE_PASS 1
#else
#define SPOROS_DEVICE_PASS 0
#endif

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(SPOROS_ENABLE_EMULATED_GPU)
#define SPOROS_HAS_GPU 1
#else
#define SPOROS_HAS_GPU 0
#endif
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE

#if defined(KOKKOS_ENABLE_CUDA) && defined(KOKKOS_ENABLE_HIP)
#error "Sporos drives one kind of GPU at a time: enable CUDA or HIP, not both."
#endif
#if defined(SPOROS_ENABLE_EMULATED_GPU) && \
    (defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || SPOROS_GPU_COMPILER)
#error "The emulated GPU stands in for a real one: build it with g++ or clang++, with CUDA and HIP off."
#endif
#if defined(KOKKOS_ENABLE_OPENMP) && !defined(_OPENMP) && !SPOROS_DEVICE_PASS
#error "KOKKOS_ENABLE_OPENMP is set, but OpenMP is off in the compiler: add -fopenmp (for nvcc, -Xcompiler -fopenmp)."
#endif
#if defined(__NVCC__) && defined(__CUDACC__) && !defined(__CUDACC_EXTENDED_LAMBDA__)
#error "KOKKOS_LAMBDA needs nvcc's extended lambdas: add --extended-lambda."
#endif

#if defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_CUDA_LAMBDA)
#define KOKKOS_ENABLE_CUDA_LAMBDA
#endif

#if defined(SPOROS_CHECKED) && !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#define KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#endif

#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA
#if defined(KOKKOS_ENABLE_CUDA) && defined(__CUDACC_RDC__) && !defined(KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
#define KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE
#endif
#if defined(KOKKOS_ENABLE_HIP) && defined(__CLANG_RDC__) && !defined(KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE)
#define KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE
#endif

#if __cplusplus > 202002L
#define KOKKOS_ENABLE_CXX23
#elif __cplusplus > 201703L
#define KOKKOS_ENABLE_CXX20
#else
#define KOKKOS_ENABLE_CXX17
#endif

#if defined(__NVCC__)
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#endif
#if defined(__INTEL_LLVM_COMPILER)
#define KOKKOS_COMPILER_INTEL_LLVM __INTEL_LLVM_COMPILER
#elif defined(__NVCOMPILER)
#define KOKKOS_COMPILER_NVHPC (__NVCOMPILER_MAJOR__ * 10000 + __NVCOMPILER_MINOR__ * 100 + __NVCOMPILER_PATCHLEVEL__)
#elif defined(__clang__)
#define KOKKOS_COMPILER_CLANG (__clang_major__ * 100 + __clang_minor__ * 10 + __clang_patchlevel__)
#elif defined(__GNUC__)
#define KOKKOS_COMPILER_GNU (__GNUC__ * 100 + __GNUC_MINOR__ * 10 + __GNUC_PATCHLEVEL__)
#endif
