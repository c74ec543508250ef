// The mistakes that the emulated GPU makes visible.
#include <algorithm>
#include <cmath>
#include <csignal>

#include "support/teams.hpp"

#if defined(SPOROS_ENABLE_EMULATED_GPU)
#include <sys/mman.h>

using Kokkos::View;
using Team = test::Team<sporos::EmulatedGpu>;
using Shared = View<int*, Kokkos::SharedSpace>;

TEST(EmulatedGpu, HasTheWaveWidthOfTheEnvironment) {
  const char* const asked = std::getenv("SPOROS_EMULATED_WAVE");
  EXPECT_EQ(std::to_string(Kokkos::TeamPolicy<>::vector_length_max()), asked != nullptr ? asked : "32");
}

TEST(EmulatedGpu, WorkWaitsForAFenceOfItsOwnInstance) {
  const Shared done("done", 2);
  const sporos::EmulatedGpu other = test::new_instance();
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { done(0) = 1; });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(other, 0, 1), KOKKOS_LAMBDA(int) { done(1) = 1; });
  const int* const early = done.data();  // a checked build would stop at done(0)
  EXPECT_EQ(early[0] + early[1], 0);
  other.fence();
  EXPECT_TRUE(early[0] == 0 && early[1] == 1);
  Kokkos::fence();
  EXPECT_EQ(done(0), 1);
}

TEST(EmulatedGpu, UninitialisedMemoryIsLoudEvenWhenReused) {
  if (test::is_diagnosed()) GTEST_SKIP() << "the diagnosis stops a read of what was never written";
  for (int round = 0; round < 2; ++round) {
    const View<double*> raw(Kokkos::ViewAllocateWithoutInitializing("raw"), 3);
    EXPECT_TRUE(std::isnan(test::to_vector(raw)[2]));
    Kokkos::deep_copy(raw, 1.0);
  }
  const Shared seen("seen", 1);
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(1, 1).set_scratch_size(0, Kokkos::PerTeam(4)),
      KOKKOS_LAMBDA(const Team& team) { seen(0) = *static_cast<int*>(team.team_shmem().get_shmem(4)); });
  Kokkos::fence();
  EXPECT_GT(seen(0), 2000000000);
}

/// A list that kernels append to.
struct Log {
  View<std::intptr_t[500], Kokkos::SharedSpace> entries{"entries"};
  View<int, Kokkos::SharedSpace> count{"count"};

  void add(std::intptr_t entry) const { entries(Kokkos::atomic_fetch_inc(&count())) = entry; }
  std::vector<std::intptr_t> all() const { return {entries.data(), entries.data() + count()}; }
};

TEST(EmulatedGpu, BlocksAndThreadsRunOutOfOrder) {
  const Log team_log;
  const Log thread_log;
  for (int round = 0; round < 4; ++round) {
    Kokkos::parallel_for(Kokkos::TeamPolicy<>(101, 100), [=](const Team& team) {
      if (team.team_rank() == 0) team_log.add(round * 101 + team.league_rank());
      if (team.league_rank() == 0) thread_log.add(round * 100 + team.team_rank());
    });
    Kokkos::fence();
  }
  const auto teams = team_log.all();
  const auto threads = thread_log.all();
  EXPECT_TRUE(teams.size() == 404 && !std::is_sorted(teams.begin(), teams.end()));
  EXPECT_TRUE(threads.size() == 400 && !std::is_sorted(threads.begin(), threads.end()));
}

/// The number of stacks that a team's threads ran on.
static std::size_t stacks_used(bool meets) {
  const Log log;
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 70), [=](const Team& team) {
    log.add(reinterpret_cast<std::intptr_t>(__builtin_frame_address(0)));
    if (meets) team.team_barrier();
  });
  Kokkos::fence();
  auto frames = log.all();
  std::sort(frames.begin(), frames.end());
  return std::unique(frames.begin(), frames.end()) - frames.begin();
}

TEST(EmulatedGpu, OnlyAKernelThatWaitsUsesFibers) {
  EXPECT_EQ(stacks_used(false), 1U);
  EXPECT_EQ(stacks_used(true), 70U);
}

TEST(EmulatedGpu, HasAGpusLimits) {
  const auto nothing = KOKKOS_LAMBDA(const Team&){};
  EXPECT_ERROR(Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 256, 8), nothing), "at most 128");
  EXPECT_ERROR(Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 1).set_scratch_size(0, Kokkos::PerTeam(49 << 10)), nothing),
               "50176");
}

TEST(EmulatedGpuDeathTest, TheHostMayNotTouchItsMemory) {
  const View<int*> device("device", 4);
  EXPECT_DEATH(static_cast<volatile int&>(*device.data()) = 1, "he host .* memory of the emulated GPU");
}

static void unmap_during_a_copy() {
  const View<char*> device("device", 4096);
  void* const page = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Kokkos::deep_copy(sporos::EmulatedGpu(), device, View<char*, Kokkos::HostSpace>(static_cast<char*>(page), 4096));
  munmap(page, 4096);
  Kokkos::fence();
}

TEST(EmulatedGpuDeathTest, ACopyNeedsItsMemoryUntilTheFence) {
  EXPECT_DEATH(unmap_during_a_copy(), "host memory that is gone.*until the fence");
}

static void wait_at_different_barriers() {
  Kokkos::parallel_for(
      "split", Kokkos::TeamPolicy<>(1, 1, 4), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 1), [&](int) { team.team_barrier(); });
      });
  Kokkos::fence();
}

TEST(EmulatedGpuDeathTest, AHangIsReported) {
  EXPECT_DEATH(wait_at_different_barriers(), "\"split\" aborted: it would hang");
}

template <class Mistake>
static void in_kernel(const Mistake& mistake) {
  const View<int*> field("field", 4);
  const View<int*, Kokkos::HostSpace> mirror("mirror", 4);
  Kokkos::parallel_for("outer", 1, [=](int) { mistake(field, mirror); });
  Kokkos::fence();
}

#define EXPECT_REFUSED(statement, pattern)                                                              \
  EXPECT_DEATH(in_kernel([]([[maybe_unused]] auto field, [[maybe_unused]] auto mirror) { statement; }), \
               "Kernel \"outer\" aborted: " pattern ".*inside a GPU kernel")

TEST(EmulatedGpuDeathTest, AKernelMayNotUseTheRuntime) {
  EXPECT_REFUSED(View<int*>("inner", 4).data(), "Allocating \"inner\"");
  EXPECT_REFUSED(Kokkos::parallel_for("inner", 1, [](int) {}), "Kernel \"inner\"");
  EXPECT_REFUSED(Kokkos::deep_copy(field, mirror), "A deep_copy to \"field\"");
  EXPECT_REFUSED(Kokkos::deep_copy(field, 1), "A deep_copy to \"field\"");
  EXPECT_REFUSED(Kokkos::fence("inner"), "The fence \"inner\"");
  EXPECT_REFUSED(sporos::EmulatedGpu().fence("inner"), "The fence \"inner\"");
  EXPECT_DEATH(in_kernel([](auto, auto) { sporos::empty_device_cache(); }), "\"outer\" aborted: .*used the GPU");
}

TEST(AddressRanges, ReusesAndJoinsFreedRanges) {
  Kokkos::Impl::AddressRanges ranges(100);
  for (std::size_t k = 0; k < 10; ++k) EXPECT_EQ(ranges.take(10), 10 * k);
  EXPECT_EQ(ranges.take(1), ranges.none);
  for (const std::size_t start : {10, 30, 70, 20}) EXPECT_EQ(ranges.give_back(start), 10U);
  EXPECT_EQ(ranges.take(31), ranges.none);
  EXPECT_EQ(ranges.take(5), 70U);
  EXPECT_EQ(ranges.take(30), 10U);
  EXPECT_EQ(ranges.take(5), 75U);
}

/// Calls `end` in one kernel, and waits for it by way of another, which must not get the blame.
static void end_in_kernel(void (*end)()) {
  Kokkos::parallel_for("doomed", 1, [=](int) { end(); });
  int sum = 0;
  Kokkos::parallel_reduce("bystander", 1, [](int, int&) {}, sum);
}

TEST(EmulatedGpuDeathTest, AKernelIsNamedOnceHoweverItEnds) {
  EXPECT_DEATH(end_in_kernel([] { Kokkos::abort("no mass"); }), "^[^K]*Kernel \"doomed\" aborted: no mass[^K]*$");
  EXPECT_DEATH(end_in_kernel([] { throw std::exception(); }), "Kernel \"doomed\" aborted");
  EXPECT_DEATH(end_in_kernel([] { std::raise(SIGFPE); }), "Kernel \"doomed\" divided");
  EXPECT_DEATH(Kokkos::abort("no mass"), "^[^K]*no mass[^K]*$");
}
#endif
