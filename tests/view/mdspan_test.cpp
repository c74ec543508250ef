// mdspan's mappings and slices against plain index arithmetic, and its conversions to and from View.
#include <numeric>
#include <tuple>

#include "support/test.hpp"

namespace {

using Kokkos::dextents;
using Kokkos::extents;
using Kokkos::full_extent;
using Kokkos::layout_left;
using Kokkos::layout_right;
using Kokkos::layout_stride;
using Kokkos::mdspan;
using Kokkos::strided_slice;
using Kokkos::submdspan;
using Kokkos::Experimental::layout_left_padded;
using Kokkos::Experimental::layout_right_padded;
constexpr std::size_t dyn = Kokkos::dynamic_extent;
template <int N>
using Fixed = std::integral_constant<int, N>;
using Range = std::pair<int, int>;
using All = Kokkos::full_extent_t;
using Skip = strided_slice<int, int, int>;

static_assert(extents<int, 2, dyn, 4, dyn>(3, 5) == dextents<long, 4>(2, 3, 4, 5));
static_assert(extents<int, 2, dyn>(std::array<int, 2>{2, 7}).extent(1) == 7 &&
              extents<int, 2>() != extents<int, 2, 1>());
static_assert(!std::is_constructible_v<extents<int, 2>, extents<int, 3>>);
static_assert(!std::is_constructible_v<dextents<int, 1>, dextents<int, 2>>);
static_assert(std::is_trivially_copyable_v<mdspan<int, dextents<int, 2>, layout_stride>>);
static_assert(std::is_convertible_v<mdspan<int, extents<int, 2>>, mdspan<const int, dextents<long, 1>, layout_left>>);
static_assert(!std::is_constructible_v<mdspan<int, dextents<int, 1>>, mdspan<const int, dextents<int, 1>>>);
static_assert(!std::is_constructible_v<mdspan<int, dextents<int, 2>>, mdspan<int, dextents<int, 2>, layout_left>>);
static_assert(layout_left_padded<4>::mapping<extents<int, 8, 3>>::is_always_exhaustive());
static_assert(!layout_left_padded<4>::mapping<extents<int, 7, 3>>::is_always_exhaustive());

template <class Layout, class... Slices>
using Part = decltype(submdspan(mdspan<int, extents<int, 4, 5, dyn>, Layout>(), Slices()...));
template <class Expected, class Layout, class... Slices>
constexpr bool gives = std::is_same_v<typename Part<Layout, Slices...>::layout_type, Expected>;

static_assert(gives<layout_left, layout_left, All, Range, int> && gives<layout_right, layout_right, int, Range, All>);
static_assert(gives<layout_left, layout_left, int, int, int> &&
              gives<layout_left, layout_left_padded<8>, Range, int, int>);
static_assert(gives<layout_left_padded<4>, layout_left, Range, All, Range>);
static_assert(gives<layout_left_padded<20>, layout_left, All, int, All>);
static_assert(gives<layout_left_padded<8>, layout_left_padded<8>, All, All, All>);
static_assert(gives<layout_right_padded<dyn>, layout_right, All, int, Range>);
static_assert(gives<layout_stride, layout_left, All, Range, All> && gives<layout_stride, layout_left, int, All, All>);
static_assert(gives<layout_stride, layout_right, int, int, Skip>);
static_assert(std::is_same_v<Part<layout_left, std::pair<Fixed<1>, Fixed<3>>, strided_slice<int, Fixed<5>, Fixed<2>>,
                                  All>::extents_type,
                             extents<int, 2, 3, dyn>>);

constexpr int digits[] = {0, 1, 2, 3, 4, 5};
static_assert(submdspan(mdspan(&digits[0], 2, 3), full_extent, 1)[1] == 4);

using Box = extents<int, 4, dyn, 6>;

template <class Map>
void expect_strides(const Map& map, int s0, int s1, int s2) {
  EXPECT_EQ(map.strides(), (std::array<int, 3>{s0, s1, s2}));
  EXPECT_EQ(map(1, 2, 3), s0 + 2 * s1 + 3 * s2);
  const int span = 1 + 3 * s0 + 4 * s1 + 5 * s2;
  EXPECT_EQ(map.required_span_size(), span);
  EXPECT_EQ(map.is_exhaustive(), span == 120);
  const layout_stride::mapping<dextents<long, 3>> any = map;
  EXPECT_TRUE(any == map && !(Map(any) != map));
}

/// The indices that a slice stands for.
std::vector<int> indices(Skip slice, int /*extent*/) {
  std::vector<int> all;
  for (int i = 0; i < slice.extent; i += slice.stride) all.push_back(slice.offset + i);
  return all;
}
std::vector<int> indices(int i, int extent) { return indices(Skip{i, 1, 1}, extent); }
std::vector<int> indices(Range range, int extent) {
  return indices(Skip{range.first, range.second - range.first, 1}, extent);
}
std::vector<int> indices(All, int extent) { return indices(Skip{0, extent, 1}, extent); }

/// Every element, with the last index fastest.
template <class Span>
std::vector<int> elements(const Span& span) {
  std::vector<int> all(span.size());
  for (std::size_t n = 0; n < all.size(); ++n) {
    std::array<std::size_t, Span::rank()> at = {};
    for (std::size_t r = Span::rank(), rest = n; r-- > 0; rest /= span.extent(r)) at[r] = rest % span.extent(r);
    all[n] = span[at];
  }
  return all;
}

template <class Span, class A, class B, class C>
bool slices_right(const Span& whole, A a, B b, C c) {
  std::vector<int> expected;
  for (const int i : indices(a, 4)) {
    for (const int j : indices(b, 5)) {
      for (const int k : indices(c, 6)) expected.push_back(whole(i, j, k));
    }
  }
  return elements(submdspan(whole, a, b, c)) == expected;
}

template <class Map>
void expect_slices(const Map& map) {
  std::vector<int> values(map.required_span_size());
  std::iota(values.begin(), values.end(), 0);
  const mdspan whole(values.data(), map);
  EXPECT_TRUE(slices_right(whole, All(), All(), All()));
  EXPECT_TRUE(slices_right(whole, 3, 2, 1));
  EXPECT_TRUE(slices_right(whole, Range(1, 3), All(), Range(2, 5)));
  EXPECT_TRUE(slices_right(whole, Range(4, 4), All(), Range(2, 5)));
  EXPECT_TRUE(slices_right(whole, All(), Range(1, 4), All()));
  EXPECT_TRUE(slices_right(whole, Range(1, 3), 2, Range(1, 6)));
  EXPECT_TRUE(slices_right(whole, 1, Skip{1, 4, 3}, Skip{0, 6, 2}));
}

/// A program's own layout: one dimension, last element first.
struct Backwards {
  template <class Sizes>
  struct mapping {
    using extents_type = Sizes;
    using layout_type = Backwards;

    KOKKOS_FUNCTION const Sizes& extents() const { return sizes; }
    KOKKOS_FUNCTION int operator()(int i) const { return sizes.extent(0) - 1 - i; }
    KOKKOS_FUNCTION friend auto submdspan_mapping(const mapping& map, Range range) {
      const mapping part = {Kokkos::submdspan_extents(map.sizes, range)};
      return Kokkos::submdspan_mapping_result<mapping>{part, static_cast<std::size_t>(map(range.second - 1))};
    }

    Sizes sizes;
  };
};

}  // namespace

TEST(Mdspan, TakesAProgramsOwnLayout) {
  int values[] = {0, 1, 2, 3, 4};
  const mdspan backwards(values, Backwards::mapping<dextents<int, 1>>{dextents<int, 1>(5)});
  EXPECT_EQ(elements(submdspan(backwards, Range(1, 3))), (std::vector<int>{3, 2}));
#if !defined(__NVCC__)  // which keeps std::get from functions that a kernel may call
  EXPECT_EQ(elements(submdspan(mdspan(values), std::tuple(1, 3))), (std::vector<int>{1, 2}));
#endif
}

TEST(Mdspan, ConvertsViewsOfRankZeroAndWithStrides) {
  int values[] = {0, 1, 2, 3, 4, 5};
  const Kokkos::View<const int, Kokkos::HostSpace> one{mdspan(&values[4])};
  EXPECT_EQ(one.to_mdspan()(), 4);
  const Kokkos::View<int*, Kokkos::LayoutStride, Kokkos::HostSpace> odd(submdspan(mdspan(values), Skip{1, 5, 2}));
  EXPECT_EQ(elements(odd.to_mdspan()), (std::vector<int>{1, 3, 5}));
}

TEST(Mdspan, LayoutsHaveTheirStrides) {
  const Box box(5);
  expect_strides(layout_left::mapping<Box>(box), 1, 4, 20);
  expect_strides(layout_right::mapping<Box>(box), 30, 6, 1);
  expect_strides(layout_left_padded<3>::mapping<Box>(box), 1, 6, 30);
  expect_strides(layout_right_padded<>::mapping<Box>(box, 4), 40, 8, 1);
  expect_strides(layout_right_padded<>::mapping<Box>(box), 30, 6, 1);
  expect_strides(layout_stride::mapping<Box>(box, std::array<int, 3>{5, 1, 40}), 5, 1, 40);
  EXPECT_EQ(layout_left::mapping<Box>(Box(0)).required_span_size(), 0);
  EXPECT_EQ(layout_left::mapping<extents<int>>().required_span_size(), 1);
}

TEST(Mdspan, SlicesReachTheSameElements) {
  const Box box(5);
  expect_slices(layout_left::mapping<Box>(box));
  expect_slices(layout_right::mapping<Box>(box));
  expect_slices(layout_left_padded<3>::mapping<Box>(box));
  expect_slices(layout_right_padded<>::mapping<Box>(box, 4));
  expect_slices(layout_stride::mapping<Box>(box, std::array<int, 3>{5, 1, 40}));
}

TEST(Mdspan, DeducesItsType) {
  int values[6] = {0, 1, 2, 3, 4, 5};
  EXPECT_EQ(mdspan(values).static_extent(0), 6U);
  EXPECT_EQ(mdspan(&values[2])(), 2);
  EXPECT_EQ(mdspan(values, Fixed<2>(), 3).rank_dynamic(), 1U);
  EXPECT_EQ((mdspan(values, std::array<int, 2>{2, 3})(1, 0)), 3);
  EXPECT_EQ(mdspan(values, extents<int, 6>()).rank_dynamic(), 0U);
  EXPECT_EQ(mdspan(values, extents(3, 2))(1, 0), 2);
}

TEST(Mdspan, NamesWhatDoesNotFit) {
  int values[12] = {};
  const mdspan grid(values, 3, 4);
  EXPECT_ERROR((extents<int, 3, 5>(grid.extents())), "static", "4 against 5");
  EXPECT_ERROR((dextents<int, 1>(-2)), "negative", "-2");
  EXPECT_ERROR((dextents<short, 1>(70000)), "index type", "70000");
  EXPECT_ERROR(submdspan(grid, 3, 0), "past its extent", "4 against 3");
  EXPECT_ERROR(submdspan(grid, Range(2, 1), 0), "before it starts");
  EXPECT_ERROR(submdspan(grid, -1, 0), "below zero");
  EXPECT_ERROR(submdspan(grid, Skip{0, 2, 0}, 0), "positive stride");
  const auto columns = submdspan(grid, full_extent, Range(0, 2));
  EXPECT_ERROR((mdspan<int, dextents<int, 2>>(columns)), "stride", "4 against 2");
  EXPECT_ERROR((Kokkos::View<int[3][2], Kokkos::LayoutRight, Kokkos::HostSpace>(columns)), "static", "4 against 2");
}

SPACE_TEST(Mdspan, SharesElementsWithAViewInKernels) {
  using Grid = Kokkos::View<int**, Kokkos::LayoutLeft, Space>;
  const Grid grid("grid", 5, 4);
  const auto inner = Kokkos::subview(grid, Range(1, 4), Kokkos::ALL).to_mdspan();
  static_assert(std::is_same_v<decltype(inner), const mdspan<int, dextents<std::size_t, 2>, layout_left_padded<>>>);
  static_assert(!std::is_convertible_v<Grid, mdspan<int, dextents<std::size_t, 2>>>);
  const Kokkos::View<int[1], Space> sum("sum");
  const Kokkos::View<int[1], Space, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic_sum = sum;

  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 4), KOKKOS_LAMBDA(int j) {
        const Kokkos::View<int*, Space> column(submdspan(inner, Kokkos::pair<int, int>(1, 3), j));
        column(0) = j + 1;
        const mdspan<int, dextents<std::size_t, 2>, layout_left> whole = grid;
        submdspan(whole, strided_slice{0, 5, 4}, full_extent)[std::array<int, 2>{1, j}] = 10 * j;
        atomic_sum.to_mdspan()(0) += j;
      });

  const auto host = test::on_host(grid);
  EXPECT_EQ(elements(host.to_mdspan()),
            (std::vector<int>{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0, 0, 10, 20, 30}));
  EXPECT_EQ(test::to_vector(sum), std::vector<int>{6});
  const Grid back(inner);
  EXPECT_EQ(back.stride(1), 5U);
  EXPECT_EQ(back.data(), grid.data() + 1);
  EXPECT_EQ(back.use_count(), 0);
}
