// The annotations of a CUDA compiler, and nvcc's quirks. base/macros.hpp says what each is for.
//
// They follow the compiler and not the back end: nvcc runs a device pass with CUDA off too, and compiles HIP as well.
#pragma once

#if defined(__CUDA_ARCH__) && !defined(KOKKOS_ENABLE_OPENMPTARGET)  // whose device pass defines it too
#define SPOROS_DEVICE_PASS 1
#define SPOROS_HAS_GCC_PRAGMAS 0
#if !defined(__CUDACC_RELAXED_CONSTEXPR__)
#define SPOROS_CAN_CALL_HOST_CONSTEXPR 0
#endif
#endif

#if defined(__CUDACC__)
#include "../gpu/annotations.hpp"
#endif

#if defined(__NVCC__)
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#define SPOROS_LACKS_UNAVAILABLE

// nvcc works out where these may run, and warns if it is told.
#define KOKKOS_DEFAULTED_FUNCTION inline
#define KOKKOS_DEDUCTION_GUIDE
#endif

#if defined(__NVCC__) && defined(__CUDACC__)
#if !defined(__CUDACC_EXTENDED_LAMBDA__)
#error "KOKKOS_LAMBDA needs nvcc's extended lambdas: add --extended-lambda."
#endif
#define SPOROS_HOST_OR_DEVICE_CALLEE _Pragma("nv_exec_check_disable")
#define SPOROS_IS_OPAQUE_LAMBDA(Functor) __nv_is_extended_device_lambda_closure_type(Functor)
#endif
