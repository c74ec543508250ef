// The annotations of AMD's HIP compiler. They follow the compiler, which runs a device pass with HIP off too.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__)
#define SPOROS_DEVICE_PASS 1
#endif

#if defined(__HIP__)
#include <hip/hip_runtime.h>

#include "../gpu/annotations.hpp"
#endif
