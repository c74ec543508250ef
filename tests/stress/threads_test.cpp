// Many host threads launch, allocate and free at once. The `threads` preset runs this under ThreadSanitizer.
#include <mutex>
#include <random>
#include <thread>

#include "chores.hpp"

namespace {

constexpr int thread_count = 8;
constexpr int steps = 40;

/// Each thread does seeded chores on the default instance, on one that all share, and on its own. It also swaps Views
/// with the others, so that a View is freed by another thread than made it.
template <class Space>
void work_in_threads(unsigned seed) {
  using Chores = test::Chores<Space>;
  const Space shared = test::new_instance(Space());
  typename Chores::Numbers passed_on;
  std::mutex mutex;

  const auto work = [&](unsigned own_seed) {
    std::mt19937 random(own_seed);
    const Space instances[] = {Space(), shared, test::new_instance(Space())};
    for (int step = 0; step < steps; ++step) {
      const Kokkos::Profiling::ScopedRegion region("step");
      const Space& space = instances[random() % 3];
      const std::size_t chore = random() % std::size(Chores::all);
      const int n = 1 + static_cast<int>(random() % 3000);
      EXPECT_TRUE(Chores::all[chore](space, n)) << "seed " << own_seed << ", step " << step << ", chore " << chore;

      auto numbers = Chores::count_up(space, n);
      random() % 2 == 0 ? space.fence() : Kokkos::fence();
      {
        const std::lock_guard<std::mutex> lock(mutex);
        numbers = std::exchange(passed_on, numbers);
      }
      EXPECT_TRUE(Chores::counts_up(space, numbers, numbers.extent_int(0))) << "seed " << own_seed;
    }
  };
  std::thread threads[thread_count];
  for (std::thread& thread : threads) thread = std::thread(work, seed++);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(passed_on.use_count(), 1);
}

SPACE_TEST(Threads, ShareInstancesAndViews) { work_in_threads<Space>(100); }

SPACE_TEST(Threads, AreAllCountedByTheProfiler) {
  Kokkos::finalize();
  setenv("SPOROS_PROFILE", "1", 1);
  setenv("SPOROS_TRACE", test::null_device, 1);
  setenv("SPOROS_DEVICE_CACHE_MB", "1", 1);  // so small that threads evict each other's blocks
  Kokkos::initialize();
  work_in_threads<Space>(200);
  testing::internal::CaptureStderr();
  Kokkos::finalize();
  const std::string table = testing::internal::GetCapturedStderr();
  for (const char* name : {"SPOROS_PROFILE", "SPOROS_TRACE", "SPOROS_DEVICE_CACHE_MB"}) unsetenv(name);
  Kokkos::initialize();

  EXPECT_EQ(std::stoi(table.substr(table.find('\n', table.find("Regions")))), thread_count * steps) << table;
  EXPECT_EQ(table.find("Still alive"), std::string::npos) << table;
}

}  // namespace
