// parallel_reduce: where its operations come from, and where its results go.
#include <random>

#include "support/teams.hpp"

using Kokkos::HostSpace;
using Kokkos::RangePolicy;
using Kokkos::View;

SPACE_TEST(Reduce, EmptyWorkWritesTheIdentity) {
  int range = 99;
  int box = 99;
  int league = 99;
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, 0), KOKKOS_LAMBDA(int, int& part) { part *= 2; }, Kokkos::Prod<int>(range));
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 4}, {9, 4}), KOKKOS_LAMBDA(int, int, int& part) { ++part; },
      box);
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<Space>(0, Kokkos::AUTO), KOKKOS_LAMBDA(const test::Team<Space>&, int& part) { ++part; },
      league);
  EXPECT_TRUE(range == 1 && box == 0 && league == 0);
}

SPACE_TEST(Reduce, RepeatsBitForBit) {
  std::mt19937 random(1);
  std::vector<float> terms(test::is_real_gpu<Space> ? 5000000 : 50000);
  for (float& term : terms) term = std::uniform_real_distribution<float>(0, 1)(random);
  const auto view = test::to_view<Space>(terms);
  const RangePolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>> policy(0, view.size(), Kokkos::ChunkSize(16));
  float sums[10] = {};
  for (float& sum : sums) Kokkos::parallel_reduce(policy, KOKKOS_LAMBDA(int i, float& part) { part += view(i); }, sum);
  for (const float sum : sums) EXPECT_EQ(sum, sums[0]);
  EXPECT_NEAR(sums[0] / static_cast<float>(terms.size()), 0.5, 0.01);
}

SPACE_TEST(Reduce, IntoViewsOfEverySpace) {
  const RangePolicy<Space> policy(0, 1000);
  const auto add = KOKKOS_LAMBDA(int i, long& part) { part += i; };
  const View<long, Space> own("own");
  const View<long, HostSpace> host("host");
  const View<long, test::PinnedOrHost> pinned("pinned");
  Kokkos::parallel_reduce(policy, add, own);
  Kokkos::parallel_reduce(policy, add, host);
  Kokkos::parallel_reduce(policy, add, pinned);
  EXPECT_TRUE(test::on_host(own)() == 499500 && host() == 499500 && pinned() == 499500);
  EXPECT_ERROR(Kokkos::parallel_reduce("sum", policy, add, View<long, Space>()), "\"sum\"", "allocated");
  if (SPOROS_HAS_GPU && !test::is_gpu<Space>) {
    EXPECT_ERROR(Kokkos::parallel_reduce("sum", policy, add, View<long>("far")), "\"sum\"", "cannot reach");
  }
}

SPACE_TEST(Reduce, SeveralResultsAtOnce) {
  double sum = 0;
  const View<int, Space> most("most");
  Kokkos::MinLoc<int, int>::value_type least{};
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {50, 60}),
      KOKKOS_LAMBDA(int i, int j, double& part, int& high, Kokkos::ValLocScalar<int, int>& low) {
        const int value = (i - 20) * (i - 20) + j;
        part += 0.5;
        high = value > high ? value : high;
        if (value < low.val) low = {value, i};
      },
      sum, Kokkos::Max<int, Space>(most), Kokkos::MinLoc<int, int>(least));
  EXPECT_TRUE(sum == 1500 && test::on_host(most)() == 900 && least.val == 0 && least.loc == 20);
}

/// The mean and the product modulo a prime, through members. Its join has the volatile parameters of older programs.
template <class Space>
struct MeanAndProduct {
  struct value_type {
    double mean;
    long product;
  };
  View<double, Space> seen_by_final{"seen"};

  KOKKOS_FUNCTION void init(value_type& value) const { value = {0, 1}; }
  KOKKOS_FUNCTION void join(volatile value_type& to, const volatile value_type& from) const {
    to.mean = to.mean + from.mean;
    to.product = to.product * from.product % 1009;
  }
  KOKKOS_FUNCTION void final(value_type& value) const { seen_by_final() = value.mean /= 1008; }
  KOKKOS_FUNCTION void operator()(int i, value_type& value) const {
    value = {value.mean + i, value.product * i % 1009};
  }
};

SPACE_TEST(Reduce, TakesInitJoinAndFinalFromTheFunctor) {
  const MeanAndProduct<Space> functor;
  Kokkos::parallel_reduce(RangePolicy<Space>(1, 1009), functor);
  EXPECT_EQ(test::on_host(functor.seen_by_final)(), 504.5);

  typename MeanAndProduct<Space>::value_type result{};
  Kokkos::parallel_reduce(RangePolicy<Space>(1, 1009), functor, result);
  EXPECT_TRUE(result.mean == 504.5 && result.product == 1008);  // Wilson's theorem
}

struct SumsIndices {
  template <class... IsFinal>
  KOKKOS_FUNCTION void operator()(int i, std::int64_t& sum, IsFinal... /*is_final*/) const {
    sum += i;
  }
};

/// Classes of an application that are their own functors, and use the names for other things.
struct SetsUpACutoff : SumsIndices {
  double cutoff = 0;
  void init(double value) { cutoff = value; }
  void init(double value, double skin) { cutoff = value + skin; }
  void final(const std::int64_t& step) { cutoff = static_cast<double>(step); }
};
struct JoinsSets : SumsIndices {
  KOKKOS_FUNCTION static std::int64_t join(std::int64_t set, std::int64_t other) { return Kokkos::min(set, other); }
};
struct NumbersSets : SumsIndices {
  KOKKOS_FUNCTION int init(int set) const { return set; }
  KOKKOS_FUNCTION int join(int set, int other) const { return Kokkos::min(set, other); }
};

template <class Space, class Functor>
void expect_reduce_and_scan_give(std::int64_t expected) {
  std::int64_t reduced = -1;
  std::int64_t scanned = -1;
  Kokkos::parallel_reduce(RangePolicy<Space>(0, 100000), Functor(), reduced);
  Kokkos::parallel_scan(RangePolicy<Space>(0, 100000), Functor(), scanned);
  EXPECT_EQ(reduced, expected);
  EXPECT_EQ(scanned, expected);
}

SPACE_TEST(Reduce, PassesOverMembersThatOnlyShareTheNames) {
  expect_reduce_and_scan_give<Space, SetsUpACutoff>(4999950000);
  expect_reduce_and_scan_give<Space, JoinsSets>(4999950000);
  expect_reduce_and_scan_give<Space, NumbersSets>(4999950000);
}

struct FindsTheGreatest {
  template <class... IsFinal>
  KOKKOS_FUNCTION void operator()(int i, std::int64_t& greatest, IsFinal... /*is_final*/) const {
    greatest = Kokkos::max<std::int64_t>(greatest, i - 200000);
  }
  KOKKOS_FUNCTION void init(std::int64_t& greatest) const { greatest = -999999; }
  KOKKOS_FUNCTION double init(double cutoff) const { return cutoff; }
  template <class To, class From>
  KOKKOS_FUNCTION void join(To&& to, From&& from) const {
    to = Kokkos::max<std::int64_t>(to, from);
  }
};

SPACE_TEST(Reduce, FindsItsMembersAmongOverloadsAndTemplates) {
  expect_reduce_and_scan_give<Space, FindsTheGreatest>(-100001);
}

template <class Space>
struct Histogram {
  using value_type = int[];
  int value_count;

  KOKKOS_FUNCTION void operator()(int i, int counts[]) const { counts[i % value_count] += i; }
  KOKKOS_FUNCTION void operator()(const test::Team<Space>& team, int counts[]) const {
    ++counts[team.league_rank() % value_count];
  }
};

SPACE_TEST(Reduce, RunTimeArraysShortAndLong) {
  for (const int length : {1, 3, 40, 100, 4000}) {
    std::vector<int> expected(length);
    for (int i = 0; i < 9000; ++i) expected[i % length] += i;
    std::vector<int> in_vector(length, -1);
    const View<int*, Space> in_view("counts", length);
    Kokkos::parallel_reduce(RangePolicy<Space>(0, 9000), Histogram<Space>{length}, in_vector.data());
    Kokkos::parallel_reduce(RangePolicy<Space>(0, 9000), Histogram<Space>{length}, in_view);
    ASSERT_TRUE(in_vector == expected && test::to_vector(in_view) == expected) << length;
    // Bounds that do not halve into whole waves.
    Kokkos::parallel_reduce(RangePolicy<Space, Kokkos::LaunchBounds<96>>(0, 9000), Histogram<Space>{length}, in_view);
    ASSERT_EQ(test::to_vector(in_view), expected);
  }

  int counts[3] = {};
  for (const auto& policy : test::team_shapes<Space>(10)) {
    Kokkos::parallel_reduce(policy, Histogram<Space>{3}, counts);
    ASSERT_TRUE(counts[0] == 4 * policy.team_size() && counts[2] == 3 * policy.team_size()) << test::describe(policy);
  }
  const RangePolicy<Space> few(0, 9);
  EXPECT_ERROR(Kokkos::parallel_reduce("bins", few, Histogram<Space>{4}, counts), "\"bins\"", "4", "3");
  EXPECT_ERROR(Kokkos::parallel_reduce(few, Histogram<Space>{4}, View<int*, HostSpace>("short", 2)), "\"short\"",
               "has 2");
}

struct Parity {};

/// Only the members that take the tag and write the array belong to the reduction.
struct CountsOddAndEven {
  using value_type = int[];
  int value_count = 2;

  KOKKOS_FUNCTION void operator()(Parity /*tag*/, int i, int counts[]) const { ++counts[i % 2]; }
  KOKKOS_FUNCTION int init(Parity /*tag*/, const int counts[]) const { return counts[0]; }
  KOKKOS_FUNCTION bool join(Parity /*tag*/, const int some[], const int others[]) const { return some[0] == others[0]; }
  KOKKOS_FUNCTION void final(Parity /*tag*/, int counts[]) const { counts[0] = -counts[0]; }
};

SPACE_TEST(Reduce, PassesOverUnrelatedMembersWithATagAndAnArray) {
  int counts[2] = {};
  Kokkos::parallel_reduce(RangePolicy<Space, Parity>(0, 100001), CountsOddAndEven(), counts);
  EXPECT_EQ(counts[0], -50001);
  EXPECT_EQ(counts[1], 50000);
}

/// A reducer of one's own, over a value of 2 KiB.
struct Maxima {
  using reducer = Maxima;
  using value_type = Kokkos::Array<double, 256>;
  using result_view_type = View<value_type, HostSpace, Kokkos::MemoryUnmanaged>;
  value_type* result;

  KOKKOS_FUNCTION void init(value_type& value) const {
    for (double& each : value) each = -1;
  }
  KOKKOS_FUNCTION void join(value_type& to, const value_type& from) const {
    for (int k = 0; k < 256; ++k) to[k] = Kokkos::max(to[k], from[k]);
  }
  KOKKOS_FUNCTION value_type& reference() const { return *result; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result); }
};

SPACE_TEST(Reduce, ACustomReducerOfALargeValue) {
  Maxima::value_type maxima{};
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, 5000),
      KOKKOS_LAMBDA(int i, Maxima::value_type& value) { value[i % 250] = Kokkos::max(value[i % 250], double(i)); },
      Maxima{&maxima});
  for (int k = 0; k < 256; ++k) ASSERT_EQ(maxima[k], k < 250 ? 4750 + k : -1);
}

struct CountsJoins {
  template <class Handle>
  KOKKOS_FUNCTION void operator()(const Handle& /*handle*/, int& /*joins*/) const {}
  KOKKOS_FUNCTION void join(int& to, const int& from) const { to += from + 1; }
};

SPACE_TEST(Reduce, NoWorkMeansNoJoins) {
  int joins = -1;
  Kokkos::parallel_reduce(RangePolicy<Space>(0, 0), CountsJoins(), joins);
  EXPECT_EQ(joins, 0);
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<Space>(0, Kokkos::AUTO), CountsJoins(), joins);
  EXPECT_EQ(joins, 0);
}
