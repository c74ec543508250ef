// Slices, against the index arithmetic of plain loops.
#include <random>

#include "support/test.hpp"

using Kokkos::ALL;
using Kokkos::ALL_t;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;
using Range = Kokkos::pair<int, int>;

template <class Layout, class... Slices>
using LayoutOfSlice = typename Kokkos::Subview<View<int***, Layout>, Slices...>::array_layout;
static_assert(std::is_same_v<LayoutOfSlice<LayoutLeft, ALL_t, ALL_t, Range>, LayoutLeft>);
static_assert(std::is_same_v<LayoutOfSlice<LayoutLeft, Range, int, ALL_t>, LayoutLeft>);
static_assert(std::is_same_v<LayoutOfSlice<LayoutLeft, int, ALL_t, int>, LayoutStride>);
static_assert(std::is_same_v<LayoutOfSlice<LayoutRight, int, Range, ALL_t>, LayoutRight>);
static_assert(std::is_same_v<LayoutOfSlice<LayoutRight, ALL_t, Range, ALL_t>, LayoutStride>);
static_assert(std::is_same_v<Kokkos::Subview<View<int* [2][3], LayoutRight>, int, ALL_t, ALL_t>::data_type, int[2][3]>);
static_assert(std::is_same_v<Kokkos::Subview<View<int* [3]>, ALL_t, Range>::data_type, int**>);

/// Slices dimension r by index if bit r of `Dropped` is set, else whole if that of `Whole` is, else by a range.
template <unsigned Dropped, unsigned Whole, int R>
auto slice(const int* begin, const int* end) {
  if constexpr ((Dropped >> R & 1) != 0) {
    return begin[R];
  } else if constexpr ((Whole >> R & 1) != 0) {
    return ALL;
  } else {
    return std::make_pair(begin[R], end[R]);
  }
}

template <unsigned Dropped, unsigned Whole, class Parent>
void check_random_slice(const Parent& parent, std::mt19937& random) {
  int begin[4];
  int end[4];
  for (int r = 0; r < 4; ++r) {
    const int extent = parent.extent_int(r);
    begin[r] = (Whole >> r & 1) != 0 ? 0 : static_cast<int>(random() % extent);
    end[r] = (Whole >> r & 1) != 0 ? extent : begin[r] + static_cast<int>(random() % (extent - begin[r] + 1));
    if ((Dropped >> r & 1) != 0) end[r] = begin[r] + 1;
  }
  const auto part = Kokkos::subview(parent, slice<Dropped, Whole, 0>(begin, end), slice<Dropped, Whole, 1>(begin, end),
                                    slice<Dropped, Whole, 2>(begin, end), slice<Dropped, Whole, 3>(begin, end));
  const int count = (end[0] - begin[0]) * (end[1] - begin[1]) * (end[2] - begin[2]) * (end[3] - begin[3]);
  ASSERT_EQ(part.size(), static_cast<std::size_t>(count));
  for (int position = 0; position < count; ++position) {
    int at[4];
    int kept[4] = {};
    for (int r = 0, k = 0, rest = position; r < 4; rest /= end[r] - begin[r], ++r) {
      at[r] = begin[r] + rest % (end[r] - begin[r]);
      if ((Dropped >> r & 1) == 0) kept[k++] = at[r] - begin[r];
    }
    ASSERT_EQ(&part.access(kept[0], kept[1], kept[2], kept[3]), &parent(at[0], at[1], at[2], at[3]));
  }
}

template <class Parent>
void check_random_slices(const Parent& parent, std::mt19937& random) {
  check_random_slice<0b0000, 0b0000>(parent, random);
  check_random_slice<0b0000, 0b0111>(parent, random);
  check_random_slice<0b0001, 0b1100>(parent, random);
  check_random_slice<0b0110, 0b1000>(parent, random);
  check_random_slice<0b0101, 0b1010>(parent, random);
  check_random_slice<0b1100, 0b0000>(parent, random);
  check_random_slice<0b1011, 0b0000>(parent, random);
  check_random_slice<0b1111, 0b0000>(parent, random);
}

TEST(Subview, RandomSlicesReachTheElementsThatLoopsDo) {
  std::mt19937 random(1);
  const auto extent = [&] { return 1 + random() % 6; };
  for (int round = 0; round < 100; ++round) {
    const View<int****, LayoutLeft, Kokkos::HostSpace> left("left", extent(), extent(), extent(), extent());
    const View<int* [2][4][3], LayoutRight, Kokkos::HostSpace> right("right", extent());
    check_random_slices(left, random);
    check_random_slices(right, random);
    check_random_slices(Kokkos::subview(right, ALL, Range(0, 2), Range(1, 4), ALL()), random);
  }
}

SPACE_TEST(Subview, TakenInKernels) {
  const View<int***, Space> cube("cube", 4, 5, 6);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 5), KOKKOS_LAMBDA(int j) {
        const auto plane = Kokkos::subview(cube, Kokkos::make_pair(1, 3), j, Kokkos::ALL);
        const auto line = Kokkos::subview(plane, 1, Kokkos::ALL());
        for (int k = 0; k < line.extent_int(0); ++k) line(k) = 10 * j + k;
      });
  const auto host = test::on_host(cube);
  for (int i = 0; i < 4; ++i) {
    for (int jk = 0; jk < 30; ++jk) ASSERT_EQ(host(i, jk / 6, jk % 6), i == 2 ? 10 * (jk / 6) + jk % 6 : 0);
  }
}

TEST(Subview, KeepsItsParentAlive) {
  View<int**, Kokkos::HostSpace> parent("parent", 3, 4);
  parent(2, 1) = 5;
  const View<int*, LayoutStride, Kokkos::HostSpace> column(parent, ALL, 1);
  parent = {};
  EXPECT_TRUE(column(2) == 5 && column.label() == "parent" && column.use_count() == 1);
}

TEST(Subview, PastTheEndIsAnError) {
  const View<int**> field("field", 4, 5);
  EXPECT_ERROR(Kokkos::subview(field, ALL, Range(2, 9)), "\"field\"", "[2, 9)", "dimension 1", "extent is 5");
  EXPECT_ERROR(Kokkos::subview(field, 4, ALL), "index 4", "dimension 0");
  EXPECT_ERROR(Kokkos::subview(field, Range(3, 2), ALL), "[3, 2)");
  EXPECT_ERROR(Kokkos::subview(field, -1, 0), "index -1");
  EXPECT_EQ(Kokkos::subview(field, Range(4, 4), ALL).size(), 0U);
}
