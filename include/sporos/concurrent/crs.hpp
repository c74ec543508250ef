// Rows of differing lengths, stored end to end, and the kernels that build them.
#pragma once

#include <sporos/copy/deep_copy.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/dispatch/parallel_scan.hpp>

namespace Kokkos {

/// Row `i` is the entries from `row_map(i)` up to `row_map(i + 1)`. The two middle arguments are a View's layout and
/// space.
template <class DataType, class Arg1, class Arg2 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2>::size_type>
class Crs {
  using Traits = ViewTraits<DataType*, Arg1, Arg2>;

 public:
  using data_type = DataType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using memory_space = typename Traits::memory_space;
  using device_type = typename Traits::device_type;
  using size_type = SizeType;
  using row_map_type = View<size_type*, array_layout, device_type>;
  using entries_type = View<DataType*, array_layout, device_type>;
  using host_mirror_type = Crs<DataType, array_layout, typename Traits::host_mirror_space, SizeType>;
  using HostMirror = host_mirror_type;

  row_map_type row_map;
  entries_type entries;

  Crs() = default;
  template <class RowMap, class Entries>
  KOKKOS_FUNCTION Crs(const RowMap& starts, const Entries& values) : row_map(starts), entries(values) {}

  KOKKOS_FUNCTION size_type numRows() const { return row_map.empty() ? 0 : static_cast<size_type>(row_map.size() - 1); }
};

namespace Impl {

template <class Array, class Text>
Array uninitialized(const Text& label, std::size_t size) {
  return Array(view_alloc(label, WithoutInitializing), size);
}

/// Sums in an Index, so that a total which the row map's type cannot hold is noticed.
template <class RowMap, class Counts>
struct SumCounts {
  RowMap row_map;
  Counts counts;

  KOKKOS_FUNCTION void operator()(Index row, Index& before, bool is_final) const {
    if (is_final) row_map(row) = static_cast<typename RowMap::value_type>(before);
    if (row < static_cast<Index>(counts.size())) before += static_cast<Index>(counts(row));
  }
};

/// The least of the counts and 0.
template <class Counts>
struct LeastCount {
  Counts counts;

  using value_type = Index;
  KOKKOS_FUNCTION void operator()(Index row, Index& least) const { least = min_of<Index>(least, counts(row)); }
  KOKKOS_FUNCTION void join(Index& least, const Index& other) const { least = min_of(least, other); }
};

template <class Graph, class Functor, bool Fills>
struct VisitRow {
  using Counts = View<Index*, typename Graph::device_type>;  // signed, so that a negative count is noticed

  Graph graph;
  Counts counts;
  Functor functor;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index number) const {
    const auto row = static_cast<typename Graph::size_type>(number);
    if constexpr (Fills) {
      // A functor writes whenever its pointer is not null, so an empty row gets null.
      const auto first = graph.row_map(row);
      const bool is_empty = first == graph.row_map(row + 1);
      functor(row, is_empty ? nullptr : &graph.entries(first));
    } else {
      counts(row) = static_cast<Index>(functor(row, static_cast<typename Graph::data_type*>(nullptr)));
    }
  }
};

template <class Graph, class Counts>
struct CountColumns {
  Graph graph;
  Counts counts;

  KOKKOS_FUNCTION void operator()(Index row) const {
    for (auto k = graph.row_map(row); k < graph.row_map(row + 1); ++k) {
      const auto column = static_cast<std::size_t>(graph.entries(k));
      if (column >= counts.size()) abort("A Crs has an entry that is not the number of one of its rows.");
      atomic_inc(&counts(column));
    }
  }
};

template <class Graph>
struct FillTranspose {
  Graph to;
  Graph from;
  typename Graph::row_map_type room_left;

  KOKKOS_FUNCTION void operator()(Index row) const {
    for (auto k = from.row_map(row); k < from.row_map(row + 1); ++k) {
      const auto column = static_cast<Index>(from.entries(k));
      const auto place = to.row_map(column + 1) - atomic_fetch_dec(&room_left(column));
      to.entries(place) = static_cast<typename Graph::data_type>(row);
    }
  }
};

}  // namespace Impl

/// Makes `row_map` a new View of where each row starts, given their lengths. Returns the number of entries.
template <class RowMap, class Counts>
typename RowMap::value_type get_crs_row_map_from_counts(RowMap& row_map, const Counts& counts,
                                                        const std::string& label = "row_map") {
  const char* const kernel = "Kokkos::get_crs_row_map_from_counts";
  using Rows = RangePolicy<typename RowMap::execution_space>;
  using Count = typename Counts::value_type;
  if constexpr (std::is_signed_v<Count> || sizeof(Count) == sizeof(Impl::Index)) {
    Impl::Index least = 0;
    Kokkos::parallel_reduce(kernel, Rows(0, counts.size()), Impl::LeastCount<Counts>{counts}, least);
    if (least < 0)
      Impl::fail(
          {"Row map ", Impl::Label(label), " was given a row of length ", least, ". A length must be 0 or more."});
  }
  const auto starts = Impl::uninitialized<RowMap>(label, counts.size() + 1);
  Impl::Index total = 0;
  Kokkos::parallel_scan(kernel, Rows(0, starts.size()), Impl::SumCounts<RowMap, Counts>{starts, counts}, total);
  if (!Impl::fits_in<typename RowMap::value_type>(total)) {
    Impl::fail(
        {"Row map ", Impl::Label(label), " cannot hold the sum of its counts, ", total, ". Give it a wider type."});
  }
  row_map = starts;
  return static_cast<typename RowMap::value_type>(total);
}

/// Builds `graph`. `functor(row, entries)` returns the length of a row, and writes the row unless `entries` is null.
template <class Graph, class Functor>
void count_and_fill_crs(Graph& graph, typename Graph::size_type rows, const Functor& functor) {
  const RangePolicy<typename Graph::execution_space> all_rows(0, rows);
  Graph built;
  const auto counts = Impl::uninitialized<typename Impl::VisitRow<Graph, Functor, false>::Counts>("counts", rows);
  Kokkos::parallel_for("Kokkos::count_and_fill_crs: count", all_rows,
                       Impl::VisitRow<Graph, Functor, false>{built, counts, functor});
  built.entries = typename Graph::entries_type("entries", get_crs_row_map_from_counts(built.row_map, counts));
  Kokkos::parallel_for("Kokkos::count_and_fill_crs: fill", all_rows,
                       Impl::VisitRow<Graph, Functor, true>{built, counts, functor});
  all_rows.space().fence("Kokkos::count_and_fill_crs");
  graph = built;
}

/// Makes `counts` a new View of how often each row's number occurs among the entries.
template <class Counts, class... Args>
void get_crs_transpose_counts(Counts& counts, const Crs<Args...>& graph,
                              const std::string& label = "transpose_counts") {
  const RangePolicy<typename Crs<Args...>::execution_space> all_rows(0, graph.numRows());
  counts = Counts(label, graph.numRows());
  Kokkos::parallel_for("Kokkos::get_crs_transpose_counts", all_rows,
                       Impl::CountColumns<Crs<Args...>, Counts>{graph, counts});
  all_rows.space().fence("Kokkos::get_crs_transpose_counts");
}

/// Makes row `j` of `to` list the rows of `from` that hold `j`, in any order.
template <class... Args>
void transpose_crs(Crs<Args...>& to, const Crs<Args...>& from) {
  using Graph = Crs<Args...>;
  const RangePolicy<typename Graph::execution_space> all_rows(0, from.numRows());
  typename Graph::row_map_type counts;
  get_crs_transpose_counts(counts, from);
  Graph built;
  const auto total = get_crs_row_map_from_counts(built.row_map, counts, "transpose_row_map");
  built.entries = Impl::uninitialized<typename Graph::entries_type>("transpose_entries", total);
  Kokkos::parallel_for("Kokkos::transpose_crs", all_rows, Impl::FillTranspose<Graph>{built, from, counts});
  all_rows.space().fence("Kokkos::transpose_crs");
  to = built;
}

}  // namespace Kokkos
