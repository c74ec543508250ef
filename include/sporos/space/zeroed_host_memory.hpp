// HostSpace's memory for a large View that starts as zeros. The system zeroes each new page, so nobody else need do so.
#pragma once

#include <sporos/space/host_space.hpp>

#include <cstdlib>

namespace Kokkos::Impl {

class ZeroedHostMemory : public MemorySpaceBase<ZeroedHostMemory, DefaultHostExecutionSpace> {
 public:
  /// From this size up glibc takes new pages for every block. A smaller one may be reused, and `calloc` would then zero
  /// it on one thread.
  static constexpr std::size_t least_bytes = 32 << 20;

  static constexpr const char* name() { return HostSpace::name(); }

  /// `calloc` does not align to a cache line. The byte before the data says how far in they start.
  SPOROS_UNOPTIMIZED static void* impl_allocate(std::size_t bytes, Label /*label*/) {
    auto* const block = static_cast<unsigned char*>(std::calloc(bytes + memory_alignment, 1));
    if (block == nullptr) return nullptr;
    const std::size_t offset = memory_alignment - reinterpret_cast<std::uintptr_t>(block) % memory_alignment;
    ask_for_huge_pages(block, bytes);
    block[offset - 1] = static_cast<unsigned char>(offset);
    return block + offset;
  }

  SPOROS_UNOPTIMIZED static void impl_deallocate(void* data, std::size_t bytes) noexcept {
    wait_for_copies_of(data, bytes);
    auto* const start = static_cast<unsigned char*>(data);
    std::free(start - start[-1]);
  }
};

}  // namespace Kokkos::Impl
