// Host launches that run on the calling thread. The rule is tested with made-up times, and the results both ways.
#include <thread>

#include "support/test.hpp"

#if (defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS) || defined(KOKKOS_ENABLE_HPX)) && \
    !SPOROS_GPU_COMPILER
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using Kokkos::Impl::KernelTimes;
using Kokkos::Impl::Nanoseconds;
using Range = Kokkos::RangePolicy<Host>;

/// The mean time of many launches, each of which takes `alone(launch)` or `on_pool`.
template <class Alone>
double mean_time(Nanoseconds on_pool, const Alone& alone) {
  constexpr int launches = 100'000;
  KernelTimes times;
  Nanoseconds total = 0;
  for (int launch = 0; launch < launches; ++launch) {
    const KernelTimes::Way way = times.choose();
    if (way == KernelTimes::Way::timed_on_pool) times.took_on_pool(on_pool);
    if (way == KernelTimes::Way::alone) times.took_alone(alone(launch));
    total += way == KernelTimes::Way::alone ? alone(launch) : on_pool;
  }
  return double(total) / launches;
}

TEST(KernelTimes, EndUpNearTheQuickerWay) {
  EXPECT_LT(mean_time(5000, [](int) { return 500; }), 505);
  EXPECT_LT(mean_time(5000, [](int) { return 6000; }), 5030);
  EXPECT_LT(mean_time(40'000, [](int) { return 600'000; }), 40'200);
  EXPECT_EQ(mean_time(100'000, [](int) { return 1'600'000; }), 100'000);
}

TEST(KernelTimes, OutlastAColdCacheAndAnInterrupt) {
  EXPECT_LT(mean_time(5000, [](int launch) { return launch < 25 ? 10'000 : 500; }), 510);
  EXPECT_LT(mean_time(5000, [](int launch) { return launch == 50'000 ? 4'000'000 : 500; }), 550);
}

TEST(KernelTimes, GoBackToThePoolIfAKernelGrowsSlow) {
  EXPECT_LT(mean_time(5000, [](int launch) { return launch < 100 ? 500 : 50'000; }), 5030);
}

TEST(KernelTimes, AreKeptForEachKernelAndSize) {
  Kokkos::Impl::KernelTimesTable table;
  const KernelTimes* const first = &table.find(0x1000, 1000);
  EXPECT_EQ(&table.find(0x1000, 1010), first);
  EXPECT_NE(&table.find(0x1000, 1500), first);
  EXPECT_NE(&table.find(0x1010, 1000), first);
}

/// Calls `launch(mark)`, whose body calls `mark()`, until a launch has run on the calling thread alone. The first
/// trial comes after a few launches, whichever way is quicker.
template <class Launch>
void repeat_until_alone(const Launch& launch) {
  const auto caller = std::this_thread::get_id();
  std::atomic<bool> used_pool{true};
  const auto mark = [&] {
    if (std::this_thread::get_id() != caller) used_pool = true;
  };
  for (int round = 0; round < 1000 && used_pool; ++round) {
    used_pool = false;
    launch(mark);
  }
  if (used_pool) GTEST_SKIP() << "The pool is too slow here for a launch to be tried alone.";
}

TEST(Alone, SumsAndScansKeepTheirBits) {
  const Range range(Host::impl_new_instance(2), 0, 101);
  std::vector<float> sums, totals;
  repeat_until_alone([&](const auto& mark) {
    const auto add = [&](int i, float& sum, bool /*is_final*/ = false) {
      mark();
      sum += 1.0F / float(i + 1);
    };
    Kokkos::parallel_reduce(range, add, sums.emplace_back());
    Kokkos::parallel_scan(range, add, totals.emplace_back());
  });
  EXPECT_EQ(sums, std::vector<float>(sums.size(), sums[0]));
  EXPECT_EQ(totals, std::vector<float>(totals.size(), totals[0]));
}

TEST(Alone, EachSubrangeHasItsOwnWorker) {
  const Host space = Host::impl_new_instance(2);
  const Kokkos::Experimental::UniqueToken<Host> tokens(space);
  repeat_until_alone([&](const auto& mark) {
    Kokkos::parallel_for(Range(space, 0, 10), [&](int i) {
      mark();
      EXPECT_EQ(Host::impl_hardware_thread_id(), i / 5);
      EXPECT_EQ(Kokkos::Experimental::AcquireUniqueToken(tokens).value(), i / 5);
    });
  });
}

TEST(Alone, ALaunchThatTurnsOutLongGoesOnOnThePool) {
  if (Host::name() == std::string("HPX")) GTEST_SKIP() << "HPX's workers may share an OS thread.";
  const Range range(Host::impl_new_instance(2), 0, 4);
  const auto caller = std::this_thread::get_id();
  for (int round = 0; round < 8; ++round) {
    const bool is_long = round == 7;
    std::vector<int> prefixes(4), visits(4);
    Kokkos::parallel_scan(range, [&](int i, int& running, bool is_final) {
      if (is_long && i == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      EXPECT_FALSE(is_long && i == 3 && std::this_thread::get_id() == caller);
      if (is_final) prefixes[i] = running;
      ++visits[i];
      ++running;
    });
    EXPECT_EQ(prefixes, (std::vector<int>{0, 1, 2, 3}));
    EXPECT_EQ(visits, (std::vector<int>{2, 2, 1, 1}));
  }
}

TEST(Alone, NeverTakesALaunchOfOneItemForEachThread) {
  if (Host::name() == std::string("HPX")) GTEST_SKIP() << "HPX's workers may share an OS thread.";
  const Range range(Host::impl_new_instance(2), 0, 2);
  for (int round = 0; round < 100; ++round) {
    std::thread::id threads[2];
    Kokkos::parallel_for(range, [&](int i) { threads[i] = std::this_thread::get_id(); });
    ASSERT_NE(threads[0], threads[1]);
  }
}

}  // namespace
#endif
