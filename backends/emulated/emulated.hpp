// The spaces of the emulated GPU, which runs the kernels of backends/gpu on the host under a GPU's rules.
#pragma once

#include "../gpu/spaces.hpp"
#include "graphs.hpp"
#include "mpi.hpp"

#if defined(SPOROS_CHECKED)
#include "diagnosis/coalescing.hpp"
#include "diagnosis/diagnosis.hpp"
#endif

namespace Kokkos::Impl {

/// Poisons every allocation, fresh or from the cache, so that a read before any write shows.
template <class Self, MemoryKind Kind>
class EmulatedMemorySpace : public GpuMemorySpace<EmulatedVendor, Self, Kind> {
  using Base = GpuMemorySpace<EmulatedVendor, Self, Kind>;
  static constexpr std::size_t guard_bytes = 0 SPOROS_IF_CHECKED(+Inspector::guard_bytes);

 public:
  using Base::Base;

  void* impl_allocate(std::size_t bytes, Label label) const {
    GpuAwareMpi::intercept_calls();
    char* const data = static_cast<char*>(Base::impl_allocate(bytes + guard_bytes, label));
    if (data == nullptr) return nullptr;
    EmulatedMachine::get().poison_now(data, bytes);
    SPOROS_IF_CHECKED(EmulatedMachine::get().poison_now(data + bytes, guard_bytes);)
    return data;
  }
  void impl_deallocate(void* data, std::size_t bytes) const noexcept {
    Base::impl_deallocate(data, bytes + guard_bytes);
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

#if defined(SPOROS_CHECKED)
  /// A template, so that only a file that calls initialize compiles the observers.
  template <class = void>
  static void impl_start_observer(bool diagnoses, bool profiles) {
    Kokkos::Impl::observer = diagnoses  ? never_destroyed<Kokkos::Impl::Diagnosis>()
                             : profiles ? never_destroyed<Kokkos::Impl::Coalescing>()
                                        : nullptr;
  }

 private:
  /// Never destroyed, since Views may outlive finalize.
  template <class Kind>
  static Kokkos::Impl::Observer* never_destroyed() {
    static Kind* const observer = new Kind;
    return observer;
  }
#endif
};

}  // namespace sporos
