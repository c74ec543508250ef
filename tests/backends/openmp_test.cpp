// Kokkos::OpenMP inside a program's own parallel regions, and with fewer threads than it asks for. tests.cmake runs
// these again under OMP_THREAD_LIMIT and OMP_DYNAMIC.
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>

#include "support/test.hpp"

#if defined(KOKKOS_ENABLE_OPENMP) && !SPOROS_GPU_COMPILER
namespace {

using Kokkos::OpenMP;
using Kokkos::Experimental::UniqueToken;
using Kokkos::Experimental::UniqueTokenScope;
using Range = Kokkos::RangePolicy<OpenMP>;
using Teams = Kokkos::TeamPolicy<OpenMP>;

/// Calls `action()` on all threads of a region at once, first with nesting off and then with nesting on.
template <class Action>
void on_all_threads_of_a_region(const Action& action) {
  const int levels_before = omp_get_max_active_levels();
  for (const int levels : {1, 2}) {
    omp_set_max_active_levels(levels);
#pragma omp parallel num_threads(3)
    action();
  }
  omp_set_max_active_levels(levels_before);
}

/// Counts the teams whose threads all meet, and have different thread numbers that are in range.
struct CountWholeTeams {
  int concurrency;

  void operator()(const Teams::member_type& team, int& teams) const {
    const int thread = OpenMP::impl_hardware_thread_id();
    std::uint64_t threads = thread < concurrency ? 1ULL << thread % 64 : 0;
    team.team_reduce(Kokkos::BOr<std::uint64_t>(threads));
    if (team.team_rank() == 0 && Kokkos::popcount(threads) == std::min(team.team_size(), 64)) ++teams;
  }
};

int largest_team(const OpenMP& space) {
  return Teams(space, 5, 1).team_size_max(CountWholeTeams{}, Kokkos::ParallelReduceTag());
}

int whole_teams_of(int size, const OpenMP& space) {
  int teams = 0;
  Kokkos::parallel_reduce(Teams(space, 5, size), CountWholeTeams{space.concurrency(space)}, teams);
  return teams;
}

TEST(OwnOpenMP, TeamsOfTheLargestSizeRunWhereverThatWasAsked) {
  for (const OpenMP& space : {OpenMP(), OpenMP(4), OpenMP(1)}) {
    const int asked_outside = largest_team(space);
    EXPECT_EQ(whole_teams_of(asked_outside, space), 5);
    EXPECT_EQ(whole_teams_of(OpenMP::concurrency(space), space), 5);
    on_all_threads_of_a_region([&] {
      EXPECT_EQ(whole_teams_of(largest_team(space), space), 5);
      EXPECT_EQ(whole_teams_of(asked_outside, space), 5);
    });
  }
}

TEST(OwnOpenMP, TheDefaultInstanceKeepsToTheThreadLimit) {
  EXPECT_EQ(OpenMP::concurrency(), std::min(omp_get_max_threads(), omp_get_thread_limit()));
}

template <UniqueTokenScope Scope>
void expect_unique_tokens(const OpenMP& space) {
  const UniqueToken<OpenMP, Scope> tokens(space);
  std::vector<std::atomic<int>> holders(tokens.size());
  const auto hold = [&](int, int& clashes) {
    const int token = tokens.acquire();
    clashes += ++holders.at(token) != 1;
    --holders.at(token);
    tokens.release(token);
  };
  for (const int count : {1, 1000}) {
    int clashes = -1;
    Kokkos::parallel_reduce(Range(space, 0, count), hold, clashes);
    EXPECT_EQ(clashes, 0);
  }
}

TEST(OwnOpenMP, TokensOfAKernelAreInRangeAndUnique) {
  const OpenMP shared(2);
  on_all_threads_of_a_region([&] {
    for (const OpenMP& space : {OpenMP(), shared, OpenMP(1)}) {
      expect_unique_tokens<UniqueTokenScope::Instance>(space);
      expect_unique_tokens<UniqueTokenScope::Global>(space);
    }
  });
}

TEST(OwnOpenMP, ItsThreadsMayTakeTokensOutsideKernels) {
  for (const int size : {1, 2, 3}) {
    const UniqueToken<OpenMP> tokens{OpenMP(size)};
    std::vector<int> uses(size);  // each is guarded by its token alone
    std::atomic<int> all_uses{0};
    on_all_threads_of_a_region([&] {
#pragma omp parallel num_threads(2)
      for (int round = 0; round < 20; ++round) {
        const Kokkos::Experimental::AcquireUniqueToken token(tokens);
        const int before = uses.at(token.value());
        std::this_thread::yield();
        uses.at(token.value()) = before + 1;
        ++all_uses;
      }
    });
    EXPECT_EQ(std::accumulate(uses.begin(), uses.end(), 0), all_uses);
  }
}

TEST(OwnOpenMP, ARegionsThreadsKeepTheirNumbersOutsideKernelsAndInSerialOnes) {
  const UniqueToken<OpenMP> tokens(OpenMP(3));
  on_all_threads_of_a_region([&] {
    EXPECT_EQ(Kokkos::Experimental::AcquireUniqueToken(tokens).value(), omp_get_thread_num());
    EXPECT_EQ(OpenMP::impl_hardware_thread_id(), omp_get_thread_num());
    Kokkos::parallel_for(Kokkos::RangePolicy(Kokkos::Serial(Kokkos::NewInstance{}), 0, 1),
                         [](int) { EXPECT_EQ(OpenMP::impl_hardware_thread_id(), omp_get_thread_num()); });
  });
}

TEST(OwnOpenMP, AScatterViewAndARandomPoolServeAllItsThreads) {
  const Kokkos::View<int*, OpenMP> counts("counts", 1);
  auto scatter = Kokkos::Experimental::create_scatter_view(counts);
  const Kokkos::Random_XorShift64_Pool<OpenMP> pool(1);
  std::vector<std::uint64_t> numbers(2 * 3 * 2 * 500);
  std::atomic<int> drawn{0};
  const auto draw = [&](int) {
    scatter.access()(0) += 1;
    auto generator = pool.get_state();
    numbers[drawn++] = generator.urand64();
    pool.free_state(generator);
  };
  on_all_threads_of_a_region([&] {
    for (const OpenMP& space : {OpenMP(1), OpenMP()}) Kokkos::parallel_for(Range(space, 0, 500), draw);
  });
  Kokkos::Experimental::contribute(counts, scatter);
  EXPECT_EQ(counts(0), drawn);
  numbers.resize(drawn);
  std::sort(numbers.begin(), numbers.end());
  EXPECT_TRUE(std::adjacent_find(numbers.begin(), numbers.end()) == numbers.end());
}

TEST(OwnOpenMP, SumsAndScansDoNotDependOnTheThreadsThatARegionGets) {
  const OpenMP space(5);
  const auto add = [](int i, float& sum, bool /*is_final*/ = false) { sum += 1.0F / float(i + 1); };
  float reduced_outside = 0, scanned_outside = 0;
  Kokkos::parallel_reduce(Range(space, 0, 10000), add, reduced_outside);
  Kokkos::parallel_scan(Range(space, 0, 10000), add, scanned_outside);
  on_all_threads_of_a_region([&] {
    float reduced = 0, scanned = 0;
    Kokkos::parallel_reduce(Range(space, 0, 10000), add, reduced);
    Kokkos::parallel_scan(Range(space, 0, 10000), add, scanned);
    EXPECT_EQ(reduced, reduced_outside);
    EXPECT_EQ(scanned, scanned_outside);
  });
}

TEST(OwnOpenMP, OneThreadOfARegionMayLaunchAlone) {
  // A barrier that reached the program's own region would never end.
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == omp_get_num_threads() - 1) {
    for (const OpenMP& space : {OpenMP(5), OpenMP(1)}) {
      int total = 0;
      Kokkos::parallel_scan(Range(space, 0, 26), [](int, int& sum, bool) { ++sum; }, total);
      EXPECT_EQ(total, 26);
    }
    int teams = -1;
    Kokkos::parallel_reduce(Teams(OpenMP(5), 0, 2), CountWholeTeams{5}, teams);
    EXPECT_EQ(teams, 0);
  }
}

TEST(OpenMPRegion, HasAllThreadsHoweverFewHaveWork) {
  const OpenMP space(5);
  const auto count_threads = [](const auto& /*index or team*/, int& most) { most = omp_get_num_threads(); };
  int for_range = 0, for_teams = 0;
  Kokkos::parallel_reduce(Range(space, 0, 2), count_threads, Kokkos::Max<int>(for_range));
  Kokkos::parallel_reduce(Teams(space, 1, 2), count_threads, Kokkos::Max<int>(for_teams));
  EXPECT_EQ(for_range, 5);
  EXPECT_EQ(for_teams, 5);
}

TEST(OpenMPRegion, SpreadsTeamsEvenlyOverItsThreads) {
  const OpenMP space(8);
  for (int size = 1; size <= 8; ++size) {
    const int teams = 8 / size;
    std::vector<int> threads(teams * size, -1);
    Kokkos::parallel_for(Teams(space, teams, size), [&](const Teams::member_type& team) {
      threads[team.league_rank() * size + team.team_rank()] = omp_get_thread_num();
      team.team_barrier();
    });
    for (int i = 0; i < teams * size; ++i) EXPECT_EQ(threads[i], i / size * (8 / teams) + i % size) << size;
  }
}

}  // namespace
#endif
