// The spaces of a GPU that HIP drives.
#pragma once

#include "../gpu/spaces.hpp"
#include "vendor.hpp"

namespace Kokkos {

/// The GPU's own memory.
class HIPSpace : public Impl::GpuMemorySpace<Impl::HipVendor, HIPSpace, Impl::MemoryKind::device> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "HIP"; }
};

/// Managed memory, which both sides can touch.
class HIPManagedSpace : public Impl::GpuMemorySpace<Impl::HipVendor, HIPManagedSpace, Impl::MemoryKind::shared> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "HIPManaged"; }
};

/// Host memory that kernels can reach, and that copies can overlap kernels from.
class HIPHostPinnedSpace : public Impl::GpuMemorySpace<Impl::HipVendor, HIPHostPinnedSpace, Impl::MemoryKind::pinned> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "HIPHostPinned"; }
};

/// A HIP stream: the default one of Sporos, or `HIP(stream)` for one of the program's own.
class HIP : public Impl::GpuExecutionSpace<Impl::HipVendor, HIPSpace> {
 public:
  using GpuExecutionSpace::GpuExecutionSpace;

  hipStream_t hip_stream() const { return impl_instance().share_stream(); }
  int hip_device() const { return impl_instance().device.id; }
  static hipDeviceProp_t hip_device_prop() {
    hipDeviceProp_t found{};
    impl_vendor::check(hipGetDeviceProperties(&found, HIP().hip_device()), "hipGetDeviceProperties");
    return found;
  }
};

namespace Experimental {
using Kokkos::HIP;
using Kokkos::HIPHostPinnedSpace;
using Kokkos::HIPManagedSpace;
using Kokkos::HIPSpace;
}  // namespace Experimental

}  // namespace Kokkos

#define KOKKOS_IMPL_HIP_SAFE_CALL(call) ::Kokkos::Impl::HipVendor::check(call, #call)
