// Views with a program's own layout: allocation, indexing, mirrors, copies, slices and resizing.
#include <Kokkos_DualView.hpp>
#include <Kokkos_OffsetView.hpp>

#include "own_layouts.hpp"
#include "support/test.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using test::Backwards;
using test::Spaced;
using test::Tiled;
using Range = Kokkos::pair<int, int>;

constexpr int rows = 5, columns = 7, untouched = -1;

/// A View whose gaps hold `untouched`, as its elements do.
template <class Matrix>
Matrix marked(int height = rows, int width = columns) {
  const Matrix matrix("matrix", height, width);
  Kokkos::deep_copy(View<typename Matrix::value_type*, typename Matrix::memory_space>(matrix.data(), matrix.span()),
                    untouched);
  return matrix;
}

template <class Matrix>
void number(const Matrix& matrix) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Matrix::execution_space>(0, matrix.extent(0)), KOKKOS_LAMBDA(int i) {
        for (int j = 0; j < matrix.extent_int(1); ++j) matrix(i, j) = 100 * i + j;
      });
}

/// Checks the memory itself, gaps included, so that two wrong copies cannot cancel out.
template <class Matrix, class Expected>
void expect_stored(const Matrix& matrix, const Expected& value_at, int in_gaps = untouched) {
  using T = typename Matrix::value_type;
  std::vector<T> expected(matrix.span(), T(in_gaps));
  for (std::size_t i = 0; i < matrix.extent(0); ++i) {
    for (std::size_t j = 0; j < matrix.extent(1); ++j) expected[matrix.mapping()(i, j)] = T(value_at(int(i), int(j)));
  }
  EXPECT_EQ(test::to_vector(View<T*, typename Matrix::memory_space>(matrix.data(), matrix.span())), expected);
}

int numbered(int i, int j) { return 100 * i + j; }

template <class To, class From, class Space>
void expect_copies(const Space& space, int height = rows, int width = columns) {
  const auto from = marked<From>(height, width);
  number(from);
  const auto to = marked<To>(height, width), queued = marked<To>(height, width);
  Kokkos::deep_copy(to, from);
  expect_stored(to, numbered);
  Kokkos::deep_copy(space, queued, from);
  space.fence();
  expect_stored(queued, numbered);
}

template <class ToLayout, class FromLayout, class Space>
void expect_copies_on_all_sides(const Space& space) {
  using Host = Kokkos::Device<Kokkos::Serial, HostSpace>;
  expect_copies<View<int**, ToLayout, Space>, View<int**, FromLayout, Space>>(space);
  if constexpr (test::is_gpu<Space>) {
    expect_copies<View<int**, ToLayout, Host>, View<int**, FromLayout, Space>>(space);
    expect_copies<View<int**, ToLayout, Space>, View<int**, FromLayout, Host>>(space);
  }
}

}  // namespace

SPACE_TEST(OwnLayout, AllocatesItsSpanAndIndexesByItsMapping) {
  using Matrix = View<int**, Tiled, Space>;
  static_assert(Kokkos::is_array_layout_v<Tiled> && std::is_same_v<typename Matrix::layout_type, Tiled>);
  static_assert(!Matrix::is_always_strided() && !std::is_constructible_v<View<int**, LayoutRight, Space>, Matrix> &&
                !std::is_constructible_v<View<int**, Kokkos::LayoutStride, Space>, Matrix>);
  const Matrix matrix("matrix", rows, columns);
  EXPECT_TRUE(matrix.size() == 35 && matrix.span() == 64 && !matrix.span_is_contiguous());
  EXPECT_EQ(Matrix::required_allocation_size(rows, columns), 64 * sizeof(int));
  number(matrix);
  expect_stored(matrix, numbered, 0);
  EXPECT_EQ(test::on_host(matrix).data()[16 + 4 + 1], 105);

  const View<const int* [columns], Tiled, Space> fixed = matrix;
  EXPECT_TRUE(fixed == matrix && matrix.use_count() == 2 && Kokkos::is_assignable(fixed, matrix));
  EXPECT_FALSE(Kokkos::is_assignable(fixed, Matrix()));
  EXPECT_EQ(Matrix().size(), 0U);
  EXPECT_ERROR(Matrix("bad", -2, 3), "\"bad\"", "negative");
  EXPECT_ERROR(Matrix("bad", typename Matrix::mapping_type(matrix.extents(), std::size_t(1) << 31)), "\"bad\"", "span");
}

SPACE_TEST(OwnLayout, CopiesToAndFromAnyLayout) {
  const Space space = test::new_instance(Space());
  expect_copies_on_all_sides<Tiled, LayoutLeft>(space);
  expect_copies_on_all_sides<LayoutRight, Tiled>(space);
  expect_copies_on_all_sides<Tiled, Tiled>(space);
  expect_copies_on_all_sides<Spaced<3>, Tiled>(space);
  expect_copies_on_all_sides<LayoutLeft, Spaced<3>>(space);
  expect_copies<View<double**, Tiled, HostSpace>, View<int**, Tiled, Space>>(space);
  expect_copies<View<int**, Tiled, HostSpace>, View<int**, Tiled, Space>>(space, 8, 4);
  EXPECT_ERROR(Kokkos::deep_copy(View<int**, Tiled, Space>("a", 2, 3), View<int**, Space>("b", 3, 2)), "(2, 3)");
}

SPACE_TEST(OwnLayout, TheStateOfAMappingGoesWithIt) {
  using Matrix = View<int**, Tiled, Space>;
  const Matrix small("small", typename Matrix::mapping_type(typename Matrix::extents_type(8, 8), 2));
  const Matrix large("large", 8, 8);
  number(small);
  Kokkos::deep_copy(large, small);
  expect_stored(large, numbered);
  const auto mirror = Kokkos::create_mirror(small);
  EXPECT_TRUE(mirror.mapping().side == 2 && Matrix("like", small.layout()).mapping().side == 2);
  Kokkos::deep_copy(mirror, small);
  expect_stored(mirror, numbered);
}

SPACE_TEST(OwnLayout, FillsLeaveTheGapsAlone) {
  const auto nine = [](int, int) { return 9; };
  const auto padded = marked<View<int**, Tiled, Space>>(), whole = marked<View<int**, Tiled, Space>>(4, 8);
  const auto spaced = marked<View<int**, Spaced<3>, Space>>();
  Kokkos::deep_copy(padded, 9);
  Kokkos::deep_copy(whole, 9);
  Kokkos::deep_copy(Space(), spaced, 9);
  expect_stored(padded, nine);
  expect_stored(whole, nine);
  expect_stored(spaced, nine);
}

SPACE_TEST(OwnLayout, RankOneIsNotAssumedToLieInOrder) {
  const View<int*, Backwards, Space> reversed("reversed", 3);
  Kokkos::deep_copy(reversed, test::to_view<HostSpace>(std::vector{1, 2, 3}));
  EXPECT_EQ(test::to_vector(View<int*, Space>(reversed.data(), 3)), (std::vector{3, 2, 1}));
  EXPECT_EQ(test::to_vector(reversed), (std::vector{1, 2, 3}));
  EXPECT_ERROR(Kokkos::deep_copy(View<int*, Space>(reversed.data(), 3), reversed), "overlap");
  Kokkos::deep_copy(reversed, reversed);
  static_assert(sizeof(reversed) == sizeof(View<int*, Space>));
  static_assert(!std::is_constructible_v<View<int*, Space>, decltype(reversed)>);
}

SPACE_TEST(OwnLayout, AStridedOneSlices) {
  const View<int**, Spaced<3>, Space> matrix("matrix", rows, columns);
  number(matrix);
  EXPECT_EQ(test::to_vector(Kokkos::subview(matrix, Range(1, 4), 2)), (std::vector{102, 202, 302}));
  EXPECT_ERROR(matrix.stride(0), "first element", "3 against 0");

  const View<int**, Spaced<>, Space> from_zero("from zero", rows, columns);
  const View<int**, Kokkos::LayoutStride, Space> strided = from_zero;
  EXPECT_TRUE(strided.stride(0) == 14 && from_zero.stride(1) == 2);
}

SPACE_TEST(OwnLayout, ResizesAndReallocates) {
  View<int**, Tiled, Space> matrix("matrix", rows, columns);
  number(matrix);
  Kokkos::resize(matrix, 9, 3);
  Kokkos::resize(Space(), matrix, 6, 10);
  expect_stored(matrix, [](int i, int j) { return i < rows && j < 3 ? numbered(i, j) : 0; }, 0);
  const int* const kept = matrix.data();
  Kokkos::realloc(matrix, 6, 10);
  EXPECT_EQ(matrix.data(), kept);
  expect_stored(matrix, [](int, int) { return 0; }, 0);
  Kokkos::realloc(matrix, 1, 1);
  EXPECT_EQ(matrix.span(), 16U);
}

SPACE_TEST(OwnLayout, CopiesThroughScratchInAKernel) {
  using Scratch = View<int**, Tiled, typename Space::scratch_memory_space>;
  using Policy = Kokkos::TeamPolicy<Space>;
  const View<int**, Space> from("from", rows, columns);
  const auto to = marked<View<int**, Spaced<3>, Space>>();
  const auto filled = marked<View<int**, Tiled, Space>>();
  number(from);
  Kokkos::parallel_for(
      Policy(1, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(rows, columns))),
      KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const Scratch tiles(team.team_scratch(0), from.extents());
        Kokkos::Experimental::local_deep_copy(team, tiles, from);
        Kokkos::Experimental::local_deep_copy(team, to, tiles);
        if (team.team_rank() == 0) Kokkos::Experimental::local_deep_copy(filled, 4);
      });
  expect_stored(to, numbered);
  expect_stored(filled, [](int, int) { return 4; });
}

SPACE_TEST(OwnLayout, ServesDualViewAndOffsetView) {
  Kokkos::DualView<int**, Tiled, Space> dual("dual", rows, columns);
  number(dual.view_device());
  dual.modify_device();
  dual.sync_host();
  EXPECT_EQ(dual.view_host()(4, 6), 406);
  const Kokkos::Experimental::OffsetView<int**, Tiled, Space> shifted(dual.view_device(), {-1, 10});
  EXPECT_EQ(test::on_host(shifted)(3, 16), 406);
}
