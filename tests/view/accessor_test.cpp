// A View's mdspan members, its spelling as an mdspan, and a program's own accessors.
#include "own_layouts.hpp"
#include "support/test.hpp"

using Kokkos::HostSpace;
using Kokkos::View;
using test::Biased;

#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
static_assert(sizeof(View<double*>) == 24 && sizeof(View<const int*, test::Doubled>) == 24);
#endif

TEST(ViewAsMdspan, HasItsMembers) {
  using Matrix = View<int* [4], Kokkos::LayoutRight, HostSpace>;
  static_assert(std::is_same_v<Matrix::extents_type, Kokkos::extents<std::size_t, Kokkos::dynamic_extent, 4>>);
  static_assert(std::is_same_v<Matrix::mapping_type, Matrix::mdspan_type::mapping_type> && Matrix::is_always_strided());
  const Matrix matrix("matrix", 3);
  EXPECT_TRUE(matrix.extents().extent(0) == 3 && matrix.mapping()(2, 1) == 9);
  EXPECT_TRUE(!matrix.empty() && matrix.is_exhaustive() && matrix.is_unique() && matrix.is_strided());
  EXPECT_EQ(&matrix.accessor().access(matrix.data_handle(), 9), &matrix(2, 1));

  const auto part = Kokkos::subview(matrix, Kokkos::ALL, Kokkos::pair(1, 3));
  EXPECT_TRUE(part.mapping().stride(0) == 4 && !part.is_exhaustive());
  EXPECT_EQ(decltype(part)(part.data(), part.mapping()), part);
  EXPECT_EQ(Matrix("like", matrix.extents()).size(), 12U);
}

TEST(ViewAsMdspan, ADataHandleSharesTheAllocation) {
  using Line = View<int*, HostSpace>;
  Line whole("whole", 8);
  whole(2) = 5;
  const Line part(whole.accessor().offset(whole.data_handle(), 2), Line(nullptr, 3).mapping());
  const Line::mdspan_type span = whole;
  EXPECT_EQ(whole.use_count(), 3);
  whole = Line();
  EXPECT_TRUE(part.label() == "whole" && part.size() == 3 && part(0) == 5 && span(2) == 5);
  EXPECT_EQ(Line(span).use_count(), 3);
  const Kokkos::mdspan<const int, Line::extents_type> plain = span;
  EXPECT_EQ(&plain(2), part.data());
}

SPACE_TEST(ViewAsMdspan, TakesItsArguments) {
  using Usual = View<int* [4], Kokkos::LayoutRight, typename Space::memory_space>;
  using Spelled =
      View<int, Kokkos::extents<int, Kokkos::dynamic_extent, 4>, Kokkos::layout_right, typename Usual::accessor_type>;
  static_assert(std::is_same_v<typename Spelled::type, typename Usual::type>);
  const Spelled matrix("matrix", 3);
  Kokkos::deep_copy(Kokkos::subview(matrix, Kokkos::ALL, 3), 6);
  const typename Spelled::const_type constant = Usual(matrix);
  EXPECT_EQ(test::to_vector(Kokkos::subview(constant, 2, Kokkos::ALL)), (std::vector{0, 0, 0, 6}));
}

SPACE_TEST(OwnAccessor, IndexingSlicesAndCopiesGoThroughIt) {
  using Line = View<int*, Space, Biased<int>>;
  Line line("line", typename Line::extents_type(4), Biased<int>(10));
  const View<int*, Space> stored(line.data(), 4);
  static_assert(!std::is_constructible_v<View<int*, Space>, Line>);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 4), KOKKOS_LAMBDA(int i) { line(i) = i; });
  EXPECT_EQ(test::to_vector(stored), (std::vector{-10, -9, -8, -7}));

  const auto mirror = Kokkos::create_mirror_view(line);
  Kokkos::deep_copy(mirror, line);
  EXPECT_EQ(test::to_vector(mirror), (std::vector{0, 1, 2, 3}));
  mirror(0) = 30;
  Kokkos::deep_copy(line, mirror);
  Kokkos::deep_copy(Kokkos::subview(line, Kokkos::pair(2, 4)), 15);
  EXPECT_EQ(test::to_vector(stored), (std::vector{20, -9, 5, 5}));

  const typename Line::const_type constant = line;
  EXPECT_EQ(test::to_vector(constant), (std::vector{30, 1, 15, 15}));
  EXPECT_EQ(Line(line.to_mdspan()).accessor().bias, 10);

  Kokkos::resize(line, 5);
  EXPECT_EQ(test::to_vector(line), (std::vector{30, 1, 15, 15, 10}));
  Kokkos::realloc(line, 2);
  EXPECT_EQ(test::to_vector(line), (std::vector{10, 10}));
}

SPACE_TEST(OwnAccessor, MayOnlyReadAndGoesWithAnOwnLayout) {
  const auto values = test::to_view<Space>(std::vector{1, 2, 3});
  const View<const int*, test::Backwards, Space, test::Doubled> doubled(values.data(), 3);
  const View<double*, HostSpace> result("result", 3);
  Kokkos::deep_copy(result, doubled);
  EXPECT_EQ(test::to_vector(result), (std::vector{6.0, 4.0, 2.0}));
}
