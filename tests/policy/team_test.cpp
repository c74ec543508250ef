// TeamPolicy: who runs, scratch, and the collectives of a team.
#include "support/teams.hpp"

using Kokkos::PerTeam;
using Kokkos::PerThread;
using Kokkos::TeamPolicy;
using Kokkos::View;

SPACE_TEST(Team, EveryThreadOfEveryTeamRunsOnce) {
  for (const TeamPolicy<Space>& policy : test::team_shapes<Space>(37)) {
    const View<int**, Space> hits("hits", 37, policy.team_size());
    Kokkos::parallel_for(
        policy, KOKKOS_LAMBDA(const test::Team<Space>& team) {
          Kokkos::single(PerThread(team), [&] { hits(team.league_rank(), team.team_rank()) += team.league_size(); });
        });
    int sum = 0;
    Kokkos::parallel_reduce(
        policy,
        KOKKOS_LAMBDA(const test::Team<Space>& team, int& part) {
          part += hits(team.league_rank(), team.team_rank()) == 37 ? team.team_size() : 0;
        },
        sum);
    ASSERT_EQ(sum, 37 * policy.team_size() * policy.team_size());
  }
}

SPACE_TEST(Team, BroadcastReduceAndScan) {
  for (const TeamPolicy<Space>& policy : test::team_shapes<Space>(3)) {
    const View<long, Space> counter("counter");
    const View<int, Space> wrong("wrong");
    Kokkos::parallel_for(
        policy, KOKKOS_LAMBDA(const test::Team<Space>& team) {
          const int rank = team.team_rank();
          const int size = team.team_size();
          double last = rank;
          team.team_broadcast([](double& value) { value += 0.5; }, last, size - 1);
          int most = rank;
          team.team_reduce(Kokkos::Max<int>(most));
          int once = rank;
          Kokkos::single(PerTeam(team), [&](int& value) { value = 40 + team.league_rank(); }, once);
          int per_thread = -1;
          Kokkos::single(PerThread(team), [&](int& value) { value = rank; }, per_thread);
          const int before = team.team_scan(rank);
          const long claimed = team.team_scan(1L, counter.data());

          const bool right = last == size - 0.5 && most == size - 1 && once == 40 + team.league_rank() &&
                             per_thread == rank && before == rank * (rank - 1) / 2 && claimed % size == rank;
          if (!right) Kokkos::atomic_inc(&wrong());
        });
    ASSERT_EQ(test::on_host(wrong)(), 0) << test::describe(policy);
    ASSERT_EQ(test::on_host(counter)(), 3 * policy.team_size());
  }
}

SPACE_TEST(Team, ScratchStartsAtAMultipleOfASmallElementIfThereIsRoom) {
  using Points = View<Kokkos::Array<double, 3>*, typename Space::scratch_memory_space>;
  for (const std::size_t bytes : {Points::shmem_size(2), Points::required_allocation_size(2)}) {
    const bool has_room = bytes == Points::shmem_size(2);
    int wrong = -1;
    Kokkos::parallel_reduce(
        TeamPolicy<Space>(3, 1).set_scratch_size(0, PerTeam(24 + bytes)),
        KOKKOS_LAMBDA(const test::Team<Space>& team, int& count) {
          team.team_scratch(0).get_shmem(8 + 8 * team.league_rank());
          const Points points(team.team_scratch(0), 2);
          count += points.data() == nullptr || (has_room && reinterpret_cast<std::uintptr_t>(points.data()) % 24 != 0);
        },
        wrong);
    EXPECT_EQ(wrong, 0);
  }
}

#if !defined(SPOROS_CHECKED)  // which stops at a View that does not fit
SPACE_TEST(Team, OnAGpuAScratchViewMayBeLargerThanItsScratch) {
  using Ints = View<int*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  int with_memory = 0;
  Kokkos::parallel_reduce(
      TeamPolicy<Space>(3, 1).set_scratch_size(0, PerTeam(8 * sizeof(int))),
      KOKKOS_LAMBDA(const test::Team<Space>& team, int& count) {
        const Ints large(team.team_scratch(0), 64);
        if (large.data() == nullptr) return;
        large(7) = 1;
        count += team.team_scratch(0).get_shmem(4) == nullptr ? large(7) : 0;
      },
      with_memory);
  EXPECT_EQ(with_memory, Kokkos::Impl::has_on_chip_scratch<Space> ? 3 : 0);
}
#endif

/// More teams than a GPU holds at once, or has the memory for, must take turns at the pools.
SPACE_TEST(Team, NoTwoRunningTeamsShareLevel1Scratch) {
  for (const auto& shape : {std::pair(test::is_gpu<Space> ? 20'000 : 50, 64), std::pair(40, 32 << 20)}) {
    const View<int*, Space> kept("kept", shape.first);
    const int threads = test::team_size<Space>(2, 1);
    Kokkos::parallel_for(
        TeamPolicy<Space>(shape.first, threads).set_scratch_size(1, PerTeam(shape.second)),
        KOKKOS_LAMBDA(const test::Team<Space>& team) {
          volatile int* const mark = static_cast<int*>(team.team_scratch(1).get_shmem(sizeof(int)));
          if (team.team_rank() == 0) *mark = team.league_rank();
          team.team_barrier();
          for (int look = 0; look < 50 && team.team_rank() == threads - 1; ++look)
            kept(team.league_rank()) += *mark == team.league_rank();
        });
    EXPECT_EQ(test::to_vector(kept), std::vector<int>(shape.first, 50));
  }
}

TEST(Team, AHostGivesMoreLevel1ScratchThanItAdvises) {
  using Policy = TeamPolicy<Kokkos::Serial>;
  const std::size_t bytes = std::size_t(Policy::scratch_size_max(1)) + 4096;
  bool granted = false;
  Kokkos::parallel_for(Policy(1, 1).set_scratch_size(1, PerTeam(bytes)), [&](const Policy::member_type& team) {
    granted = team.team_scratch(1).get_shmem(bytes) != nullptr;
  });
  EXPECT_TRUE(granted);
}

SPACE_TEST(Team, ScratchIsSharedOrPrivateAtBothLevels) {
  using Scratch = typename Space::scratch_memory_space;
  using Chars = View<char*, Scratch, Kokkos::MemoryUnmanaged>;
  using Doubles = View<double*, Scratch, Kokkos::MemoryUnmanaged>;
  for (TeamPolicy<Space> policy : test::team_shapes<Space>(50)) {
    for (int level = 0; level < 2; ++level) {
      policy.set_scratch_size(level, PerTeam(Chars::shmem_size(3) + Doubles::shmem_size(policy.team_size())),
                              PerThread(Doubles::shmem_size(2)));
    }
    int wrong = -1;
    Kokkos::parallel_reduce(
        policy,
        KOKKOS_LAMBDA(const test::Team<Space>& team, int& count) {
          for (int level = 0; level < 2; ++level) {
            const Chars odd(team.team_scratch(level), 3);
            const Doubles own(team.thread_scratch(level), 2);
            const Doubles shared(team.team_scratch(level), team.team_size());
            const int mark = 2000 * team.league_rank() + level;
            Kokkos::single(PerThread(team),
                           [&] { own(0) = own(1) = shared(team.team_rank()) = mark + team.team_rank(); });
            Kokkos::single(PerTeam(team), [&] { odd(0) = odd(2) = 'x'; });
            team.team_barrier();
            const int next = (team.team_rank() + 1) % team.team_size();
            count +=
                shared(next) != mark + next || own(0) != own(1) || own(0) != mark + team.team_rank() || odd(2) != 'x';
            count += team.team_scratch(level).get_shmem(100000) != nullptr;
          }
        },
        wrong);
    ASSERT_EQ(wrong, 0) << test::describe(policy);
  }
}

template <class Space>
int sum_through_scratch(const TeamPolicy<Space>& policy, int level, int bytes) {
  int sum = 0;
  Kokkos::parallel_reduce(
      "staging", policy,
      KOKKOS_LAMBDA(const test::Team<Space>& team, int& part) {
        char* const memory = static_cast<char*>(team.team_scratch(level).get_shmem(bytes));
        if (memory == nullptr) return;
        int* const slot = reinterpret_cast<int*>(memory + bytes) - 1;
        Kokkos::single(PerTeam(team), [&] { *slot = team.league_rank(); });
        team.team_barrier();
        if (team.team_rank() == team.team_size() - 1) part += *slot;
      },
      sum);
  return sum;
}

SPACE_TEST(Team, ScratchFromOneIntToTheMost) {
  const int most = TeamPolicy<Space>::scratch_size_max(0);
  for (const auto& [level, bytes] : {std::pair(0, 4), std::pair(0, most), std::pair(1, 4), std::pair(1, 1 << 20)}) {
    const auto policy = TeamPolicy<Space>(50, Kokkos::AUTO).set_scratch_size(level, PerTeam(bytes));
    EXPECT_EQ(sum_through_scratch(policy, level, bytes), 1225);
  }
}

SPACE_TEST(Team, ImpossibleSizesAreErrors) {
  using Policy = TeamPolicy<Space>;
  const auto launch = [](const Policy& policy) { return sum_through_scratch(policy, 0, 4); };
  EXPECT_ERROR(launch(Policy(2, 5000)), "\"staging\"", "5000", "Kokkos::AUTO");
  EXPECT_ERROR(launch(Policy(-2, 1)), "\"staging\"", "league size of -2");
  EXPECT_ERROR(launch(Policy(2, 0)), "team size of 0");
  EXPECT_ERROR(launch(Policy(2, -2)), "team size of -2");
  EXPECT_ERROR(launch(Policy(2, 1, 0)), "vector length of 0");
  EXPECT_ERROR(launch(Policy(2, 1).set_scratch_size(0, PerTeam(1 << 30))), "\"staging\"", "1073741824", "level 1");
  EXPECT_ERROR(launch(Policy(2, 1).set_scratch_size(1, PerThread(-8))), "-8");
  EXPECT_ERROR(Policy(2, 1).set_scratch_size(2, PerTeam(8)), "level 2");
  EXPECT_ERROR(Policy(1LL << 40, 1), "1099511627776");
  EXPECT_EQ(launch(Policy(3, Kokkos::AUTO(), Kokkos::AUTO).set_scratch_size(0, PerTeam(4))), 3);
  EXPECT_EQ(launch(Policy(3, Policy(3, Kokkos::AUTO).team_size(), -1).set_scratch_size(0, PerTeam(4))), 3);
  EXPECT_EQ(launch(Policy(0, Kokkos::AUTO)), 0);
}

struct Count {};

template <class Space>
struct AsksForScratch {
  View<int, Space> threads{"threads"};

  std::size_t team_shmem_size(int team_size) const { return sizeof(int) * team_size; }
  KOKKOS_FUNCTION void operator()(Count, const test::Team<Space>& team, int& sum) const {
    sum += team.team_shmem().get_shmem(sizeof(int) * team.team_size()) != nullptr;
  }
  KOKKOS_FUNCTION void operator()(const test::Team<Space>& team) const {
    if (team.team_shmem().get_shmem(sizeof(int) * team.team_size()) != nullptr) Kokkos::atomic_inc(&threads());
  }
};

SPACE_TEST(Team, TheSizesThatQueriesGiveCanRun) {
  const AsksForScratch<Space> functor;
  const TeamPolicy<Space> automatic(1, Kokkos::AUTO);
  const int recommended = automatic.team_size_recommended(functor, Kokkos::ParallelForTag());
  const int most = automatic.team_size_max(functor, Kokkos::ParallelForTag());
  Kokkos::parallel_for(automatic, functor);
  Kokkos::parallel_for(TeamPolicy<Space>(1, most), functor);
  EXPECT_EQ(test::on_host(functor.threads)(), recommended + most);
  EXPECT_ERROR(Kokkos::parallel_for(TeamPolicy<Space>(1, most + 1), functor), "at most " + std::to_string(most));

  using Counting = TeamPolicy<Space, Count, Kokkos::Schedule<Kokkos::Dynamic>>;
  const int most_reducing = Counting(1, 1).team_size_max(functor, Kokkos::ParallelReduceTag());
  int sum = 0;
  Kokkos::parallel_reduce(Counting(9, most_reducing).set_chunk_size(2), functor, sum);
  EXPECT_EQ(sum, 9 * most_reducing);
}
