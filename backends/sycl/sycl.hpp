// The spaces of a SYCL device.
#pragma once

#include "../gpu/spaces.hpp"
#include "vendor.hpp"

namespace Kokkos {

/// The device's own memory.
class SYCLDeviceUSMSpace : public Impl::GpuMemorySpace<Impl::SyclVendor, SYCLDeviceUSMSpace, Impl::MemoryKind::device> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "SYCLDeviceUSM"; }
};

/// Memory that moves to the side that touches it.
class SYCLSharedUSMSpace : public Impl::GpuMemorySpace<Impl::SyclVendor, SYCLSharedUSMSpace, Impl::MemoryKind::shared> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "SYCLSharedUSM"; }
};

/// Host memory that kernels can reach.
class SYCLHostUSMSpace : public Impl::GpuMemorySpace<Impl::SyclVendor, SYCLHostUSMSpace, Impl::MemoryKind::pinned> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "SYCLHostUSM"; }
};

/// An in-order SYCL queue: the default one of Sporos, or `SYCL(queue)` for one of the program's own.
class SYCL : public Impl::GpuExecutionSpace<Impl::SyclVendor, SYCLDeviceUSMSpace> {
 public:
  SYCL() = default;
  explicit SYCL(const sycl::queue& queue) : GpuExecutionSpace(impl_vendor::adopt(queue), Impl::ManageStream::yes) {}

  sycl::queue& sycl_queue() const { return impl_instance().share_stream()->queue; }
};

namespace Experimental {
using Kokkos::SYCL;
using Kokkos::SYCLDeviceUSMSpace;
using Kokkos::SYCLHostUSMSpace;
using Kokkos::SYCLSharedUSMSpace;
}  // namespace Experimental

}  // namespace Kokkos
