// The annotations of a SYCL compiler. base/macros.hpp says what each is for.
//
// AdaptiveCpp compiles for an NVIDIA GPU as clang compiles CUDA, so it has CUDA's annotations and primitives already.
#pragma once

#if defined(__ACPP__)
#if !defined(__CUDACC__)
#error "With AdaptiveCpp, Sporos runs on NVIDIA GPUs alone: compile with --acpp-targets=cuda:sm_80 or the like."
#endif
// Without this, each launch passes through a thread of AdaptiveCpp's scheduler.
#if !defined(ACPP_ALLOW_INSTANT_SUBMISSION)
#define ACPP_ALLOW_INSTANT_SUBMISSION 1
#endif

#elif defined(SYCL_LANGUAGE_VERSION)
#define SPOROS_GPU_COMPILER 1
#define KOKKOS_RELOCATABLE_FUNCTION SYCL_EXTERNAL

#if defined(__SYCL_DEVICE_ONLY__)
#if !defined(__SPIR__)
#error "With DPC++, Sporos compiles SYCL to SPIR-V alone. For an NVIDIA or AMD GPU, use the CUDA or HIP back end."
#endif
#define SPOROS_DEVICE_PASS 1
#define SPOROS_LACKS_INT128
#define SPOROS_PRINTF ::sycl::ext::oneapi::experimental::printf
#endif

#else
#error "KOKKOS_ENABLE_SYCL needs a SYCL compiler for every file that includes Sporos: icpx -fsycl, or acpp."
#endif

/// The work-items in a sub-group: 8, 16, 32 or 64. Every Intel and NVIDIA GPU offers 32.
#if !defined(SPOROS_SYCL_SUB_GROUP_SIZE)
#define SPOROS_SYCL_SUB_GROUP_SIZE 32
#endif
