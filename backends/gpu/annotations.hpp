// The annotations that CUDA and HIP compilers spell alike. base/macros.hpp says what each is for.
#pragma once

#define SPOROS_GPU_COMPILER 1

#define SPOROS_HOST_DEVICE __host__ __device__
#define SPOROS_HOST __host__
#define SPOROS_DEVICE __device__

#if defined(SPOROS_DEVICE_PASS)
#define SPOROS_UNROLL _Pragma("unroll")
#define SPOROS_UNROLL_BY_8 _Pragma("unroll 8")
#define SPOROS_NO_UNROLL _Pragma("unroll 1")
#endif
