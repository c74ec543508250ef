// The HPX back end: threads that suspend and migrate, its instances, and who starts the runtime.
#include "support/restart.hpp"

#if defined(KOKKOS_ENABLE_HPX) && !SPOROS_GPU_COMPILER
#include <hpx/execution.hpp>
#include <hpx/future.hpp>
#include <hpx/thread.hpp>
#include <thread>

namespace {

using Kokkos::Experimental::HPX;
using Range = Kokkos::RangePolicy<HPX>;
using Teams = Kokkos::TeamPolicy<HPX>;
template <class T>
using HostView = Kokkos::View<T, Kokkos::HostSpace>;

static_assert(std::is_same_v<Kokkos::HPX, HPX>);

bool is_hpx_thread() { return hpx::threads::get_self_ptr() != nullptr; }
int os_threads() { return static_cast<int>(hpx::get_num_worker_threads()); }

/// Suspends in one of four ways, after which HPX is free to wake the caller on another OS thread.
void suspend(int way) {
  if (way % 4 == 0) hpx::this_thread::yield();
  if (way % 4 == 1) hpx::this_thread::sleep_for(std::chrono::microseconds(10));
  if (way % 4 == 2) hpx::async([] { hpx::this_thread::yield(); }).get();
  if (way % 4 == 3) hpx::execution_base::this_thread::yield();
}

/// Calls `work(0)` to `work(count - 1)`, each on an HPX thread of the program's own.
template <class Work>
void on_hpx_threads(int count, const Work& work) {
  const hpx::execution::parallel_executor executor(hpx::threads::thread_stacksize::large);
  std::vector<hpx::future<void>> futures(count);
  for (int i = 0; i < count; ++i) futures[i] = hpx::async(executor, work, i);
  for (auto& future : futures) future.get();
}

TEST(Hpx, RunsEachWorkerOnAnHpxThread) {
  const HPX space = HPX::impl_new_instance(5);
  const HostView<int*> runs("runs", 5);
  Kokkos::parallel_for(Range(space, 0, 5), [&](int /*i*/) { runs(HPX::impl_hardware_thread_id()) += is_hpx_thread(); });
  EXPECT_EQ(test::to_vector(runs), std::vector<int>(5, 1));
}

// The profiler relies on this to report where the workers run.
TEST(Hpx, AQuestionAboutTheThreadsReachesEachOsThread) {
  for (int round = 0; round < 20; ++round) {
    std::vector<std::size_t> places(HPX::concurrency());
    HPX::impl_run(0, [&](int worker, int /*workers*/) { places[worker] = hpx::get_worker_thread_num(); });
    for (std::size_t worker = 0; worker < places.size(); ++worker) ASSERT_EQ(places[worker], worker % os_threads());
  }
}

// A barrier that spun or slept would keep the teammates on its OS thread from ever arriving.
TEST(Hpx, BarriersSuspendInATeamLargerThanTheRuntime) {
  const int size = 4 * os_threads() + 1;
  const HostView<int*> written("written", size);
  int wrong = -1;
  Kokkos::parallel_reduce(
      Teams(HPX::impl_new_instance(size), 1, size),
      [&](const Teams::member_type& team, int& count) {
        const int rank = HPX::impl_hardware_thread_id();
        const std::size_t os_thread = hpx::get_worker_thread_num();
        for (int round = 1; round <= 200; ++round) {
          written(team.team_rank()) = round;
          team.team_barrier();
          count += written((team.team_rank() + round) % size) != round;
          count += HPX::impl_hardware_thread_id() != rank || hpx::get_worker_thread_num() != os_thread;
          team.team_barrier();
        }
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

TEST(Hpx, AWorkerKeepsItsIdentityAndItsTokenWhenABodySuspends) {
  const int workers = 3 * os_threads();
  const Kokkos::Experimental::UniqueToken<HPX, Kokkos::Experimental::UniqueTokenScope::Global> tokens;
  const HostView<int*> holders("holders", tokens.size());
  int wrong = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<HPX, Kokkos::Schedule<Kokkos::Dynamic>>(HPX::impl_new_instance(workers), 0, 600),
      [&](int i, int& count) {
        const int rank = HPX::impl_hardware_thread_id();
        const std::size_t os_thread = hpx::get_worker_thread_num();
        const int token = tokens.acquire();
        ++holders(token);
        suspend(i);
        count += --holders(token) != 0;
        tokens.release(token);
        count += HPX::impl_hardware_thread_id() != rank || hpx::get_worker_thread_num() != os_thread;
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

// A thread that took another's state for its own would think itself inside a kernel, and skip the instance's lock.
TEST(Hpx, ManyHpxThreadsLaunchOnOneInstanceAndOnTheirOwn) {
  const HostView<long*> shared("shared", 300);
  const HPX common = HPX::impl_new_instance(3);
  std::atomic<int> wrong{0};
  on_hpx_threads(12, [&](int thread) {
    const HPX own = HPX::impl_new_instance(1 + thread % 3);
    const HostView<int> mine("mine");
    for (int round = 0; round < 30; ++round) {
      Kokkos::parallel_for(Range(common, 0, 300), [=](int i) { ++shared(i); });
      suspend(round);
      int owners = 0;
      const auto count_owners = [mine, round](int /*i*/, int& sum) {
        if (is_hpx_thread()) suspend(round);
        sum += mine.use_count();
      };
      Kokkos::parallel_reduce(Range(own, 0, 3), count_owners, owners);
      wrong += owners != 3 * 2 || Kokkos::Impl::is_host_worker();
      Kokkos::fence();
    }
  });
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(test::to_vector(shared), std::vector<long>(300, 12 * 30));
}

// The kernel ends only after a thread has run that is queued behind the fences, which take up every OS thread.
TEST(Hpx, FencesAndLocksSuspend) {
  const HPX space = HPX::impl_new_instance(1);
  std::atomic<bool> has_begun{false};
  std::atomic<int> waiting{0};
  std::atomic<bool> has_ended{false};
  const int waiters = 4 * os_threads();
  std::thread launcher([&] {
    Kokkos::parallel_for(Range(space, 0, 1), [&](int /*i*/) {
      has_begun = true;
      while (waiting < waiters) std::this_thread::yield();
      has_ended = true;
    });
  });
  while (!has_begun) std::this_thread::yield();
  std::atomic<int> early{0};
  on_hpx_threads(waiters, [&](int thread) {
    ++waiting;
    if (thread % 2 == 0) space.fence();
    if (thread % 2 == 1) Kokkos::parallel_for(Range(space, 0, 1), [](int /*i*/) {});
    early += !has_ended;
  });
  launcher.join();
  EXPECT_EQ(early, 0);
}

// Now and then HPX wakes a thread for no reason, when its timed wait has just run out.
TEST(Hpx, ALauncherThatIsWokenForNoReasonGoesOnWaiting) {
  on_hpx_threads(2, [](int /*thread*/) {
    const hpx::threads::thread_id_type launcher = hpx::threads::get_self_id();
    std::atomic<int> wake_ups{0};
    Kokkos::parallel_for(Range(HPX::impl_new_instance(2), 0, 2), [&](int /*i*/) {
      using namespace hpx::threads;
      for (int round = 0; round < 50; ++round, ++wake_ups) {
        set_thread_state(launcher, thread_schedule_state::pending, thread_restart_state::signaled,
                         thread_priority::normal, /*retry_on_active=*/false);
        hpx::this_thread::yield();
      }
    });
    EXPECT_EQ(wake_ups, 100);
  });
}

// Each kernel waits for the other to start, so this would hang if they took turns.
TEST(Hpx, IndependentInstancesRunSideBySide) {
  const HPX spaces[] = {HPX(HPX::instance_mode::independent), HPX(HPX::instance_mode::independent)};
  EXPECT_EQ(HPX(HPX::instance_mode::default_), HPX());
  EXPECT_TRUE(spaces[0] != spaces[1] && spaces[0] != HPX());
  EXPECT_EQ(HPX::concurrency(spaces[0]), HPX::concurrency());
  std::atomic<int> arrived{0};
  on_hpx_threads(2, [&](int i) {
    Kokkos::parallel_for(Range(spaces[i], 0, 1), [&](int /*index*/) {
      ++arrived;
      while (arrived < 2) hpx::this_thread::yield();
    });
  });
  EXPECT_EQ(arrived, 2);
}

TEST(Hpx, AnInstanceFollowsItsSender) {
  namespace senders = hpx::execution::experimental;
  std::atomic<int> value{0};
  const HPX first(senders::schedule(senders::thread_pool_scheduler()) | senders::then([&] { value = 1; }));
  Kokkos::parallel_for(Range(first, 0, 1), [&](int /*i*/) { value = 10 * value + 2; });
  const HPX second(senders::when_all(first.get_sender(), HPX().get_sender()));
  Kokkos::parallel_for(Range(second, 0, 1), [&](int /*i*/) { value = 10 * value + 3; });
  EXPECT_EQ(value, 123);
}

TEST(Hpx, ALaunchThrowsWhatABodyThrew) {
  const Range range(HPX::impl_new_instance(4), 0, 4);
  const auto throws_at_two = [](int i) {
    if (i == 2) throw std::domain_error("two");
  };
  EXPECT_THROW(Kokkos::parallel_for(range, throws_at_two), std::domain_error);
  int sum = 0;
  Kokkos::parallel_reduce(range, [](int i, int& part) { part += i; }, sum);
  EXPECT_EQ(sum, 6);
}

TEST(Hpx, ToolsSeeItsKernels) {
  namespace tools = Kokkos::Tools::Experimental;
  static std::uint32_t device = 0;
  const HPX space(HPX::instance_mode::independent);
  tools::set_begin_parallel_for_callback([](const char*, std::uint32_t id, std::uint64_t*) { device = id; });
  Kokkos::parallel_for(Range(space, 0, 10), [](int /*i*/) {});
  tools::set_begin_parallel_for_callback(nullptr);
  EXPECT_EQ(tools::identifier_from_devid(device).type, tools::DeviceType::HPX);
  EXPECT_EQ(tools::identifier_from_devid(device).instance_id, space.impl_instance_id());
}

class HpxStart : public test::Restart {
 protected:
  static int sum_on_all_workers() {
    int sum = 0;
    Kokkos::parallel_reduce(Range(0, HPX::concurrency()), [](int /*i*/, int& part) { part += is_hpx_thread(); }, sum);
    return sum;
  }
};

TEST_F(HpxStart, FinalizeStopsOnlyARuntimeThatInitializeStarted) {
  EXPECT_EQ(hpx::get_runtime_ptr() != nullptr, is_hpx_thread());
  const auto earlier_handler = std::signal(SIGABRT, SIG_IGN);
  start({"--kokkos-num-threads=3"});
  EXPECT_EQ(std::signal(SIGABRT, earlier_handler), SIG_IGN);
  EXPECT_EQ(sum_on_all_workers(), 3);
  Kokkos::finalize();
  EXPECT_EQ(hpx::get_runtime_ptr() != nullptr, is_hpx_thread());
}

TEST_F(HpxStart, TheProgramsRuntimeIsUsedFromOutsideUntilItStops) {
  if (is_hpx_thread()) GTEST_SKIP() << "Only a thread outside the runtime can start and stop it.";
  const Kokkos::Impl::KeptHandlers handlers;
  hpx::local::start(nullptr, 0, nullptr);
  start({"--kokkos-num-threads=2"});
  EXPECT_EQ(sum_on_all_workers(), 2);

  hpx::local::suspend();
  EXPECT_ERROR(sum_on_all_workers(), "HPX runtime is suspended");
  hpx::local::resume();
  Kokkos::finalize();
  start({"--kokkos-num-threads=2"});
  EXPECT_EQ(sum_on_all_workers(), 2);

  hpx::async([] { hpx::local::finalize(); }).get();
  hpx::local::stop();
  EXPECT_ERROR(sum_on_all_workers(), "has stopped");
}

}  // namespace
#endif
