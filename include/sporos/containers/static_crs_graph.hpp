// A graph in compressed rows: the entries of all rows end to end, and where each row starts.
#pragma once

#include <sporos/copy/mirror.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/reduce/reducers.hpp>

#include <vector>

namespace Kokkos {

/// The entries of one row of a graph, which must outlive it.
template <class Graph>
struct GraphRowViewConst {
  using ordinal_type = const typename Graph::data_type;

  KOKKOS_FUNCTION GraphRowViewConst(ordinal_type* first, ordinal_type& stride, ordinal_type& count)
      : length(count), m_first(first), m_stride(stride) {}

  template <class Offset, std::enable_if_t<std::is_integral_v<Offset>, int> = 0>
  KOKKOS_FUNCTION GraphRowViewConst(const typename Graph::entries_type& entries, ordinal_type& stride,
                                    ordinal_type& count, const Offset& start)
      : GraphRowViewConst(entries.data() + start * entries.stride(0), stride * entries.stride(0), count) {}

  KOKKOS_FUNCTION ordinal_type& colidx(ordinal_type& i) const { return m_first[Impl::Index(i) * m_stride]; }
  KOKKOS_FUNCTION ordinal_type& operator()(ordinal_type& i) const { return colidx(i); }

  ordinal_type length;

 private:
  ordinal_type* m_first;
  Impl::Index m_stride;
};

namespace Impl {

/// Gives each block the rows whose middles fall in its even share of the cost. So a block that has more than one row
/// costs less than two shares, however uneven the rows are.
template <class RowMap, class Offsets>
struct PartitionRows {
  RowMap row_map;
  Offsets offsets;
  Index rows;
  Index cost_per_row;

  KOKKOS_FUNCTION Index cost_before(Index row) const { return Index(row_map(row) - row_map(0)) + row * cost_per_row; }

  KOKKOS_FUNCTION void operator()(Index block) const {
    const auto blocks = static_cast<Index>(offsets.size() - 1);
    const Index twice_total = 2 * cost_before(rows);
    const Index twice_start = twice_total / blocks * block + twice_total % blocks * block / blocks;
    Index low = block == blocks ? rows : 0;
    for (Index high = rows; low < high;) {
      const Index row = low + (high - low) / 2;
      if (cost_before(row) + cost_before(row + 1) < twice_start) {
        low = row + 1;
      } else {
        high = row;
      }
    }
    offsets(block) = static_cast<typename Offsets::value_type>(low);
  }
};

template <class Entries>
struct LargestEntry {
  using value_type = typename Entries::non_const_value_type;
  Entries entries;
  KOKKOS_FUNCTION void operator()(Index i, value_type& largest) const { largest = max_of(largest, entries(i)); }
};

}  // namespace Impl

/// Row `i` has the entries from `row_map(i)` up to `row_map(i + 1)`. The three properties are those of a View.
template <class DataType, class Arg1, class Arg2 = void, class Arg3 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2, Arg3>::size_type>
class StaticCrsGraph {
  using traits = ViewTraits<DataType*, Arg1, Arg2, Arg3>;

 public:
  using data_type = DataType;
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using device_type = typename traits::device_type;
  using memory_traits = typename traits::memory_traits;
  using size_type = SizeType;

  using staticcrsgraph_type = StaticCrsGraph;
  using host_mirror_type =
      StaticCrsGraph<DataType, array_layout, typename traits::host_mirror_space, memory_traits, SizeType>;
  using HostMirror = host_mirror_type;

  using entries_type = View<DataType*, array_layout, device_type, memory_traits>;
  using row_map_type = View<const SizeType*, array_layout, device_type, memory_traits>;
  using row_block_type = row_map_type;

  entries_type entries;
  row_map_type row_map;
  /// After create_block_partitioning, block `b` has the rows from `row_block_offsets(b)` up to the next offset.
  row_block_type row_block_offsets;

  StaticCrsGraph() = default;

  template <class Entries, class RowMap>
  KOKKOS_FUNCTION StaticCrsGraph(const Entries& all_entries, const RowMap& row_starts)
      : entries(all_entries), row_map(row_starts) {}

  KOKKOS_FUNCTION size_type numRows() const { return static_cast<size_type>(Impl::max_of(row_map.size(), 1) - 1); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return row_map.is_allocated() && entries.is_allocated(); }

  KOKKOS_FUNCTION GraphRowViewConst<StaticCrsGraph> rowConst(Impl::Index row) const {
    return {entries, 1, static_cast<data_type>(row_map(row + 1) - row_map(row)), row_map(row)};
  }

  /// Cuts the rows into runs of nearly equal cost, where a row costs its entries and `cost_per_row`. It waits.
  void create_block_partitioning(size_type block_count, size_type cost_per_row = 4) {
    static_assert(traits::is_managed, "An Unmanaged StaticCrsGraph cannot own the offsets of its blocks.");
    if (block_count < 1 || static_cast<Impl::Index>(cost_per_row) < 0) {
      Impl::fail({"The graph ", entries.impl_label(), " cannot be cut into ", block_count, " blocks at a cost of ",
                  cost_per_row, " for each row. Ask for at least 1 block, at a cost of 0 or more."});
    }
    using Offsets = View<SizeType*, array_layout, device_type>;
    const Offsets offsets(entries.label() + " - blocks", Impl::Index(block_count) + 1);
    Kokkos::fence("Kokkos::StaticCrsGraph::create_block_partitioning: before");
    Kokkos::parallel_for("Kokkos::StaticCrsGraph::create_block_partitioning",
                         RangePolicy<execution_space>(0, numRows() > 0 ? offsets.size() : 0),
                         Impl::PartitionRows<row_map_type, Offsets>{row_map, offsets, Impl::Index(numRows()),
                                                                    Impl::Index(cost_per_row)});
    execution_space().fence("Kokkos::StaticCrsGraph::create_block_partitioning: after");
    row_block_offsets = offsets;
  }
};

namespace Impl {

/// A graph of zeros whose row `i` has `length(i)` entries.
template <class Graph, class Length>
Graph graph_with_rows(const std::string& label, std::size_t rows, const Length& length) {
  using Size = typename Graph::size_type;
  const typename Graph::row_map_type::non_const_type row_map(label + " - rows", rows + 1);
  const auto host_row_map = create_mirror_view(row_map);
  std::uint64_t total = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto count = length(row);
    if (static_cast<Index>(count) < 0 || !fits_in<Size>(total + count)) {
      fail({"Row ", row, " of the graph ", Label(label), " cannot have ", count, " entries after ", total,
            " others. A length must not be negative, and the sum must fit the graph's size_type of ", sizeof(Size),
            " bytes."});
    }
    total += count;
    host_row_map(row + 1) = static_cast<Size>(total);
  }
  Kokkos::deep_copy(row_map, host_row_map);
  return Graph(typename Graph::entries_type(label, total), row_map);
}

/// A new `To` with the elements of `from`, which may have no memory.
template <class To, class From>
To copied_to(const From& from) {
  if (!from.is_allocated()) return To();
  const typename To::non_const_type copy(from.label() + "_mirror", from.extent(0));
  Kokkos::deep_copy(copy, from);
  return copy;
}

}  // namespace Impl

/// A graph with rows of the given lengths, whose entries are 0.
template <class Graph, class Length>
typename Graph::staticcrsgraph_type create_staticcrsgraph(const std::string& label,
                                                          const std::vector<Length>& lengths) {
  return Impl::graph_with_rows<typename Graph::staticcrsgraph_type>(label, lengths.size(),
                                                                    [&](std::size_t row) { return lengths[row]; });
}

/// A graph with the given rows.
template <class Graph, class Entry>
typename Graph::staticcrsgraph_type create_staticcrsgraph(const std::string& label,
                                                          const std::vector<std::vector<Entry>>& rows) {
  static_assert(Graph::entries_type::rank() == 1,
                "Only a graph whose entries are single values can be given its rows.");
  auto graph = Impl::graph_with_rows<typename Graph::staticcrsgraph_type>(
      label, rows.size(), [&](std::size_t row) { return rows[row].size(); });
  const auto host_entries = create_mirror_view(graph.entries);
  std::size_t next = 0;
  for (const std::vector<Entry>& row : rows) {
    for (const Entry& entry : row) host_entries(next++) = static_cast<typename Graph::data_type>(entry);
  }
  Kokkos::deep_copy(graph.entries, host_entries);
  return graph;
}

/// A copy that the host can reach. Unlike the mirror of a View, it has the contents too.
template <class DataType, class Arg1, class Arg2, class Arg3, class SizeType>
auto create_mirror(const StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>& graph) {
  using Mirror = typename StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>::host_mirror_type;
  Mirror mirror(Impl::copied_to<typename Mirror::entries_type>(graph.entries),
                Impl::copied_to<typename Mirror::row_map_type>(graph.row_map));
  mirror.row_block_offsets = Impl::copied_to<typename Mirror::row_block_type>(graph.row_block_offsets);
  return mirror;
}

/// As create_mirror, but shares the data if the host can reach it.
template <class DataType, class Arg1, class Arg2, class Arg3, class SizeType>
auto create_mirror_view(const StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>& graph) {
  using Graph = StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>;
  if constexpr (Impl::host_can_reach<typename Graph::device_type::memory_space>) {
    Kokkos::fence("Kokkos::create_mirror_view");
    typename Graph::host_mirror_type mirror(graph.entries, graph.row_map);
    mirror.row_block_offsets = graph.row_block_offsets;
    return mirror;
  } else {
    return Kokkos::create_mirror(graph);
  }
}

/// The largest entry, or 0 if none is larger.
template <class DataType, class Arg1, class Arg2, class Arg3, class SizeType>
std::remove_const_t<DataType> maximum_entry(const StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>& graph) {
  using Graph = StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>;
  using Entry = std::remove_const_t<DataType>;
  Entry largest = 0;
  Kokkos::parallel_reduce("Kokkos::maximum_entry",
                          RangePolicy<typename Graph::execution_space>(0, graph.entries.size()),
                          Impl::LargestEntry<typename Graph::entries_type>{graph.entries}, Max<Entry>(largest));
  return Impl::max_of(largest, 0);
}

}  // namespace Kokkos
