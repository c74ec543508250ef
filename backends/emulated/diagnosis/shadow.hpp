// Shadow memory: for each element that the running kernel has indexed, which work item last did, and how.
#pragma once

#include <unordered_map>
#include <vector>

#include "mirrors.hpp"
#include "work_items.hpp"

namespace Kokkos::Impl {

class Shadow {
 public:
  enum Use : std::uint64_t { none, indexed, written, atomic };

  /// For a cell of up to 8 bytes.
  struct Mark {
    WorkItems::Id item : WorkItems::id_bits;
    std::uint64_t bytes : 8;  // a bit for each byte of the cell
    Use use : 2;
  };

  /// Device allocations start at a multiple of this, so a chunk of one holds elements of one type.
  static constexpr std::uintptr_t chunk_bytes = 256;

  struct Chunk {
    std::uintptr_t number = 0;
    bool is_scratch = false;  // and so new to each team
    DeviceSide* mirrored = nullptr;
    std::size_t cell_bytes = 0;
    std::vector<Mark> marks;  // none for memory that is a thread's own

    Mark& mark_of(std::uintptr_t address) { return marks[address % chunk_bytes >> __builtin_ctzll(cell_bytes)]; }
  };

  /// The chunk that holds `address`. `describe(chunk)` fills in a new one.
  template <class Describe>
  Chunk& chunk_at(std::uintptr_t address, const Describe& describe) {
    const std::uintptr_t number = address / chunk_bytes;
    Chunk*& recent = m_recent[(number ^ number >> 8) % recent_count];
    if (recent != nullptr && recent->number == number) return *recent;
    recent = &m_chunks[number];
    if (std::exchange(recent->number, number) != number) describe(*recent);
    return *recent;
  }

  void clear() {
    m_chunks = Chunks();
    std::fill_n(m_recent, recent_count, nullptr);
  }

 private:
  using Chunks = std::unordered_map<std::uintptr_t, Chunk>;
  static constexpr std::size_t recent_count = 256;

  Chunks m_chunks;
  Chunk* m_recent[recent_count] = {};
};

}  // namespace Kokkos::Impl
