// The annotations that CUDA and HIP compilers spell alike. base/macros.hpp says what each is for.
#pragma once

#define SPOROS_GPU_COMPILER 1

#define SPOROS_HOST_DEVICE __host__ __device__
#define SPOROS_HOST __host__
#define SPOROS_DEVICE __device__
