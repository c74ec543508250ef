// The memory of a DynamicView: slabs of whole chunks, and the table through which kernels find the chunks.
#pragma once

#include <sporos/copy/deep_copy.hpp>
#include <sporos/view/subview.hpp>

#include <vector>

namespace Kokkos::Impl {

/// Shared by all copies of a DynamicView. Each growth allocates one slab, however many chunks it adds.
template <class T, class Memory>
class DynamicStorage : public Counted {
 public:
  using Slab = View<T*, Memory>;
  /// The size, and then the address of each chunk.
  using Table = View<std::uintptr_t*, Memory>;

  DynamicStorage(const std::string& name, bool initialize, Index min_chunk_size, Index max_extent)
      : m_initialize(initialize), m_max_extent(max_extent) {
    constexpr Index limit = Index(1) << 60;
    if (min_chunk_size < 0 || max_extent < 0 || min_chunk_size > limit || max_extent > limit) {
      fail({"DynamicView ", Label(name), " was given the chunk size ", min_chunk_size, " and the maximum extent ",
            max_extent, ". Keep both from 0 to 2^60."});
    }
    while (chunk_size() < min_chunk_size) ++m_chunk_shift;
    // Cleared by a copy, so that tools see no initialisation where the program asked for none.
    m_table = Table(view_alloc(name, WithoutInitializing), 1 + divide_up(max_extent, chunk_size()));
    Kokkos::deep_copy(m_table, 0);
  }

  const Table& table() const { return m_table; }
  int chunk_shift() const { return m_chunk_shift; }
  Index max_extent() const { return m_max_extent; }
  Index size() const { return m_size; }

  /// Waits for all work, which may be reading the table. If it fails, the elements and the size are as they were.
  void resize(Index count) {
    if (count < 0 || count > m_max_extent) {
      fail({"DynamicView ", m_table.impl_label(), " cannot be resized to ", count, ". Keep it from 0 to ", m_max_extent,
            ", the maximum extent that it was made with."});
    }
    if (count > m_capacity) add_slab(round_up(count, chunk_size()) - m_capacity);
    const std::uintptr_t new_size = count;
    write_table(0, &new_size, 1);
    m_size = count;
    while (!m_slabs.empty() && m_capacity - Index(m_slabs.back().size()) >= count) {
      m_capacity -= m_slabs.back().size();
      m_slabs.pop_back();
    }
  }

  /// Calls `visit(first, run)` for each contiguous run of the elements [begin, end), in order.
  template <class Visit>
  void for_each_run(Index begin, Index end, const Visit& visit) const {
    Index start = 0;
    for (const Slab& slab : m_slabs) {
      const Index first = max_of(begin, start);
      const Index last = min_of(end, start + slab.size());
      if (first < last) visit(first, Slab(slab, pair<Index, Index>(first - start, last - start)));
      start += slab.size();
    }
  }

 private:
  Index chunk_size() const { return Index(1) << m_chunk_shift; }

  Slab allocate_slab(Index count) const {
    if constexpr (std::is_default_constructible_v<T>) {
      if (m_initialize) return Slab(m_table.label(), count);
    }
    return Slab(view_alloc(m_table.label(), WithoutInitializing), count);
  }

  void add_slab(Index count) {
    const Slab slab = allocate_slab(count);
    std::vector<std::uintptr_t> chunks;
    for (Index i = 0; i < count; i += chunk_size()) chunks.push_back(reinterpret_cast<std::uintptr_t>(slab.data() + i));
    write_table(1 + (m_capacity >> m_chunk_shift), chunks.data(), chunks.size());
    m_slabs.push_back(slab);
    m_capacity += count;
  }

  void write_table(Index first, const std::uintptr_t* entries, Index count) const {
    Kokkos::deep_copy(Table(m_table, pair<Index, Index>(first, first + count)),
                      View<const std::uintptr_t*, HostSpace>(entries, count));
  }

  bool m_initialize;
  int m_chunk_shift = 0;
  Index m_max_extent;
  Index m_size = 0;
  Index m_capacity = 0;
  Table m_table;
  std::vector<Slab> m_slabs;
};

}  // namespace Kokkos::Impl
