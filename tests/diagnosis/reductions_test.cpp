// Bodies that do not fit their reduction or their scan, which SPOROS_DIAGNOSE stops at, and unusual ones that do.
#include "diagnosed.hpp"

namespace test {
namespace {

const char* const misfit = "\"fold\" has a body that does not fit its reduction";

template <class T, class Body>
T sum_by(const Body& body, int count = n) {
  T sum = 0;
  Kokkos::parallel_reduce("fold", count, body, sum);
  return sum;
}

template <template <class...> class Reducer, class T, class Body>
T reduce_by(const Body& body) {
  T result = 0;
  Kokkos::parallel_reduce("fold", n, body, Reducer<T>(result));
  return result;
}

TEST(MisfitDeathTest, ABodyReplacesTheRunningValue) {
  EXPECT_STOP(sum_by<double>([](int i, double& sum) { sum = i; }, 3), misfit);
  EXPECT_STOP(sum_by<int>([](int i, int& sum) { sum = i + 2; }), misfit);
  EXPECT_STOP(sum_by<float>([](int i, float& most) { most = Kokkos::max(most, float(i)); }), misfit);
  EXPECT_STOP(sum_by<long>([](int i, long& least) { least = Kokkos::min(least, -long(i)); }), misfit);
  EXPECT_STOP(sum_by<double>([](int, double& product) { product *= 0.5; }), misfit);
  EXPECT_STOP((reduce_by<Kokkos::Max, double>([](int i, double& most) { most = i; })), misfit);
  EXPECT_STOP((reduce_by<Kokkos::Min, double>([](int i, double& least) { least = Kokkos::max(least, 1.0 * i); })),
              misfit);
}

TEST(MisfitDeathTest, AmongSeveralResultsOrInATeam) {
  double sum = 0, most = 0;
  const auto both = [](int i, double& partial, double& largest) {
    partial += i;
    largest = Kokkos::max(largest, 1.0 * i);
  };
  Kokkos::parallel_reduce("fold", n, both, sum, Kokkos::Max<double>(most));
  EXPECT_EQ(sum + most, counted + n - 1);
  EXPECT_STOP(Kokkos::parallel_reduce("fold", n, both, sum, most), misfit);

  const auto nested = [](const GpuTeam& team) {
    double row = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 5), [](int j, double& partial) { partial = j; }, row);
  };
  EXPECT_STOP(Kokkos::parallel_for("fold", Teams(2, 8), nested), misfit);
  const auto by_team = [](const GpuTeam& team, double& partial) {
    Kokkos::single(Kokkos::PerTeam(team), [&] { partial = team.league_rank(); });
  };
  EXPECT_STOP(Kokkos::parallel_reduce("fold", Teams(20, 8), by_team, sum), misfit);
}

TEST(Fit, SumsThatCancelWrapOrRaiseAFlag) {
  EXPECT_EQ(sum_by<double>([](int i, double& sum) { (sum += 1e10 * i) -= 1e10 * i; }), 0);
  EXPECT_NE(sum_by<unsigned>([](int i, unsigned& hash) { hash += 2654435761U * unsigned(i * i); }), 0U);
  EXPECT_GT(sum_by<int>([](int i, int& found) { found = i % 7 == 0 ? 1 : found; }), 0);
  EXPECT_EQ((reduce_by<Kokkos::Max, double>([](int i, double& code) { code = i % 7 == 0 ? 2 : code; })), 2);
}

TEST(Fit, OneIndexAssignsToFetchAValue) {
  EXPECT_EQ(sum_by<double>([](int i, double& value) { value = i == 70 ? 5 : value; }), 5);
  const auto by_row = [](const GpuTeam& team, double& sum) {
    double diagonal = 0;
    const auto fetch = [&](int j, double& value) { value = j == team.league_rank() ? 2 : value; };
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 20), fetch, diagonal);
    Kokkos::single(Kokkos::PerTeam(team), [&] { sum += diagonal; });
  };
  double trace = 0;
  Kokkos::parallel_reduce(Teams(20, 8, 2), by_row, trace);
  EXPECT_EQ(trace, 40);
}

TEST(Fit, OtherReducersAndBodiesWithEffects) {
  EXPECT_EQ((reduce_by<Kokkos::Prod, double>([](int i, double& product) { product *= i == 3 ? 0.0 : 2.0; })), 0);
  EXPECT_EQ((reduce_by<Kokkos::BOr, int>([](int i, int& bits) { bits |= -i; })), -1);
  EXPECT_EQ((reduce_by<Kokkos::BAnd, int>([](int, int& bits) { bits &= 6; })), 6);
  EXPECT_EQ((reduce_by<Kokkos::LAnd, int>([](int i, int& all) { all = all != 0 && i != 5; })), 0);
  const Reals x = counting("x");
  EXPECT_EQ(sum_by<double>([=](int i, double& sum) { sum += ++x(i); }), counted + n);
  EXPECT_EQ(total(x), counted + n);
}

TEST(MisfitDeathTest, AScanWritesBeforeItsFinalCall) {
  const Reals x = counting("x"), out("out", n);
  const auto exclusive = [=](int i, double& running, bool) {
    out(i) = running;
    running += x(i);
  };
  const auto in_place = [=](int i, double& running, bool) { x(i) = running += x(i); };
  EXPECT_STOP(Kokkos::parallel_scan("fold", n, exclusive), "\"fold\" wrote View \"out\" at .*`final` was false");
  EXPECT_STOP(Kokkos::parallel_scan("fold", n, in_place), "\"fold\" wrote View \"x\" at .*`final` was false");
}

TEST(Fit, AScanInPlaceThatAlsoKeepsItsTerms) {
  const Reals x = counting("x"), terms("terms", n);
  Kokkos::parallel_scan(n, [=](int i, double& running, bool is_final) {
    terms(i) = 0;
    terms(i) += x(i) > 0 ? 1 : 0;
    running += terms(i);
    if (is_final) x(i) = 2 * running;
  });
  EXPECT_EQ(total(x), 2 * counted);
}

}  // namespace
}  // namespace test
