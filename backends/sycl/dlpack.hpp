// What DLPack calls SYCL's memory: see sporos/io/dlpack_devices.hpp. It has one code for all three kinds.
#pragma once

#include <dlpack/dlpack.h>

#include "sycl.hpp"

namespace Kokkos::Impl {

struct SyclDlpack {
  static constexpr DLDeviceType own = static_cast<DLDeviceType>(14);  // kDLOneAPI, which DLPack 0.6 lacks
  static constexpr DLDeviceType shared = kDLCPU, pinned = kDLCPU;

  static int device_of(const void* data) {
    const std::vector<SyclPlatform::Device>& devices = sycl_platform->devices;
    const sycl::device owner = sycl::get_pointer_device(data, devices.front().context);
    const auto owns = [&](const SyclPlatform::Device& known) { return known.device == owner; };
    return static_cast<int>(std::find_if(devices.begin(), devices.end(), owns) - devices.begin());
  }
};

}  // namespace Kokkos::Impl

#define SPOROS_DLPACK_GPU SyclDlpack
