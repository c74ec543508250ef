// What DLPack calls CUDA's memory: see sporos/io/dlpack_devices.hpp.
#pragma once

#include <dlpack/dlpack.h>

#include "cuda.hpp"

namespace Kokkos::Impl {

struct CudaDlpack {
  static constexpr DLDeviceType own = kDLCUDA, shared = kDLCUDAManaged, pinned = kDLCUDAHost;

  static int device_of(const void* data) {
    cudaPointerAttributes found{};
    CudaVendor::check(cudaPointerGetAttributes(&found, data), "cudaPointerGetAttributes");
    return found.device;
  }
};

}  // namespace Kokkos::Impl

#define SPOROS_DLPACK_GPU CudaDlpack
