// for, reduce and scan over the nested ranges.
#include "support/affine.hpp"
#include "support/teams.hpp"

using Kokkos::View;

/// Runs all three patterns over `range`, which is [3, 3 + n). `out` must start as zeros. True if the caller saw the
/// right results.
template <class Range, class Out, class Once>
KOKKOS_FUNCTION bool run_patterns(const Range& range, int n, const Out& out, const Once& once) {
  Kokkos::parallel_for(range, [&](int i) { once([&] { out(i - 3, 0) += i; }); });

  long sum = -1;
  int least = -1;
  Kokkos::parallel_reduce(range, [](int i, long& part) { part += i; }, sum);
  int count = -1;
  Kokkos::parallel_reduce(
      range,
      [](int i, int& low, int& part) {
        low = i < low ? i : low;
        ++part;
      },
      Kokkos::Min<int>(least), count);

  Kokkos::parallel_scan(range, [&](int i, int& running, bool is_final) {
    if (is_final) once([&] { out(i - 3, 1) = running; });
    running += i;
  });
  test::Affine composed;
  Kokkos::parallel_scan(range, [](int i, test::Affine& running, bool) { running += test::Affine::term(i); }, composed);

  return sum == 3 * n + n * (n - 1) / 2 && count == n && least == (n > 0 ? 3 : INT32_MAX) &&
         composed == test::Affine::composed(3, 3 + n);
}

struct Directly {
  template <class Action>
  KOKKOS_FUNCTION void operator()(const Action& action) const {
    action();
  }
};

SPACE_TEST(Nested, AllPatternsAtAllLevels) {
  for (const auto& policy : test::team_shapes<Space>(2)) {
    for (const int n : {0, 1, 75}) {
      const int groups = 2 + policy.team_size();
      const View<int*** [2], Space> out("out", 2, groups, n);
      const View<int, Space> wrong("wrong");
      Kokkos::parallel_for(
          policy, KOKKOS_LAMBDA(const test::Team<Space>& team) {
            const auto part = [&](int group) {
              return Kokkos::subview(out, team.league_rank(), group, Kokkos::ALL, Kokkos::ALL);
            };
            const auto on_one_lane = [&](const auto& action) { Kokkos::single(Kokkos::PerThread(team), action); };
            bool right = run_patterns(Kokkos::TeamThreadRange(team, 3, 3 + n), n, part(0), on_one_lane);
            right &= run_patterns(Kokkos::TeamVectorRange(team, 3, 3 + n), n, part(1), Directly());
            right &= run_patterns(Kokkos::ThreadVectorRange(team, 3, 3 + n), n, part(2 + team.team_rank()), Directly());
            if (!right) Kokkos::atomic_inc(&wrong());
          });
      ASSERT_EQ(test::on_host(wrong)(), 0) << test::describe(policy);
      const auto host = test::on_host(out);
      for (int k = 0; k < 2 * groups * n; ++k) {
        const int i = k % n;
        ASSERT_EQ(host(k / n % 2, k / n / 2, i, 0), i + 3);
        ASSERT_EQ(host(k / n % 2, k / n / 2, i, 1), 3 * i + i * (i - 1) / 2);
      }
    }
  }
}

/// Whether each level's reduction over 75 indices from `first` sees each of them once.
template <class Team, class Loop>
KOKKOS_FUNCTION bool reduces_from(const Team& team, Loop first) {
  const auto is_right = [&](const auto& range) {
    Loop sum = 0;
    Kokkos::parallel_reduce(range, [&](Loop i, Loop& part) { part += (i - first + 1) * (i - first + 1); }, sum);
    return sum == 75 * 76 * 151 / 6;
  };
  const bool by_threads = is_right(Kokkos::TeamThreadRange(team, first, first + 75));
  const bool by_both = is_right(Kokkos::TeamVectorRange(team, first, first + 75));
  return is_right(Kokkos::ThreadVectorRange(team, first, first + 75)) && by_threads && by_both;
}

SPACE_TEST(Nested, ReductionsReachTheEndsOfTheirIndexType) {
  for (const auto& policy : test::team_shapes<Space>(1)) {
    const View<int, Space> wrong("wrong");
    Kokkos::parallel_for(
        policy, KOKKOS_LAMBDA(const test::Team<Space>& team) {
          bool right = true;
          for (const int first : {INT32_MIN, -40, INT32_MAX - 75}) right &= reduces_from(team, first);
          right &= reduces_from(team, UINT32_MAX - 75);
          right &= reduces_from(team, INT64_MAX - 75);
          if (!right) Kokkos::atomic_inc(&wrong());
        });
    EXPECT_EQ(test::on_host(wrong)(), 0) << test::describe(policy);
  }
}

SPACE_TEST(Nested, ThreadsOfUnevenLengthReduceOverTheirLanes) {
  for (const auto& policy : test::team_shapes<Space>(3)) {
    long total = 0;
    Kokkos::parallel_reduce(
        policy,
        KOKKOS_LAMBDA(const test::Team<Space>& team, long& league_sum) {
          long team_sum = 0;
          Kokkos::parallel_reduce(
              Kokkos::TeamThreadRange(team, 40),
              [&](int row, long& thread_sum) {
                long row_sum = 0;
                Kokkos::parallel_reduce(
                    Kokkos::ThreadVectorRange(team, row), [](int k, long& part) { part += k; }, row_sum);
                thread_sum += row_sum;
              },
              team_sum);
          Kokkos::single(Kokkos::PerTeam(team), [&] { league_sum += team_sum; });
        },
        total);
    ASSERT_EQ(total, 3 * (40 * 39 * 38 / 6)) << test::describe(policy);
  }
}

SPACE_TEST(Nested, MultiDimensionalRanges) {
  using Team = test::Team<Space>;
  for (const auto& policy : test::team_shapes<Space>(2)) {
    const View<int[2][5][6][3], Space> hits("hits");
    int wrong = -1;
    Kokkos::parallel_reduce(
        policy,
        KOKKOS_LAMBDA(const Team& team, int& count) {
          const int t = team.league_rank();
          Kokkos::parallel_for(Kokkos::TeamVectorMDRange(team, 5, 6, 3),
                               [&](int i, int j, int k) { hits(t, i, j, k) += 1; });
          team.team_barrier();
          int all = 7;
          Kokkos::parallel_reduce(
              Kokkos::TeamThreadMDRange<Kokkos::Rank<2>, Team>(team, 5, 6),
              [&](int i, int j, int& part) {
                int line = 7;
                Kokkos::parallel_reduce(
                    Kokkos::ThreadVectorMDRange<Kokkos::Rank<2, Kokkos::Iterate::Right>, Team>(team, 3, 2),
                    [&](int k, int twice, int& sum) { sum += hits(t, i, j, k) * (i + twice); }, line);
                part += line;
              },
              all);
          count += all != 6 * (6 * 10 + 3 * 5);
        },
        wrong);
    ASSERT_EQ(wrong, 0) << test::describe(policy);
  }
}
