// Crs and its builders against plain loops, and the order of a WorkGraphPolicy.
#include <algorithm>

#include "support/test.hpp"

namespace {

template <class Space>
using Graph = Kokkos::Crs<int, Space, void, int>;

/// Row i holds the multiples of i + 2 below `rows`, so every edge leads upwards and the later rows are empty.
struct Multiples {
  int rows;

  KOKKOS_FUNCTION int operator()(int row, int* entries) const {
    int length = 0;
    for (int multiple = row + 2; multiple < rows; multiple += row + 2, ++length) {
      if (entries != nullptr) entries[length] = multiple;
    }
    return length;
  }
};

using Rows = std::vector<std::vector<int>>;

template <class Space>
Rows sorted_rows(const Graph<Space>& graph) {
  const auto starts = test::to_vector(graph.row_map);
  const auto entries = test::to_vector(graph.entries);
  Rows rows(graph.numRows());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].assign(entries.begin() + starts[i], entries.begin() + starts[i + 1]);
    std::sort(rows[i].begin(), rows[i].end());
  }
  return rows;
}

SPACE_TEST(Crs, FillsAndTransposes) {
  for (const int count : {0, 1, 300}) {
    Rows rows(count), columns(count);
    for (int i = 0; i < count; ++i) {
      for (int j = i + 2; j < count; j += i + 2) {
        rows[i].push_back(j);
        columns[j].push_back(i);
      }
    }
    Graph<Space> graph;
    Kokkos::count_and_fill_crs(graph, count, Multiples{count});
    EXPECT_EQ(sorted_rows(graph), rows);
    Kokkos::transpose_crs(graph, graph);
    EXPECT_EQ(sorted_rows(graph), columns);
  }
}

SPACE_TEST(Crs, RowMapSumsCountsThatFit) {
  Kokkos::View<int*, Space> row_map;
  EXPECT_EQ(Kokkos::get_crs_row_map_from_counts(row_map, test::to_view<Space, int>({2, 0, 5})), 7);
  EXPECT_ERROR(Kokkos::get_crs_row_map_from_counts(row_map, test::to_view<Space, int>({INT_MAX, 1}), "starts"),
               "starts", "2147483648");
  EXPECT_ERROR(Kokkos::get_crs_row_map_from_counts(row_map, test::to_view<Space, int>({4, -3, 1}), "starts"), "starts",
               "-3");
  EXPECT_EQ(test::to_vector(row_map), (std::vector<int>{0, 2, 2, 7}));
}

struct SecondRowIsNegative {
  KOKKOS_FUNCTION int operator()(int row, int* /*entries*/) const { return row == 1 ? -3 : 4; }
};

SPACE_TEST(Crs, NegativeLengthsAreRefusedInUnsignedRowMaps) {
  Kokkos::Crs<int, Space> graph;
  EXPECT_ERROR(Kokkos::count_and_fill_crs(graph, 3, SecondRowIsNegative()), "length -3");
  const auto wrapped = test::to_view<Space, std::uint64_t>({4, std::uint64_t(-3), 4});
  EXPECT_ERROR(Kokkos::get_crs_row_map_from_counts(graph.row_map, wrapped), "length -3");
}

struct Deepen {};

/// An item's depth is right only if all that it waits for have run.
template <class Space>
struct FindDepth {
  Graph<Space> waits_for;
  Kokkos::View<int*, Space> depth;

  KOKKOS_FUNCTION void operator()(Deepen, int item) const {
    int deepest = 0;
    for (int k = waits_for.row_map(item); k < waits_for.row_map(item + 1); ++k)
      deepest = Kokkos::max(deepest, depth(waits_for.entries(k)));
    depth(item) += deepest + 1;
  }
};

SPACE_TEST(WorkGraph, RunsEachItemAfterThoseItWaitsFor) {
  constexpr int count = 60;
  Graph<Space> graph;
  Kokkos::count_and_fill_crs(graph, count, Multiples{count});
  FindDepth<Space> find{{}, Kokkos::View<int*, Space>("depth", count)};
  Kokkos::transpose_crs(find.waits_for, graph);
  Kokkos::parallel_for(Kokkos::WorkGraphPolicy<int, Space, Deepen>(graph), find);

  std::vector<int> expected(count, 1);
  for (int i = 0; i < count; ++i) {
    for (int j = i + 2; j < count; j += i + 2) expected[j] = std::max(expected[j], expected[i] + 1);
  }
  EXPECT_EQ(test::to_vector(find.depth), expected);
}

SPACE_TEST(WorkGraph, ReportsACycle) {
  const Graph<Space> graph(test::to_view<Space, int>({0, 1, 2, 3}), test::to_view<Space, int>({1, 2, 1}));
  const FindDepth<Space> find{graph, Kokkos::View<int*, Space>("depth", 3)};
  const Kokkos::WorkGraphPolicy<int, Space, Deepen> policy(graph);
  EXPECT_ERROR(Kokkos::parallel_for("loop", policy, find), "\"loop\"", "1 of its 3", "cycle");
}

}  // namespace
