// RangePolicy: its traits, its schedules, and its bounds.
#include "support/test.hpp"

using Kokkos::RangePolicy;
using Kokkos::View;

struct Add {};
struct Square {};

using Everything = RangePolicy<Add, Kokkos::LaunchBounds<64>, Kokkos::IndexType<short>, Kokkos::Serial>;
static_assert(std::is_same_v<Everything::work_tag, Add> && std::is_same_v<Everything::index_type, short>);
static_assert(std::is_same_v<RangePolicy<>::index_type, std::int64_t>);
static_assert(std::is_same_v<decltype(RangePolicy(0, 5U)), RangePolicy<>>);
static_assert(std::is_same_v<decltype(RangePolicy(Kokkos::DefaultExecutionSpace(), 0, 5)), RangePolicy<>>);
static_assert(std::is_same_v<decltype(RangePolicy(Kokkos::Serial(), 0, 5))::execution_space, Kokkos::Serial>);

template <class Policy>
void check_each_index_once(int chunk) {
  using Space = typename Policy::execution_space;
  for (const int count : {0, 1, 2, 255, 257, 30000}) {
    const View<int*, Space> hits("hits", count + 2);
    const auto policy = Policy(Space(), 7, 7 + count).set_chunk_size(chunk);
    Kokkos::parallel_for(policy, KOKKOS_LAMBDA(typename Policy::member_type i) { ++hits(i - 6); });
    std::int64_t sum = -1;
    Kokkos::parallel_reduce(
        policy, KOKKOS_LAMBDA(typename Policy::member_type i, std::int64_t& part) { part += i; }, sum);

    std::vector<int> expected(count + 2, 1);
    expected.front() = expected.back() = 0;
    ASSERT_EQ(test::to_vector(hits), expected);
    ASSERT_EQ(sum, 7LL * count + (count - 1LL) * count / 2);
  }
}

SPACE_TEST(Range, VisitsEachIndexOnceUnderEverySchedule) {
  for (const int chunk : {0, 1, 100}) {
    check_each_index_once<RangePolicy<Space>>(chunk);
    check_each_index_once<RangePolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<unsigned short>,
                                      Kokkos::LaunchBounds<96, 2>>>(chunk);
  }
}

template <class Space>
std::int64_t sum_of_ints(std::int64_t begin, std::int64_t end) {
  std::int64_t sum = 0;
  Kokkos::parallel_reduce(
      "summing", RangePolicy<Space>(begin, end), KOKKOS_LAMBDA(int i, std::int64_t& part) { part += i; }, sum);
  return sum;
}

SPACE_TEST(Range, ReachesBelowZeroAndTheEndsOfInt) {
  EXPECT_EQ(sum_of_ints<Space>(-5, 3), -12);
  EXPECT_EQ(sum_of_ints<Space>(INT32_MAX - 2, INT32_MAX), 2LL * INT32_MAX - 3);
  EXPECT_EQ(sum_of_ints<Space>(INT32_MIN, INT32_MIN + 2LL), 2LL * INT32_MIN + 1);
}

SPACE_TEST(Range, CountsPastTwoToThe32) {
  if (test::is_diagnosed()) GTEST_SKIP() << "this takes minutes with SPOROS_DIAGNOSE";
#if !defined(__OPTIMIZE__)
  if (!test::is_real_gpu<Space>) GTEST_SKIP() << "this takes minutes without optimisation, as in the sanitize preset";
#endif
  std::int64_t count = 0;
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, 4294967301), KOKKOS_LAMBDA(std::int64_t, std::int64_t& part) { ++part; }, count);
  EXPECT_EQ(count, 4294967301);
}

SPACE_TEST(Range, ImpossibleBoundsAreErrors) {
  using Narrow = RangePolicy<Space, Kokkos::IndexType<unsigned>>;
  EXPECT_ERROR(sum_of_ints<Space>(5, 3), "\"summing\"", "(5)", "(3)");
  EXPECT_ERROR(sum_of_ints<Space>(0, 1LL << 32), "\"summing\"", "4294967296", "std::int64_t");
  EXPECT_ERROR(sum_of_ints<Space>(INT64_MIN, INT64_MAX), "overflows");
  EXPECT_ERROR(Narrow(-1, 3), "-1", "unsigned 32-bit");
  EXPECT_ERROR(RangePolicy<Space>(0, std::size_t(0) - 1), "18446744073709551615");
  EXPECT_EQ(sum_of_ints<Space>(0, 4), 6);
}

template <class Space>
struct TwoKernels {
  using execution_space = Space;
  View<int*, Space> values{"values", 3};

  KOKKOS_FUNCTION void operator()(int i) const { values(i) = i; }
  KOKKOS_FUNCTION void operator()(Add, int i) const { values(i) += 2; }
  KOKKOS_FUNCTION void operator()(const Square&, const std::size_t& i) const { values(i) *= values(i); }
};

SPACE_TEST(Range, WorkTagsPickTheOperatorAndFunctorsTheSpace) {
  const TwoKernels<Space> functor;
  Kokkos::parallel_for(3, functor);
  Kokkos::parallel_for(std::string("add"), RangePolicy<Space, Add>(0, 3), functor);
  Kokkos::parallel_for("square", RangePolicy<Square, Space>(0, 3), functor);
  EXPECT_EQ(test::to_vector(functor.values), (std::vector<int>{4, 9, 16}));
}

struct Table {
  int entry[10000];
};

SPACE_TEST(Range, TakesAClosureOf40Kilobytes) {
  const View<std::int64_t[2], Space> sums("sums");
  Table table{};
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 10000; ++i) table.entry[i] = i + round;
    Kokkos::parallel_reduce(
        RangePolicy<Space>(0, 10000), KOKKOS_LAMBDA(int i, std::int64_t& part) { part += table.entry[i]; },
        Kokkos::subview(sums, round));
  }
  EXPECT_EQ(test::to_vector(sums), (std::vector<std::int64_t>{49995000, 50005000}));
}

TEST(Range, AHostKernelMayLaunchAnother) {
  using Host = RangePolicy<Kokkos::DefaultHostExecutionSpace>;
  int total = 0;
  Kokkos::parallel_reduce(
      Host(0, 10),
      [](int i, int& outer) {
        int inner = 0;
        Kokkos::parallel_reduce(Host(0, i), [](int, int& part) { ++part; }, inner);
        outer += inner;
      },
      total);
  EXPECT_EQ(total, 45);
}

/// Never defined, so taking its address does not link.
struct Sizes {
  static const int n = 1;
};

SPACE_TEST(Counts, AreTakenByValue) {
  int sum = 0;
  Kokkos::parallel_for(Sizes::n, KOKKOS_LAMBDA(int){});
  Kokkos::parallel_scan(Sizes::n, KOKKOS_LAMBDA(int, int& running, bool) { ++running; }, sum);
  EXPECT_EQ(sum, 1);
  Kokkos::TeamPolicy<Space> teams(Sizes::n, Sizes::n, Sizes::n);
  EXPECT_EQ(teams.set_scratch_size(0, Kokkos::PerTeam(Sizes::n)).team_scratch_size(0), 1U);
  EXPECT_EQ((Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {Sizes::n, Sizes::n}).m_upper[1]), 1);
}
