// deep_copy between all layouts and spaces, against plain loops.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "support/test.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutStride;
using Kokkos::View;

/// Dimensions in a random order of speed, with gaps at random.
static LayoutStride random_layout(const int (&extents)[5], std::mt19937& random) {
  int order[] = {0, 1, 2, 3, 4};
  if (random() % 3 != 0) std::shuffle(order, order + 5, random);
  const bool has_gaps = random() % 2 == 0;
  LayoutStride layout;
  std::size_t stride = has_gaps ? 1 + random() % 2 : 1;
  for (const int r : order) {
    layout.dimension[r] = extents[r];
    layout.stride[r] = stride;
    stride *= extents[r] + (has_gaps ? random() % 2 : 0);
  }
  return layout;
}

template <class Visit>
void for_each_offset(const LayoutStride& a, const LayoutStride& b, const Visit& visit) {
  const std::size_t size = std::accumulate(a.dimension, a.dimension + 5, std::size_t(1), std::multiplies<>());
  for (std::size_t position = 0; position < size; ++position) {
    std::size_t in_a = 0;
    std::size_t in_b = 0;
    for (std::size_t r = 0, rest = position; r < 5; rest /= a.dimension[r++]) {
      in_a += rest % a.dimension[r] * a.stride[r];
      in_b += rest % a.dimension[r] * b.stride[r];
    }
    visit(in_a, in_b);
  }
}

/// Compares whole spans, so that a write into a gap shows too.
template <class To, class ToSpace, class From, class FromSpace>
void check_random_copies(unsigned seed) {
  using Target = View<To*****, LayoutStride, ToSpace>;
  using Source = View<const From*****, LayoutStride, FromSpace>;
  std::mt19937 random(seed);
  for (int round = 0; round < 40; ++round) {
    int extents[5];
    for (int& extent : extents) extent = 1 + static_cast<int>(random() % 3);
    for (int k = 0; k < 2; ++k) extents[random() % 5] = static_cast<int>(random() % (round % 4 == 0 ? 70 : 7));
    const LayoutStride to_layout = random_layout(extents, random);
    const LayoutStride from_layout = random_layout(extents, random);

    std::vector<To> expected(Target::required_allocation_size(to_layout) / sizeof(To), To(-1));
    std::vector<From> values(Source::required_allocation_size(from_layout) / sizeof(From));
    for (From& value : values) value = From(static_cast<int>(random() % 100));
    const auto to = test::to_view<ToSpace>(expected);
    const auto from = test::to_view<FromSpace>(values);

    Kokkos::deep_copy(Target(to.data(), to_layout), Source(from.data(), from_layout));
    for_each_offset(to_layout, from_layout, [&](std::size_t i, std::size_t j) { expected[i] = To(values[j]); });
    ASSERT_TRUE(test::to_vector(to) == expected) << "copy, round " << round;

    Kokkos::deep_copy(Target(to.data(), to_layout), To(round % 2));
    for_each_offset(to_layout, to_layout, [&](std::size_t i, std::size_t) { expected[i] = To(round % 2); });
    ASSERT_TRUE(test::to_vector(to) == expected) << "fill, round " << round;
  }
}

struct Triple {
  short parts[3];
  Triple() = default;
  explicit Triple(int value) : parts{short(value), short(2 * value), short(3 * value)} {}
  bool operator==(const Triple& other) const { return std::equal(parts, parts + 3, other.parts); }
};

SPACE_TEST(DeepCopy, RandomLayoutsWithinASpace) {
  check_random_copies<double, Space, double, Space>(1);
  check_random_copies<Triple, Space, Triple, Space>(2);
  check_random_copies<double, Space, int, Space>(3);
}

SPACE_TEST(DeepCopy, RandomLayoutsToAndFromTheHost) {
  check_random_copies<double, HostSpace, double, Space>(4);
  check_random_copies<double, Space, double, HostSpace>(5);
  check_random_copies<double, HostSpace, int, Space>(6);
  check_random_copies<double, Space, int, HostSpace>(7);
}

SPACE_TEST(DeepCopy, APartOfAGridComesToTheHostInAnotherLayout) {
  const View<int**, Kokkos::LayoutLeft, Space> grid("grid", 6, 8);
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {6, 8}),
      KOKKOS_LAMBDA(int i, int j) { grid(i, j) = 10 * i + j; });
  const View<int**, Kokkos::LayoutRight, HostSpace> part("part", 2, 3);
  const Space space;
  Kokkos::deep_copy(space, part, Kokkos::subview(grid, Kokkos::make_pair(1, 3), Kokkos::make_pair(4, 7)));
  space.fence();
  EXPECT_EQ(std::vector<int>(part.data(), part.data() + 6), (std::vector<int>{14, 15, 16, 24, 25, 26}));

  Kokkos::deep_copy(Kokkos::subview(grid, 0, Kokkos::ALL), Kokkos::subview(grid, 5, Kokkos::ALL));
  int corner = 0;
  Kokkos::deep_copy(corner, Kokkos::subview(grid, 0, 7));
  EXPECT_EQ(corner, 57);
}

SPACE_TEST(DeepCopy, NegativeZeroIsNotFilledAsZero) {
  const View<double*, Space> view("view", 3);
  Kokkos::deep_copy(view, -0.0);
  EXPECT_TRUE(std::signbit(test::to_vector(view)[2]));
}

TEST(DeepCopy, ViewsThatGoToRawMemoryOwnNothing) {
  using Row = View<int*, HostSpace>;
  const Row rows[2] = {Row("first", 3), Row("second", 5)};
  auto* const raw = static_cast<Row*>(Kokkos::kokkos_malloc<HostSpace>(3 * sizeof(Row)));
  std::memset(static_cast<void*>(raw), 0xff, 3 * sizeof(Row));
  Kokkos::deep_copy(View<Row*, HostSpace>(raw + 1, 2), View<const Row*, HostSpace>(rows, 2));
  EXPECT_EQ(raw[2].data(), rows[1].data());
  EXPECT_EQ(rows[1].use_count(), 1);
  Kokkos::kokkos_free<HostSpace>(raw);

  Row objects[2];
  Kokkos::deep_copy(View<Row*, HostSpace>(objects, 2), View<const Row*, HostSpace>(rows, 2));
  EXPECT_EQ(rows[1].use_count(), 2);
}

TEST(DeepCopy, ViewsCanBeAssignedToElementsThatWereNotInitialised) {
  using Row = View<int*, HostSpace>;
  const Row row("row", 3);
  Kokkos::deep_copy(View<unsigned char*, HostSpace>("leaves ones behind", 4 * sizeof(Row)), 0xff);
  const View<Row*, HostSpace> rows(Kokkos::view_alloc(Kokkos::WithoutInitializing, "rows"), 4);
  Kokkos::deep_copy(Kokkos::subview(rows, Kokkos::make_pair(3, 4)), View<const Row*, HostSpace>(&row, 1));
  EXPECT_EQ(rows(3).data(), row.data());
  rows(3).~Row();
  EXPECT_EQ(row.use_count(), 1);
}

SPACE_TEST(DeepCopy, ItsHostSourceMayBeFreedAtOnce) {
  const Space space;
  const View<int*, Space> target("target", 100000);
  {
    const View<int*, HostSpace> source("source", 100000);
    Kokkos::deep_copy(source, 3);
    Kokkos::deep_copy(space, target, source);
  }
  const View<int*, HostSpace> reuses_the_memory("next", 100000);
  EXPECT_EQ(test::to_vector(target), std::vector<int>(100000, 3));
}

SPACE_TEST(DeepCopy, MismatchesAreErrorsThatChangeNothing) {
  const View<int**, Space> target("target", 4, 5);
  const View<int**, Space> source("source", 5, 4);
  EXPECT_ERROR(Kokkos::deep_copy(target, source), "\"target\"", "(4, 5)", "\"source\"", "(5, 4)");
  EXPECT_ERROR(Kokkos::deep_copy(Space(), target, View<int**, Space>()), "\"target\"", "(0, 0)");
  EXPECT_ERROR(Kokkos::deep_copy(View<int, Space>(), View<int, Space>("one")), "target", "no memory");

  const auto line = test::to_view<Space>(std::vector<int>{1, 2, 3});
  EXPECT_ERROR(Kokkos::deep_copy(Kokkos::subview(line, std::pair(0, 2)), Kokkos::subview(line, std::pair(1, 3))),
               "overlap");
  Kokkos::deep_copy(line, line);
  EXPECT_EQ(test::to_vector(line), (std::vector<int>{1, 2, 3}));
}
