// The spaces of the emulated GPU, which runs the kernels of backends/gpu on the host under a GPU's rules.
#pragma once

#include "../gpu/spaces.hpp"
#include "graphs.hpp"

namespace Kokkos::Impl {

/// Poisons every allocation, fresh or from the cache, so that a read before any write shows.
template <class Self, MemoryKind Kind>
class EmulatedMemorySpace : public GpuMemorySpace<EmulatedVendor, Self, Kind> {
 public:
  using GpuMemorySpace<EmulatedVendor, Self, Kind>::GpuMemorySpace;

  void* impl_allocate(std::size_t bytes, Label label) const {
    void* const data = GpuMemorySpace<EmulatedVendor, Self, Kind>::impl_allocate(bytes, label);
    if (data != nullptr) EmulatedMachine::get().poison_now(data, bytes);
    return data;
  }
};

}  // namespace Kokkos::Impl

namespace sporos {

/// The emulated GPU's own memory. The host crashes, with a message, if it touches it.
class EmulatedGpuSpace : public Kokkos::Impl::EmulatedMemorySpace<EmulatedGpuSpace, Kokkos::Impl::MemoryKind::device> {
 public:
  using EmulatedMemorySpace::EmulatedMemorySpace;
  static constexpr const char* name() { return "EmulatedGpu"; }
};

/// Its Kokkos::SharedSpace.
class EmulatedSharedSpace
    : public Kokkos::Impl::EmulatedMemorySpace<EmulatedSharedSpace, Kokkos::Impl::MemoryKind::shared> {
 public:
  using EmulatedMemorySpace::EmulatedMemorySpace;
  static constexpr const char* name() { return "EmulatedShared"; }
};

/// Its Kokkos::SharedHostPinnedSpace.
class EmulatedHostPinnedSpace
    : public Kokkos::Impl::EmulatedMemorySpace<EmulatedHostPinnedSpace, Kokkos::Impl::MemoryKind::pinned> {
 public:
  using EmulatedMemorySpace::EmulatedMemorySpace;
  static constexpr const char* name() { return "EmulatedHostPinned"; }
};

/// A stream of the emulated GPU. partition_space makes more.
class EmulatedGpu : public Kokkos::Impl::GpuExecutionSpace<Kokkos::Impl::EmulatedVendor, EmulatedGpuSpace> {
 public:
  using GpuExecutionSpace::GpuExecutionSpace;

  /// A new stream on another of the SPOROS_EMULATED_DEVICES devices.
  static EmulatedGpu on_device(int id) { return impl_new_instance_on(id); }
};

}  // namespace sporos
