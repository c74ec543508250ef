// StaticCrsGraph, against the vectors that it was made from.
#include <Kokkos_StaticCrsGraph.hpp>

#include <numeric>
#include <random>

#include "support/test.hpp"

namespace {

SPACE_TEST(StaticCrsGraph, HoldsItsRows) {
  std::mt19937 random(1);
  std::vector<std::vector<int>> rows(300);
  std::vector<int> sums;
  for (std::vector<int>& row : rows) {
    row.resize(random() % 6);
    for (int& entry : row) entry = static_cast<int>(random() % 1000);
    sums.push_back(std::accumulate(row.begin(), row.end(), 0));
  }
  rows.push_back({1234});
  sums.push_back(1234);

  const auto graph = Kokkos::create_staticcrsgraph<Kokkos::StaticCrsGraph<int, Space>>("graph", rows);
  const Kokkos::View<int*, Space> found("found", graph.numRows());
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, graph.numRows()), KOKKOS_LAMBDA(int i) {
        const auto row = graph.rowConst(i);
        for (int k = 0; k < row.length; ++k) found(i) += row(k);
      });
  EXPECT_EQ(test::to_vector(found), sums);
  EXPECT_EQ(Kokkos::maximum_entry(graph), 1234);

  const auto copy = Kokkos::create_mirror(graph);
  const auto view = Kokkos::create_mirror_view(graph);
  EXPECT_NE(copy.entries.data(), graph.entries.data());
  EXPECT_EQ(view.entries.data() != graph.entries.data(), test::is_gpu<Space>);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(copy.rowConst(i).length, static_cast<int>(rows[i].size()));
    for (int k = 0; k < copy.rowConst(i).length; ++k) ASSERT_EQ(view.rowConst(i).colidx(k), rows[i][k]);
  }
}

SPACE_TEST(StaticCrsGraph, IsMadeFromLengths) {
  using Graph = Kokkos::StaticCrsGraph<unsigned[2], Kokkos::LayoutRight, Space, void, short>;
  const auto make = [](const std::vector<int>& lengths) {
    return Kokkos::create_staticcrsgraph<Graph>("pairs", lengths);
  };
  const typename Graph::HostMirror graph = Kokkos::create_mirror(make({2, 0, 3}));
  EXPECT_EQ(test::to_vector(graph.row_map), (std::vector<short>{0, 2, 2, 5}));
  EXPECT_TRUE(graph.entries.extent(0) == 5 && graph.entries.extent(1) == 2);
  EXPECT_TRUE(make({}).is_allocated() && make({}).numRows() == 0);
  EXPECT_TRUE(!Kokkos::create_mirror(Graph()).is_allocated() && Graph().numRows() == 0);
  EXPECT_ERROR(make({4, -1}), "Row 1", "\"pairs\"", "-1 entries");
  EXPECT_ERROR(make({20'000, 20'000}), "Row 1", "2 bytes");
}

SPACE_TEST(StaticCrsGraph, BlocksShareTheCostEvenly) {
  std::mt19937 random(2);
  std::vector<int> lengths(500);
  for (int& length : lengths) length = static_cast<int>(random() % 50 == 0 ? random() % 5000 : random() % 20);
  using Graph = Kokkos::StaticCrsGraph<int, Space>;
  auto graph = Kokkos::create_staticcrsgraph<Graph>("uneven", lengths);
  for (const int blocks : {1, 7, 64, 900}) {
    for (const int per_row : {0, 4}) {
      graph.create_block_partitioning(blocks, per_row);
      const auto offsets = test::to_vector(Kokkos::create_mirror(graph).row_block_offsets);
      const auto cost = [&](std::size_t first, std::size_t last) {
        return std::accumulate(lengths.begin() + first, lengths.begin() + last,
                               per_row * static_cast<int>(last - first));
      };
      ASSERT_EQ(static_cast<int>(offsets.size()), blocks + 1);
      EXPECT_TRUE(offsets.front() == 0 && offsets.back() == lengths.size());
      for (int b = 0; b < blocks; ++b) {
        ASSERT_LE(offsets[b], offsets[b + 1]);
        if (offsets[b + 1] - offsets[b] < 2) continue;
        EXPECT_LE(cost(offsets[b], offsets[b + 1]), 2 * cost(0, lengths.size()) / blocks);
      }
    }
  }
  EXPECT_ERROR(graph.create_block_partitioning(0), "\"uneven\"", "0 blocks");
  Graph empty;
  empty.create_block_partitioning(2);
  EXPECT_EQ(test::to_vector(empty.row_block_offsets).back(), 0U);
}

TEST(StaticCrsGraph, WrapsTheProgramsOwnArrays) {
  using Graph = Kokkos::StaticCrsGraph<int, Kokkos::LayoutRight, Kokkos::HostSpace, Kokkos::MemoryUnmanaged, int>;
  const int starts[] = {0, 1, 3};
  int columns[] = {5, 6, 7};
  const Graph graph(Graph::entries_type(columns, 3), Graph::row_map_type(starts, 3));
  EXPECT_EQ(&graph.rowConst(1)(1), columns + 2);
  EXPECT_EQ(Kokkos::GraphRowViewConst<Graph>(columns, 2, 2)(1), 7);
}

}  // namespace
