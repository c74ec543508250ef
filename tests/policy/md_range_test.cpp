// MDRangePolicy, against plain loops.
#include <random>

#include "support/test.hpp"

using Kokkos::Iterate;
using Kokkos::MDRangePolicy;
using Kokkos::Rank;
using Kokkos::View;

static_assert(std::is_same_v<decltype(MDRangePolicy({0, 0}, {4, 5})), MDRangePolicy<Rank<2>>>);
struct GivesTheDefaultSpace {
  operator Kokkos::DefaultExecutionSpace() const { return {}; }
};
static_assert(std::is_same_v<decltype(MDRangePolicy(GivesTheDefaultSpace(), {0, 0}, {4, 5})), MDRangePolicy<Rank<2>>>);
static_assert(decltype(MDRangePolicy(Kokkos::Serial(), {0, 0, 0}, {4, 5, 6}, {2, 2, 2}))::rank == 3);

struct Sum {};

/// Numbers the points of a box that is one larger on every side, so that a stray visit lands somewhere.
template <class Space, int N>
struct Visitor {
  Kokkos::Array<std::int64_t, N> lower;
  Kokkos::Array<std::int64_t, N> upper;
  View<int*, Space> hits;

  KOKKOS_FUNCTION std::int64_t number(const std::int64_t* point) const {
    std::int64_t result = 0;
    for (int r = 0; r < N; ++r) result = result * (upper[r] - lower[r] + 2) + point[r] - lower[r] + 1;
    return result;
  }

  template <class... I>
  KOKKOS_FUNCTION void operator()(I... indices) const {
    const std::int64_t point[] = {indices...};
    Kokkos::atomic_inc(&hits(number(point)));
  }

  template <class... Args>
  KOKKOS_FUNCTION void operator()(Sum, Args&&... args) const {
    const std::int64_t point[] = {args...};
    last(args...) += number(point);
  }

  template <class First, class... Rest>
  KOKKOS_FUNCTION static std::int64_t& last([[maybe_unused]] First& first, Rest&... rest) {
    if constexpr (sizeof...(Rest) == 0) {
      return first;
    } else {
      return last(rest...);
    }
  }
};

template <class Space, class Pattern>
void check_random_boxes() {
  constexpr int n = Pattern::rank;
  std::mt19937 random(n);
  for (int round = 0; round < 12; ++round) {
    Visitor<Space, n> visitor{};
    Kokkos::Array<std::int64_t, n> tile{};
    std::int64_t padded = 1;
    const int long_side = static_cast<int>(random() % n);
    for (int r = 0; r < n; ++r) {
      const unsigned most = r == long_side ? (n < 5 ? 700 : 40) : (n < 4 ? 14 : 3);
      visitor.lower[r] = static_cast<std::int64_t>(random() % 9) - 4;
      visitor.upper[r] =
          visitor.lower[r] + (round == 0 && r == long_side ? 0 : 1 + static_cast<std::int64_t>(random() % most));
      if (round % 2 == 1) tile[r] = static_cast<std::int64_t>(random() % 12);
      padded *= visitor.upper[r] - visitor.lower[r] + 2;
    }
    visitor.hits = View<int*, Space>("hits", padded);

    std::vector<int> expected(padded);
    std::int64_t expected_sum = 0;
    for (std::int64_t k = 0; k < padded; ++k) {
      bool inside = true;
      for (std::int64_t r = n - 1, rest = k; r >= 0; --r) {
        const std::int64_t side = visitor.upper[r] - visitor.lower[r] + 2;
        inside &= rest % side != 0 && rest % side != side - 1;
        rest /= side;
      }
      expected[k] = inside ? 1 : 0;
      expected_sum += inside ? k : 0;
    }

    std::int64_t sum = -1;
    Kokkos::parallel_for(MDRangePolicy<Space, Pattern>(visitor.lower, visitor.upper, tile), visitor);
    Kokkos::parallel_reduce(MDRangePolicy<Space, Pattern, Sum>(visitor.lower, visitor.upper, tile), visitor, sum);
    ASSERT_TRUE(test::to_vector(visitor.hits) == expected) << "rank " << n << ", round " << round;
    ASSERT_EQ(sum, expected_sum);
  }
}

SPACE_TEST(MDRange, RandomBoxesAndTilesVisitEachPointOnce) {
  check_random_boxes<Space, Rank<2>>();
  check_random_boxes<Space, Rank<3, Iterate::Left, Iterate::Left>>();
  check_random_boxes<Space, Rank<3, Iterate::Right, Iterate::Right>>();
  check_random_boxes<Space, Rank<4, Iterate::Left, Iterate::Right>>();
  check_random_boxes<Space, Rank<5, Iterate::Right, Iterate::Left>>();
  check_random_boxes<Space, Rank<6>>();
}

SPACE_TEST(MDRange, OneLongAxis) {
  const View<int****, Space> hits("hits", 2, 2, 2, 300000);
  const MDRangePolicy<Space, Rank<4>> all({0, 0, 0, 0}, {2, 2U, 2L, hits.extent(3)});
  Kokkos::parallel_for(all, KOKKOS_LAMBDA(int a, int b, int c, int d) { ++hits(a, b, c, d); });
  int once = 0;
  Kokkos::parallel_reduce(
      all, KOKKOS_LAMBDA(int a, int b, int c, int d, int& sum) { sum += hits(a, b, c, d) == 1; }, once);
  EXPECT_EQ(once, 2400000);

  std::int64_t volume = 1;
  for (int r = 0; r < 4; ++r) volume *= all.tile_size_recommended()[r];
  EXPECT_TRUE(volume >= 1 && volume <= all.max_total_tile_size());
}

TEST(MDRange, SerialFollowsBothOrders) {
  std::string visits;
  const auto note = [&](int i, int j) { visits += std::to_string(i) + std::to_string(j) + " "; };
  Kokkos::parallel_for(MDRangePolicy<Kokkos::Serial, Rank<2, Iterate::Right, Iterate::Left>>({0, 0}, {3, 3}, {2, 2}),
                       note);
  EXPECT_EQ(visits, "00 10 01 11 02 12 20 21 22 ");
}

SPACE_TEST(MDRange, ImpossibleBoundsAreErrors) {
  using Plane = MDRangePolicy<Space, Rank<2>>;
  const auto nothing = KOKKOS_LAMBDA(std::int64_t, std::int64_t){};
  EXPECT_ERROR(Kokkos::parallel_for("sweep", Plane({0, 5}, {4, 2}), nothing), "\"sweep\"", "(0, 5)", "(4, 2)");
  EXPECT_ERROR(Kokkos::parallel_for("sweep", Plane({0, 0}, {1LL << 40, 1LL << 40}), nothing), "overflows");
}

SPACE_TEST(MDRange, NegativeTilesAreIgnored) {
  int points = 0;
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {20, 20}, {-8, -8}),
      KOKKOS_LAMBDA(int, int, int& count) { ++count; }, points);
  EXPECT_EQ(points, 400);
}

SPACE_TEST(MDRange, BoundsOfZerosAreNotTakenForANullStream) {
  const Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>> named({0, 0}, {5, 6}, {2, 3});
  const Kokkos::MDRangePolicy deduced({0, 0}, {5, 6}, {2, 3});
  EXPECT_TRUE(named.m_upper[1] == 6 && named.m_tile[1] == 3 && deduced.m_upper[1] == 6 && deduced.m_tile[1] == 3);
}
