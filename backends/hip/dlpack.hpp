// What DLPack calls HIP's memory: see sporos/io/dlpack_devices.hpp.
#pragma once

#include <dlpack/dlpack.h>

#include "hip.hpp"

namespace Kokkos::Impl {

struct HipDlpack {
  static constexpr DLDeviceType own = kDLROCM, shared = kDLROCM, pinned = kDLROCMHost;

  static int device_of(const void* data) {
    hipPointerAttribute_t found{};
    HipVendor::check(hipPointerGetAttributes(&found, data), "hipPointerGetAttributes");
    return found.device;
  }
};

}  // namespace Kokkos::Impl

#define SPOROS_DLPACK_GPU HipDlpack
