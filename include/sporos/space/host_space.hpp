// Ordinary host memory, and the interface that the built-in memory spaces share.
#pragma once

#include <sporos/space/accessibility.hpp>
#include <sporos/space/allocation.hpp>
#include <sporos/space/huge_pages.hpp>

#include <new>

namespace Kokkos {

namespace Impl {

/// Every allocation starts on a cache line.
inline constexpr std::size_t memory_alignment = 64;

/// The public members of a memory space, given its `impl_allocate` (null if there is no room) and `impl_deallocate`.
template <class Self, class ExecutionSpace>
class MemorySpaceBase {
 public:
  using memory_space = Self;
  using execution_space = ExecutionSpace;
  using device_type = Device<ExecutionSpace, Self>;

  void* allocate(const char* label, std::size_t bytes) const {
    if (!is_plausible_size(bytes)) fail_out_of_memory(Self::name(), label, bytes);
    void* const data = static_cast<const Self&>(*this).impl_allocate(max_of(bytes, 1), label);
    if (data == nullptr) fail_out_of_memory(Self::name(), label, bytes);
    if (reports_memory()) report_allocation(Self::name(), label, data, bytes);
    return data;
  }
  void* allocate(std::size_t bytes) const { return allocate("[unlabeled]", bytes); }

  void deallocate(const char* label, void* data, std::size_t bytes) const noexcept {
    if (data == nullptr) return;
    if (reports_memory()) report_deallocation(Self::name(), label, data, bytes);
    static_cast<const Self&>(*this).impl_deallocate(data, max_of(bytes, 1));
  }
  void deallocate(void* data, std::size_t bytes) const noexcept { deallocate("[unlabeled]", data, bytes); }
};

}  // namespace Impl

/// The host's ordinary memory.
class HostSpace : public Impl::MemorySpaceBase<HostSpace, DefaultHostExecutionSpace> {
 public:
  using size_type = std::size_t;
  using index_type = std::make_signed_t<size_type>;

  static constexpr const char* name() { return "Host"; }
  static constexpr bool host_accessible = true;
  static constexpr bool device_accessible = false;

  static void* impl_allocate(std::size_t bytes, Impl::Label /*label*/) {
    void* const data = ::operator new(bytes, std::align_val_t(Impl::memory_alignment), std::nothrow);
    if (bytes >= Impl::least_bytes_for_huge_pages) Impl::ask_for_huge_pages(data, bytes);
    return data;
  }

  static void impl_deallocate(void* data, std::size_t bytes) noexcept {
    Impl::wait_for_copies_of(data, bytes);
    ::operator delete(data, std::align_val_t(Impl::memory_alignment));
  }
};

}  // namespace Kokkos
