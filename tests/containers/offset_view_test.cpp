// OffsetView: its indices, slices and copies.
#include <Kokkos_OffsetView.hpp>

#include "support/test.hpp"

using Kokkos::ALL;
using Kokkos::Experimental::OffsetView;
using Ints = std::vector<int>;

static_assert(Kokkos::Experimental::is_offset_view_v<const OffsetView<int*>> && !Kokkos::is_view_v<OffsetView<int*>>);

SPACE_TEST(OffsetView, IsIndexedFromItsBegins) {
  const std::size_t last = 4;
  const OffsetView<int**, Space> grid("grid", {-2, 1}, {3, last});
  EXPECT_TRUE(grid.begin(0) == -2 && grid.end(0) == 2 && grid.begins()[1] == 3 && grid.extent(1) == 2);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(grid.begin(0), grid.end(0)), KOKKOS_LAMBDA(int i) {
        const auto row = Kokkos::subview(grid, i, Kokkos::ALL_t());
        for (auto j = row.begin(0); j < row.end(0); ++j) row[j] = 10 * i + int(j);
      });

  const typename OffsetView<int**, Space>::HostMirror mirror = Kokkos::create_mirror(grid);
  Kokkos::deep_copy(mirror, grid);
  EXPECT_TRUE(mirror(-2, 3) == -17 && mirror(1, 4) == 14 && mirror.view()(0, 1) == -16);
  EXPECT_EQ(mirror.label(), "grid_mirror");
  EXPECT_EQ(create_mirror_view(grid).data() == grid.data(), !test::is_gpu<Space>);

  const auto column = Kokkos::Experimental::subview(grid, std::pair(-1, 2), 4);
  EXPECT_TRUE(column.rank() == 1 && column.begin(0) == 0);
  EXPECT_EQ(test::to_vector(column.view()), (Ints{-6, 4, 14}));
  int corner = 0;
  Kokkos::deep_copy(corner, subview(grid, 1, 3));
  EXPECT_EQ(corner, 13);
  EXPECT_ERROR(Kokkos::subview(grid, ALL, 0), "\"grid\"", "[0, 1) of dimension 1", "[3, 5)");
}

SPACE_TEST(OffsetView, SharesAndCopiesViews) {
  const auto view = test::to_view<Space>(Ints{1, 2, 3});
  const OffsetView<int*, Space> shifted(view, {-1});
  const OffsetView<const int*, Space> plain = view, constant = shifted;
  EXPECT_TRUE(shifted == view && view == plain && shifted != plain && shifted == constant);
  EXPECT_EQ(shifted, (OffsetView<int*, Space>(view.data(), Kokkos::Array<int, 1>{-1}, {2})));
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), constant)(1), 3);

  const OffsetView<int*, Space> other(Kokkos::view_alloc("other"), typename Space::array_layout(3), {5});
  Kokkos::deep_copy(other, view);
  Kokkos::deep_copy(Space(), shifted, 9);
  EXPECT_EQ(test::to_vector(view), (Ints{9, 9, 9}));
  Kokkos::deep_copy(view, other);
  EXPECT_EQ(test::to_vector(view), (Ints{1, 2, 3}));
}

TEST(OffsetView, RejectsImpossibleBounds) {
  using Grid = OffsetView<int**, Kokkos::HostSpace>;
  const Kokkos::Experimental::index_list_type empty = {3, 2};
  const Grid grid("grid", empty, std::pair(0, 1));
  EXPECT_EQ(grid.size(), 0U);
  EXPECT_ERROR(Grid("grid", {0, 1}, {3, 1}), "\"grid\"", "(3, 1)", "dimension 1");
  EXPECT_ERROR(Grid("grid", {0, 1}), "rank 2", "dimension 1");
  EXPECT_ERROR(Grid("grid", {0, 1}, {0, INT64_MAX}), "9223372036854775807");
  EXPECT_ERROR(Grid(grid.view(), {1}), "\"grid\"", "rank 2", "(1)");
  EXPECT_ERROR(Grid(grid.data(), {0, 0}, {1}), "(0, 0)", "(1)");
  EXPECT_ERROR(Grid(grid.data(), {0, -1}, {1, INT64_MAX}), "(0, -1)");
}

#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
SPACE_TEST(OffsetView, AKernelMaySliceWhatItDoesNotUse) {
  const Kokkos::View<int*, Space> memory("memory", 4);
  int start = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& sum) {
        const OffsetView<int*, Space> whole(memory.data(), {1}, {5});
        sum += static_cast<int>(Kokkos::subview(whole, Kokkos::make_pair(3, 9)).data() - memory.data());
      },
      start);
  EXPECT_EQ(start, 2);
}
#endif
