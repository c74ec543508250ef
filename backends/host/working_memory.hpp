// Working memory for a host launch: partial results, team state and scratch.
#pragma once

#include <sporos/space/host_space.hpp>

namespace Kokkos::Impl {

inline constexpr std::size_t page_bytes = 4096;

/// The distance between arrays of `bytes` that different threads write to. A core prefetches up to the end of a page,
/// so with less than a page between them it would take cache lines from the core that writes the next array.
inline std::size_t stride_between_threads(std::size_t bytes) {
  return bytes == 0 ? 0 : round_up(bytes, memory_alignment) + page_bytes;
}

/// The next address that lies halfway through a page. A core delays a load while a store to the same offset in another
/// page is pending (4K aliasing). Large Views start at the top of a page, so scratch starts in the middle of one.
inline char* next_mid_page(char* from) {
  return from + (page_bytes / 2 - reinterpret_cast<std::uintptr_t>(from)) % page_bytes;
}

/// Stands before the bytes of a block of working memory.
struct alignas(memory_alignment) HostBlock {
  std::size_t capacity;
};

/// Where a launch leaves its block for the next one.
using SpareMemory = std::atomic<HostBlock*>;

/// Takes the block that the last launch left behind, so a program in its steady state allocates nothing.
class WorkingMemory {
 public:
  SPOROS_NOINLINE WorkingMemory(SpareMemory& spare, Label kernel, std::size_t bytes)
      : m_spare(spare), m_block(spare.exchange(nullptr)) {
    if (m_block == nullptr || m_block->capacity < bytes) replace(kernel, bytes);
  }
  SPOROS_NOINLINE ~WorkingMemory() { free(m_spare.exchange(m_block)); }
  WorkingMemory(const WorkingMemory&) = delete;
  WorkingMemory& operator=(const WorkingMemory&) = delete;

  char* data() const { return reinterpret_cast<char*>(m_block + 1); }

  static void release(SpareMemory& spare) { free(spare.exchange(nullptr)); }

 private:
  SPOROS_UNOPTIMIZED void replace(Label kernel, std::size_t bytes) {
    free(m_block);
    const std::size_t capacity = max_of(bytes, 16384);
    void* const memory = ::operator new(sizeof(HostBlock) + capacity, std::align_val_t(memory_alignment), std::nothrow);
    if (memory == nullptr) fail_out_of_memory(HostSpace::name(), kernel, bytes);
    m_block = ::new (memory) HostBlock{capacity};
  }

  static void free(HostBlock* block) {
    if (block != nullptr) ::operator delete(block, std::align_val_t(memory_alignment));
  }

  SpareMemory& m_spare;
  HostBlock* m_block;
};

}  // namespace Kokkos::Impl
