// Working memory for a host launch: partial results, team state and scratch.
#pragma once

#include <sporos/space/host_space.hpp>

namespace Kokkos::Impl {

inline constexpr std::size_t page_bytes = 4096;

/// The distance between arrays of `bytes` that different threads write to. A core fetches ahead to the end of a page,
/// and would take its neighbour's cache lines away.
inline std::size_t kept_apart(std::size_t bytes) {
  return bytes == 0 ? 0 : round_up(bytes, memory_alignment) + page_bytes;
}

/// The next address that lies halfway through a page. A core holds up a load while a store to the same place in another
/// page is pending, so scratch keeps away from the top of a page, where large Views start.
inline char* mid_page(char* from) {
  return from + (page_bytes / 2 - reinterpret_cast<std::uintptr_t>(from)) % page_bytes;
}

struct alignas(memory_alignment) HostBlock {
  std::size_t capacity;
};

/// Takes the block that the last launch left behind, so a steady program allocates nothing.
class WorkingMemory {
 public:
  SPOROS_NOINLINE WorkingMemory(Label kernel, std::size_t bytes) : m_block(state().spare_block.exchange(nullptr)) {
    if (m_block == nullptr || m_block->capacity < bytes) replace(kernel, bytes);
  }
  SPOROS_NOINLINE ~WorkingMemory() { free(state().spare_block.exchange(m_block)); }
  WorkingMemory(const WorkingMemory&) = delete;
  WorkingMemory& operator=(const WorkingMemory&) = delete;

  char* data() const { return reinterpret_cast<char*>(m_block + 1); }

  static void release_spare() { free(state().spare_block.exchange(nullptr)); }

 private:
  SPOROS_UNOPTIMIZED void replace(Label kernel, std::size_t bytes) {
    free(m_block);
    const std::size_t capacity = max_of(bytes, 16384);
    void* const memory = HostSpace::impl_allocate(sizeof(HostBlock) + capacity, kernel);
    if (memory == nullptr) fail_out_of_memory(HostSpace::name(), kernel, bytes);
    m_block = ::new (memory) HostBlock{capacity};
  }

  static void free(HostBlock* block) {
    if (block != nullptr) ::operator delete(block, std::align_val_t(memory_alignment));
  }

  HostBlock* m_block;
};

}  // namespace Kokkos::Impl
