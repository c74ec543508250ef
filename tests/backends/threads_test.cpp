// The pool behind Kokkos::Threads: its threads, its sleep, exceptions, forks and restarts.
#include "support/restart.hpp"

#if defined(KOKKOS_ENABLE_THREADS) && !SPOROS_GPU_COMPILER
#include <atomic>
#include <chrono>
#include <fstream>
#include <set>
#include <stdexcept>
#include <thread>

#if defined(__linux__)
#include <dirent.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

using Kokkos::Threads;
using Range = Kokkos::RangePolicy<Threads>;
using Teams = Kokkos::TeamPolicy<Threads>;
using test::Restart;

static_assert(Kokkos::Tools::Experimental::DeviceTypeTraits<Threads>::id ==
              Kokkos::Tools::Experimental::DeviceType::Threads);

/// The threads that run a kernel with one index for each.
std::vector<std::thread::id> threads_of(const Threads& space) {
  std::vector<std::thread::id> ids(Threads::concurrency(space));
  Kokkos::parallel_for(Range(space, 0, ids.size()),
                       [&](int) { ids.at(Threads::impl_hardware_thread_id()) = std::this_thread::get_id(); });
  return ids;
}

long sum_below(const Threads& space, int count) {
  long sum = 0;
  Kokkos::parallel_reduce(Range(space, 0, count), [](int i, long& partial) { partial += i; }, sum);
  return sum;
}

TEST_F(Restart, EachThreadsInstanceHasThreadsOfItsOwn) {
  start({"--kokkos-num-threads=5"});
  const auto parts = Kokkos::Experimental::partition_space(Threads(), 3, 2);
  std::set<std::thread::id> all;
  for (const Threads& space : {Threads(), parts[0], parts[1]}) {
    const std::vector<std::thread::id> ids = threads_of(space);
    EXPECT_EQ(ids[0], std::this_thread::get_id());
    EXPECT_EQ(ids, threads_of(space));
    all.insert(ids.begin(), ids.end());
  }
  EXPECT_EQ(all.size(), 1U + 4 + 2 + 1);
}

TEST_F(Restart, AThreadsPartitionOutlivesFinalize) {
  start({"--kokkos-num-threads=3"});
  const Threads part = test::new_instance(Threads());
  for (const char* const flag : {"--kokkos-num-threads=1", "--kokkos-num-threads=6"}) {
    Kokkos::finalize();
    start({flag});
    EXPECT_EQ(sum_below(part, 100) + sum_below(Threads(), 100), 2 * 4950);
  }
}

TEST(ThreadsPool, WakesWorkersAndTeamsThatHaveGoneToSleep) {
  const Threads space = Threads::impl_new_instance(3);
  const auto nap = [] { std::this_thread::sleep_for(std::chrono::milliseconds(3)); };
  for (int slowest = 0; slowest < 3; ++slowest) {
    nap();
    int sum = 0;
    const auto body = [&](const Teams::member_type& team, int& partial) {
      int one = 1;
      if (team.team_rank() == slowest) nap();
      team.team_reduce(Kokkos::Sum<int>(one));
      if (team.team_rank() == slowest) nap();
      partial += one;
    };
    Kokkos::parallel_reduce(Teams(space, 1, 3), body, sum);
    EXPECT_EQ(sum, 9);
  }
}

TEST(ThreadsPool, LosesNoLaunchOfManyWithMoreThreadsThanCores) {
  const int threads = std::min(2 * Kokkos::Impl::usable_cpus() + 1, 65);
  const Threads space = Threads::impl_new_instance(threads);
  std::vector<int> counts(threads);
  for (int launch = 0; launch < 2000; ++launch) {
    Kokkos::parallel_for(Range(space, 0, threads), [&](int i) { ++counts[(i + launch) % threads]; });
  }
  EXPECT_EQ(counts, std::vector<int>(threads, 2000));
}

TEST(ThreadsPool, PassesOnAnExceptionOnceAllWorkersAreDone) {
  const Threads space = Threads::impl_new_instance(4);
  for (const int first_thrower : {0, 2}) {
    std::atomic<int> finished{0};
    const auto body = [&](int i) {
      if (i == first_thrower || i == 3) throw std::runtime_error(std::to_string(i));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      ++finished;
    };
    try {
      Kokkos::parallel_for(Range(space, 0, 4), body);
      ADD_FAILURE() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
      EXPECT_EQ(error.what(), std::to_string(first_thrower));
      EXPECT_EQ(finished, 2);
    }
  }
  EXPECT_THROW(Kokkos::parallel_scan(Range(space, 0, 8), [](int, int&, bool) { throw 1; }), int);
  EXPECT_EQ(sum_below(space, 100), 4950);
  Kokkos::fence();
}

void leave_a_team_waiting() {
  Kokkos::parallel_for(Teams(Threads::impl_new_instance(2), 1, 2), [](const Teams::member_type& team) {
    if (team.team_rank() == 0) throw std::runtime_error("left early");
    team.team_barrier();
  });
}

TEST(ThreadsPoolDeathTest, AnExceptionInATeamEndsTheProgram) { EXPECT_DEATH(leave_a_team_waiting(), "left early"); }

void exit_in_a_kernel(int rank) {
  Kokkos::finalize();
  static const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_num_threads(3));
  Kokkos::parallel_for(Range(0, 3), [=](int i) {
    if (i == rank) std::exit(7);
  });
}

TEST(ThreadsPoolDeathTest, DoesNotHoldUpAnExit) {
  const auto exit_without_finalize = [] {
    static const Threads part = Threads::impl_new_instance(3);
    std::exit(sum_below(part, 4) + sum_below(Threads(), 2));
  };
  EXPECT_EXIT(exit_without_finalize(), testing::ExitedWithCode(7), "");
  for (const int rank : {0, 2}) EXPECT_EXIT(exit_in_a_kernel(rank), testing::ExitedWithCode(7), "");
}

#if defined(__linux__)
/// The threads of this process that are running, or ready to.
int runnable_threads() {
  int count = 0;
  DIR* const tasks = opendir("/proc/self/task");
  while (const dirent* const task = readdir(tasks)) {
    std::string status;
    std::getline(std::ifstream(std::string("/proc/self/task/") + task->d_name + "/stat"), status);
    count += task->d_name[0] != '.' && status.find(") R ") != std::string::npos;
  }
  closedir(tasks);
  return count;
}

TEST(ThreadsPool, GoesToSleepWhenIdle) {
  const Threads space = Threads::impl_new_instance(2);
  EXPECT_EQ(sum_below(space, 100), 4950);
  bool is_asleep = false;
  for (int look = 0; look < 3000 && !is_asleep; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    is_asleep = runnable_threads() <= 1;
  }
  EXPECT_TRUE(is_asleep);
}

TEST_F(Restart, ThreadsKeepsToTheAffinityMask) {
  if (std::getenv("KOKKOS_NUM_THREADS") != nullptr) GTEST_SKIP() << "KOKKOS_NUM_THREADS overrides the mask";
  cpu_set_t before, one;
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  Kokkos::initialize();
  EXPECT_EQ(Threads::concurrency(), CPU_COUNT(&before));
  Kokkos::finalize();

  const int cpu = sched_getcpu();
  CPU_ZERO(&one);
  CPU_SET(cpu, &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  Kokkos::initialize();
  EXPECT_EQ(Threads::concurrency(), 1);
  Kokkos::finalize();

  start({"--kokkos-num-threads=3"});
  int on_that_cpu = 0;
  Kokkos::parallel_reduce(Range(0, 3), [=](int, int& count) { count += sched_getcpu() == cpu; }, on_that_cpu);
  EXPECT_EQ(Threads::concurrency(), 3);
  EXPECT_EQ(on_that_cpu, 3);
  ASSERT_EQ(sched_setaffinity(0, sizeof before, &before), 0);
}

// ThreadSanitizer lets no child of a process with several threads start one.
#if !SPOROS_THREAD_SANITIZER
TEST(ThreadsPool, WorksInTheChildOfAFork) {
  Threads used = Threads::impl_new_instance(3);
  Threads idle_in_child = Threads::impl_new_instance(3);
  ASSERT_EQ(sum_below(used, 100), sum_below(idle_in_child, 100));  // no thread is still starting at the fork
  const pid_t child = fork();
  const bool is_right = sum_below(used, 100) == 4950 && sum_below(Threads(), 100) == 4950;
  used = idle_in_child = Threads();
  if (child == 0) _exit(is_right ? 0 : 1);
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(is_right);
}
#endif
#endif

}  // namespace
#endif
