// The sorts of teams and threads, at every team shape.
#include <Kokkos_NestedSort.hpp>
#include <Kokkos_OffsetView.hpp>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/teams.hpp"

namespace {

namespace KE = Kokkos::Experimental;

struct Descending {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

enum class Call { plain, comparator, by_key, by_key_with_comparator };

/// Rows of many lengths, one after the other. Each value is the position that its key started at.
template <class Space>
struct SortRows {
  Kokkos::View<int*, Space> starts, keys, values;
  Call call;
  bool by_team;

  KOKKOS_FUNCTION void operator()(const test::Team<Space>& team) const {
    if (by_team) return sort<true>(team, team.league_rank());
    if (team.league_rank() != 0) return;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, team.league_size()), [&](int row) { sort<false>(team, row); });
  }

  /// A template, so that the threads' loop holds no barrier of the team: see docs/reference/sycl.md.
  template <bool ByTeam>
  KOKKOS_FUNCTION void sort(const test::Team<Space>& team, int row) const {
    const Kokkos::pair<int, int> range(starts(row), starts(row + 1));
    const auto k = Kokkos::subview(keys, range);
    const auto v = Kokkos::subview(values, range);
    switch (call) {
      case Call::plain:
        return ByTeam ? KE::sort_team(team, k) : KE::sort_thread(team, k);
      case Call::comparator:
        return ByTeam ? KE::sort_team(team, k, Descending()) : KE::sort_thread(team, k, Descending());
      case Call::by_key:
        return ByTeam ? KE::sort_by_key_team(team, k, v) : KE::sort_by_key_thread(team, k, v);
      case Call::by_key_with_comparator:
        return ByTeam ? KE::sort_by_key_team(team, k, v, Descending())
                      : KE::sort_by_key_thread(team, k, v, Descending());
    }
  }
};

template <class Space>
void expect_sorts_rows(bool by_team, Call call) {
  std::vector<int> starts = {0};
  for (const int length : {0, 1, 2, 3, 7, 32, 33, 300}) starts.push_back(starts.back() + length);
  const int rows = static_cast<int>(starts.size()) - 1;
  std::mt19937 random(5);
  std::vector<int> keys(starts.back());
  for (int& key : keys) key = static_cast<int>(random() % 200) - 100;
  std::vector<int> positions(keys.size());
  std::iota(positions.begin(), positions.end(), 0);

  std::vector<int> want = keys;
  for (int row = 0; row < rows; ++row) {
    std::sort(want.begin() + starts[row], want.begin() + starts[row + 1]);
    if (call == Call::plain || call == Call::by_key) continue;
    std::reverse(want.begin() + starts[row], want.begin() + starts[row + 1]);
  }

  for (const auto& shape : test::team_shapes<Space>(rows)) {
    SCOPED_TRACE(test::describe(shape) + ", call " + std::to_string(static_cast<int>(call)));
    const SortRows<Space> kernel{test::to_view<Space>(starts), test::to_view<Space>(keys),
                                 test::to_view<Space>(positions), call, by_team};
    Kokkos::parallel_for(shape, kernel);
    ASSERT_EQ(test::to_vector(kernel.keys), want);
    if (call == Call::plain || call == Call::comparator) continue;
    auto origins = test::to_vector(kernel.values);
    for (std::size_t i = 0; i < keys.size(); ++i) ASSERT_EQ(keys.at(origins[i]), want[i]);
    std::sort(origins.begin(), origins.end());
    ASSERT_EQ(origins, positions);
  }
}

constexpr Call calls[] = {Call::plain, Call::comparator, Call::by_key, Call::by_key_with_comparator};

}  // namespace

SPACE_TEST(NestedSort, TeamsSortRows) {
  for (const Call call : calls) expect_sorts_rows<Space>(true, call);
}

SPACE_TEST(NestedSort, ThreadsSortRows) {
  for (const Call call : calls) expect_sorts_rows<Space>(false, call);
}

SPACE_TEST(NestedSort, NeedsNoBarrierAroundItAndPutsNaNLast) {
  using Scratch = Kokkos::View<float*, typename Space::scratch_memory_space>;
  const int count = 101;
  const float nan = Kokkos::Experimental::quiet_NaN_v<float>;
  for (auto shape : test::team_shapes<Space>(2)) {
    int wrong = -1;
    Kokkos::parallel_reduce(
        shape.set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(count))),
        KOKKOS_LAMBDA(const test::Team<Space>& team, int& errors) {
          const Scratch keys(team.team_scratch(0), count);
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, count),
                               [&](int i) { keys(i * 37 % count) = i == count - 1 ? nan : static_cast<float>(i); });
          KE::sort_team(team, keys);
          for (int i = 0; i < count - 1; ++i) errors += keys(i) != static_cast<float>(i);
          errors += !Kokkos::isnan(keys(count - 1));
        },
        wrong);
    EXPECT_EQ(wrong, 0) << test::describe(shape);
  }
}

TEST(NestedSortDeathTest, RefusesAnOffsetViewThatDoesNotStartAtZero) {
  const KE::OffsetView<int*, Kokkos::Serial> keys("keys", {-1, 1});
  const auto sort = [=](const test::Team<Kokkos::Serial>& team) { KE::sort_team(team, keys); };
  EXPECT_DEATH(Kokkos::parallel_for(Kokkos::TeamPolicy<Kokkos::Serial>(1, 1), sort), "starts at 0");
}
