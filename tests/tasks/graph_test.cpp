// Spawning, waiting and respawning, by single threads and by teams.
#include <random>

#include "support.hpp"

namespace {

using Kokkos::Future;
using Kokkos::TaskPriority;
using Kokkos::TaskSingle;
using Kokkos::TaskTeam;
using test::TaskMember;

static_assert(
    std::is_same_v<Future<>, Kokkos::BasicFuture<void, Kokkos::TaskScheduler<Kokkos::DefaultExecutionSpace>>>);
static_assert(std::is_same_v<Future<Kokkos::Serial, int>, Future<int, Kokkos::Serial>>);
static_assert(std::is_convertible_v<Future<int>, Future<>> && !std::is_convertible_v<Future<int>, Future<long>>);
static_assert(Kokkos::is_team_handle_v<TaskMember<Kokkos::Serial>>);

/// The ways to choose k of n, by Pascal's rule.
template <class Space>
struct Binomial {
  using value_type = long;
  int n, k;
  Future<long, Space> parts[2] = {};

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member, long& result) {
    if (k == 0 || k == n) {
      result = 1;
    } else if (parts[0].is_null()) {
      parts[0] = Kokkos::task_spawn(TaskSingle(member.scheduler()), Binomial{n - 1, k - 1});
      parts[1] = Kokkos::task_spawn(TaskSingle(member.scheduler(), TaskPriority::High), Binomial{n - 1, k});
      Kokkos::respawn(this, member.scheduler().when_all(parts), TaskPriority::High);
    } else {
      result = parts[0].get() + parts[1].get();
    }
  }
};

SPACE_TEST(Tasks, RecurseInLessMemoryThanAllOfThemTake) {
  const auto scheduler = test::scheduler_with<Space>(test::is_real_gpu<Space> ? 1 << 25 : 1 << 21);
  const int n = test::is_real_gpu<Space> ? 20 : 16;
  auto ways = Kokkos::host_spawn(TaskSingle(scheduler), Binomial<Space>{n, n / 2});
  EXPECT_FALSE(ways.is_ready());
  Kokkos::wait(scheduler);
  EXPECT_TRUE(ways.is_ready());
  EXPECT_EQ(ways.get(), n == 20 ? 184756 : 12870);
  EXPECT_EQ(test::blocks_in_use(scheduler), 1U);
  ways.clear();
  EXPECT_EQ(test::blocks_in_use(scheduler), 0U);
}

/// Mixes three earlier rows into its own, with plain loads and stores. Each thread reads what others have written.
template <class Space>
struct MixRows {
  using value_type = void;
  Kokkos::View<unsigned**, Kokkos::LayoutRight, Space> rows;
  int row;
  int from[3];

  template <class Rows>
  KOKKOS_FUNCTION unsigned mixed(const Rows& all, int i) const {
    const int last = all.extent_int(1) - 1;
    return 3 * all(from[0], i) + 5 * all(from[1], last - i) + 7 * all(from[2], i / 2) + row + i;
  }
  KOKKOS_FUNCTION void operator()(const TaskMember<Space>& member) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(member, rows.extent_int(1)),
                         [&](int i) { rows(row, i) = mixed(rows, i); });
  }
};

SPACE_TEST(Tasks, SeeWhatTheirPredecessorsWroteInARandomGraph) {
  const int count = test::is_real_gpu<Space> ? 5000 : 500;
  const auto scheduler = test::scheduler_with<Space>(1 << 23);
  const Kokkos::View<unsigned**, Kokkos::LayoutRight, Space> rows("rows", count, 45);
  const Kokkos::View<unsigned**, Kokkos::LayoutRight, Kokkos::HostSpace> expected("expected", count, 45);
  std::vector<Future<Space>> futures(count);
  std::minstd_rand random(1);
  for (int row = 1; row < count; ++row) {
    MixRows<Space> task{rows, row, {}};
    for (int& from : task.from) from = static_cast<int>(random() % row);
    const auto earlier = scheduler.when_all(3, [&](int k) { return futures[task.from[k]]; });
    const auto priority = static_cast<TaskPriority>(random() % 3);
    futures[row] = Kokkos::host_spawn(row % 2 == 0 ? TaskTeam(earlier, priority) : TaskSingle(earlier, priority), task);
    for (int i = 0; i < 45; ++i) expected(row, i) = task.mixed(expected, i);
  }
  futures.clear();
  Kokkos::wait(scheduler);
  const auto found = test::on_host(rows);
  EXPECT_TRUE(std::equal(found.data(), found.data() + found.size(), expected.data()));
  EXPECT_EQ(test::blocks_in_use(scheduler), 0U);
}

struct TeamReport {
  int size;
  int arrivals;
  long sum;
  int from_last_thread;
};

template <class Space>
struct UseTheTeam {
  using value_type = TeamReport;
  Kokkos::View<int*, Space> offsets;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member, TeamReport& report) const {
    const auto all = Kokkos::TeamThreadRange(member, offsets.extent_int(0));
    Kokkos::parallel_scan(all, [&](int i, int& running, bool is_final) {
      if (is_final) offsets(i) = running;
      running += i;
    });
    member.team_barrier();
    long sum = 0;
    Kokkos::parallel_reduce(
        all,
        [&](int i, long& part) {
          long lanes = 0;
          Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(member, 2), [](int, long& one) { ++one; }, lanes);
          part += lanes * offsets(offsets.extent_int(0) - 1 - i);
        },
        sum);
    int rank = member.team_rank();
    member.team_broadcast(rank, member.team_size() - 1);
    Kokkos::atomic_inc(&report.arrivals);
    Kokkos::single(Kokkos::PerTeam(member), [&] {
      report.size = member.team_size();
      report.sum = sum;
      report.from_last_thread = rank;
    });
  }
};

SPACE_TEST(Tasks, HaveATeamOrOneThread) {
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  const long n = 300;
  for (const bool is_team : {true, false}) {
    const UseTheTeam<Space> task{Kokkos::View<int*, Space>("offsets", n)};
    const auto future = Kokkos::host_spawn(is_team ? TaskTeam(scheduler) : TaskSingle(scheduler), task);
    Kokkos::wait(scheduler);
    const TeamReport report = future.get();
    EXPECT_EQ(report.size, is_team && test::is_gpu<Space> ? 128 : 1);
    EXPECT_EQ(report.arrivals, report.size);
    EXPECT_EQ(report.from_last_thread, report.size - 1);
    EXPECT_EQ(report.sum, n * (n - 1) * (n - 2) / 3);
  }
}

/// All threads spawn children at once, and the last one respawns the team to add their results.
template <class Space>
struct SumOfChildren {
  using value_type = int;
  static constexpr int count = 40;
  Future<int, Space> children[count] = {};
  bool has_spawned = false;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member, int& result) {
    const auto all = Kokkos::TeamThreadRange(member, count);
    if (has_spawned) {
      Kokkos::parallel_for(all, [&](int i) { Kokkos::atomic_add(&result, children[i].get()); });
      return;
    }
    Kokkos::parallel_for(all, [&](int i) {
      children[i] = Kokkos::task_spawn(TaskSingle(member.scheduler()), test::Constant<Space>{i});
    });
    member.team_barrier();
    if (member.team_rank() != member.team_size() - 1) return;
    has_spawned = true;
    Kokkos::respawn(this, Kokkos::when_all(children, count));
  }
};

SPACE_TEST(Tasks, SpawnAndRespawnFromATeam) {
  const auto scheduler = test::scheduler_with<Space>(1 << 20);
  std::vector<Future<int, Space>> sums(20);
  for (auto& sum : sums) sum = Kokkos::host_spawn(TaskTeam(scheduler), SumOfChildren<Space>());
  Kokkos::wait(scheduler);
  for (const auto& sum : sums) EXPECT_EQ(sum.get(), 39 * 40 / 2);
}

/// Goes on only when the counter has reached its own number.
template <class Space>
struct TakeTurn {
  using value_type = void;
  Kokkos::View<int, Space> counter;
  int turn;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member) {
    if (Kokkos::atomic_compare_exchange(counter.data(), turn, turn + 1) == turn) return;
    Kokkos::respawn(this, member.scheduler(), TaskPriority::High);
  }
};

SPACE_TEST(Tasks, ThatRespawnWithNoPredecessorLetOthersRun) {
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  const Kokkos::View<int, Space> counter("counter");
  for (const int turn : {3, 0, 5, 1, 4, 2}) {
    Kokkos::host_spawn(TaskSingle(scheduler, TaskPriority::Low), TakeTurn<Space>{counter, turn});
  }
  Kokkos::wait(scheduler);
  EXPECT_EQ(test::on_host(counter)(), 6);
}

struct Ballast {
  int weights[100] = {};
};

template <class Space>
struct RunsThrice {
  using value_type = int;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/, int& runs) {
    if (++runs < 3) Kokkos::respawn(this, never_assigned);
  }
  Future<Space> never_assigned;
};

template <class Space>
struct BehindBallast : Ballast, RunsThrice<Space> {};

SPACE_TEST(Tasks, RespawnFromABaseClassAndKeepTheirResult) {
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  const auto runs = Kokkos::host_spawn(TaskSingle(scheduler), BehindBallast<Space>());
  Kokkos::wait(scheduler);
  EXPECT_EQ(runs.get(), 3);
}

/// Needs more stack than the kilobyte that a GPU thread has by default.
template <class Space>
struct CountPrimes {
  using value_type = int;
  int below;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/, int& count) const {
    bool is_composite[3000] = {};
    for (int i = 2; i < below; ++i) {
      if (is_composite[i]) continue;
      ++count;
      for (int multiple = 2 * i; multiple < below; multiple += i) is_composite[multiple] = true;
    }
  }
};

SPACE_TEST(Tasks, HaveTheStackThatTheyNeed) {
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  const auto primes = Kokkos::host_spawn(TaskSingle(scheduler), CountPrimes<Space>{3000});
  Kokkos::wait(scheduler);
  EXPECT_EQ(primes.get(), 430);
}

SPACE_TEST(Tasks, FollowALongChainOfAggregates) {
  const auto scheduler = test::scheduler_with<Space>(1 << 23);
  const auto first = Kokkos::host_spawn(TaskSingle(scheduler), test::Constant<Space>{7});
  Future<Space> link = first;
  for (int i = 0; i < 20000; ++i) link = scheduler.when_all(&link, 1);
  const auto last = Kokkos::host_spawn(TaskSingle(link), test::Increment<Space>{first});
  Kokkos::wait(scheduler);
  EXPECT_EQ(last.get(), 8);

  // What has finished, and what is empty, is no reason to wait.
  const Future<Space> none[2];
  EXPECT_TRUE(none[0].is_null() && none[0].is_ready() && Kokkos::when_all(none, 2).is_null());
  EXPECT_TRUE(!scheduler.when_all(none).is_null() && scheduler.when_all(none, 0).is_ready());
  const auto later = Kokkos::host_spawn(TaskSingle(scheduler, last), test::Increment<Space>{last});
  Kokkos::wait(scheduler);
  EXPECT_EQ(later.get(), 9);
}

TEST(Tasks, OfTwoFilesWaitForEachOther) {
  using Space = Kokkos::DefaultExecutionSpace;
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  Future<int> value = Kokkos::host_spawn(TaskSingle(scheduler), test::Constant<Space>{0});
  for (int bit = 0; bit < 5; ++bit) {
    value = test::double_in_another_file(value);
    value = Kokkos::host_spawn(TaskSingle(value), test::Increment<Space>{value});
  }
  Kokkos::wait(scheduler);
  EXPECT_EQ(value.get(), 31);
}

struct NoteLetter {
  using value_type = void;
  std::string* letters;
  char letter;

  void operator()(TaskMember<Kokkos::Serial>& /*member*/) const { *letters += letter; }
};

TEST(Tasks, RunByPriorityOnOneWorker) {
  const auto scheduler = test::scheduler_with<Kokkos::Serial>(1 << 16);
  std::string letters;
  for (int round = 0; round < 2; ++round) {
    Kokkos::host_spawn(TaskSingle(scheduler), NoteLetter{&letters, 'r'});
    Kokkos::host_spawn(TaskTeam(scheduler, TaskPriority::High), NoteLetter{&letters, 'h'});
    Kokkos::host_spawn(TaskSingle(scheduler, TaskPriority::Low), NoteLetter{&letters, 'l'});
  }
  Kokkos::wait(scheduler);
  EXPECT_EQ(letters, "hhrrll");
}

}  // namespace
