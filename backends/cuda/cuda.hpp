// The spaces of an NVIDIA GPU.
#pragma once

#include "../gpu/spaces.hpp"
#include "vendor.hpp"

namespace Kokkos {

/// The GPU's own memory.
class CudaSpace : public Impl::GpuMemorySpace<Impl::CudaVendor, CudaSpace, Impl::MemoryKind::device> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "Cuda"; }
};

/// Managed memory, which moves to the side that touches it.
class CudaUVMSpace : public Impl::GpuMemorySpace<Impl::CudaVendor, CudaUVMSpace, Impl::MemoryKind::shared> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "CudaUVM"; }
};

/// Host memory that kernels can reach, and that copies can overlap kernels from.
class CudaHostPinnedSpace
    : public Impl::GpuMemorySpace<Impl::CudaVendor, CudaHostPinnedSpace, Impl::MemoryKind::pinned> {
 public:
  using GpuMemorySpace::GpuMemorySpace;
  static constexpr const char* name() { return "CudaHostPinned"; }
};

/// A CUDA stream: the default one of Sporos, or `Cuda(stream)` for one of the program's own.
class Cuda : public Impl::GpuExecutionSpace<Impl::CudaVendor, CudaSpace> {
 public:
  using GpuExecutionSpace::GpuExecutionSpace;

  cudaStream_t cuda_stream() const { return impl_instance().share_stream(); }
  int cuda_device() const { return impl_instance().device.id; }
  cudaDeviceProp cuda_device_prop() const {
    cudaDeviceProp found{};
    impl_vendor::check(cudaGetDeviceProperties(&found, cuda_device()), "cudaGetDeviceProperties");
    return found;
  }

  /// The default device's compute capability, such as 806 for 8.6. Tpetra asks for it.
  static size_type device_arch() {
    const cudaDeviceProp device = Cuda().cuda_device_prop();
    return static_cast<size_type>(100 * device.major + device.minor);
  }
};

}  // namespace Kokkos

#define KOKKOS_IMPL_CUDA_SAFE_CALL(call) ::Kokkos::Impl::CudaVendor::check(call, #call)
