// What is particular to OpenACC and OpenMP target: where kernels run, and the program's own directives beside ours.
#include "support/teams.hpp"

#if TEST_HAS_DIRECTIVES
#include <Kokkos_Graph.hpp>

#include <sstream>
#include <thread>

namespace {

using Device = Kokkos::DefaultExecutionSpace;
using Kokkos::View;

#if defined(KOKKOS_ENABLE_OPENACC)
static_assert(std::is_same_v<Device, Kokkos::Experimental::OpenACC>);
static_assert(std::is_same_v<Device::memory_space, Kokkos::Experimental::OpenACCSpace>);
bool has_gpu() { return acc_get_device_type() != acc_device_host; }
int is_offloaded() { return __builtin_acc_on_device(acc_device_not_host); }
#else
static_assert(std::is_same_v<Device, Kokkos::Experimental::OpenMPTarget>);
static_assert(std::is_same_v<Device::memory_space, Kokkos::Experimental::OpenMPTargetSpace>);
bool has_gpu() { return omp_get_num_devices() > 0; }
int is_offloaded() { return omp_is_initial_device() == 0; }
#endif

static_assert(!Kokkos::has_shared_space && !Kokkos::has_shared_host_pinned_space);

/// Both runtimes fall back on the host without a word. Set SPOROS_TEST_NEEDS_GPU where that must not happen.
TEST(Directives, EveryPatternRunsOnTheGpuIfThereIsOne) {
  ASSERT_TRUE(has_gpu() || std::getenv("SPOROS_TEST_NEEDS_GPU") == nullptr);
  const View<int[7]> where("where");
  const auto note = KOKKOS_LAMBDA(int pattern) { where(pattern) = 1 + is_offloaded(); };
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> box({0, 0}, {1, 1});
  const Kokkos::TeamPolicy<> team(1, 1);
  int sum = 0;
  Kokkos::parallel_for(1, note);
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int) { note(1); });
  Kokkos::parallel_for(team, KOKKOS_LAMBDA(const test::Team<Device>&) { note(2); });
  Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int, int&) { note(3); }, sum);
  Kokkos::parallel_reduce(box, KOKKOS_LAMBDA(int, int, int&) { note(4); }, sum);
  Kokkos::parallel_reduce(team, KOKKOS_LAMBDA(const test::Team<Device>&, int&) { note(5); }, sum);
  Kokkos::parallel_scan(1, KOKKOS_LAMBDA(int, int&, bool) { note(6); });
  EXPECT_EQ(test::to_vector(where), std::vector<int>(7, has_gpu() ? 2 : 1));

  std::ostringstream description;
  Device().print_configuration(description);
  EXPECT_TRUE(test::mentions(description.str(), {has_gpu() ? "device " : "kernels run on the host"}));
}

TEST(Directives, AProgramsOwnRegionSharesTheMemoryOfViews) {
  const View<int*> squares("squares", 100);
  int* const data = squares.data();
#if defined(KOKKOS_ENABLE_OPENACC)
  const Device space(/*async_arg=*/3);
  EXPECT_NE(space, Device());
#pragma acc parallel loop deviceptr(data) async(space.acc_async_queue())
#else
  const Device space;
#pragma omp target teams distribute parallel for is_device_ptr(data)
#endif
  for (int i = 0; i < 100; ++i) data[i] = i * i;
  int sum = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<>(space, 0, 100), KOKKOS_LAMBDA(int i, int& s) { s += squares(i); }, sum);
  EXPECT_EQ(sum, 99 * 100 * 199 / 6);
}

TEST(Directives, AViewMayWrapAProgramsOwnDeviceMemory) {
#if defined(KOKKOS_ENABLE_OPENACC)
  const std::shared_ptr<void> memory(acc_malloc(3 * sizeof(int)), acc_free);
#else
  const int device = omp_get_default_device();
  const std::shared_ptr<void> memory(omp_target_alloc(3 * sizeof(int), device),
                                     [=](void* data) { omp_target_free(data, device); });
#endif
  const View<int*> wrapped(static_cast<int*>(memory.get()), 3);
  const std::vector<int> values{4, 5, 6};
  Kokkos::deep_copy(wrapped, View<const int*, Kokkos::HostSpace>(values.data(), 3));
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { wrapped(i) *= 2; });
  EXPECT_EQ(test::to_vector(wrapped), (std::vector<int>{8, 10, 12}));
}

/// Sizes around the levels of the tree, from several threads, each of which needs counters of its own.
TEST(Directives, ReductionsLeaveTheirCountersReadyForTheNext) {
  const auto sum_ranges = [] {
    for (const long n : {1, 15, 16, 17, 255, 256, 257, 4097, 65537, 1048577, 2}) {
      long sum = 0;
      Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(long i, long& part) { part += i + 1; }, sum);
      EXPECT_EQ(sum, n * (n + 1) / 2);
    }
  };
  std::vector<std::thread> threads(3);
  for (std::thread& thread : threads) thread = std::thread(sum_ranges);
  for (std::thread& thread : threads) thread.join();
}

struct Sums {
  long of[40] = {};

  Sums& operator+=(const Sums& other) {
    for (int k = 0; k < 40; ++k) of[k] += other.of[k];
    return *this;
  }
  Sums operator+(const Sums& other) const { return Sums(*this) += other; }
};

TEST(Directives, TeamsExchangeValuesOfAnySize) {
  const int threads = test::team_size<Device>(19, 1);
  int wrong = -1;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<>(3, threads, 8),
      KOKKOS_LAMBDA(const test::Team<Device>& team, int& count) {
        Sums sums;
        Kokkos::parallel_reduce(
            Kokkos::TeamVectorRange(team, 80), [](int i, Sums& part) { part.of[i / 2] += i; }, sums);
        Sums own;
        own.of[39] = team.team_rank();
        const long before = team.team_scan(own).of[39];
        for (int k = 0; k < 40; ++k) count += sums.of[k] != 4 * k + 1;
        count += before != team.team_rank() * (team.team_rank() - 1) / 2;
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

TEST(Directives, AKernelMayPrintWhileItHoldsAView) {
  const View<int*> numbers = test::to_view<Device>(std::vector<int>{4, 5});
  testing::internal::CaptureStdout();
  Kokkos::parallel_for(
      1, KOKKOS_LAMBDA(int) {
        const auto last = Kokkos::subview(numbers, 1);
        Kokkos::printf("numbers\n");
        printf("%d and ", numbers(0));
        Kokkos::printf("%d\n", last());
      });
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "numbers\n4 and 5\n");
}

/// A graph's host node cannot share memory with its kernels here, so it copies.
TEST(Directives, AGraphKeepsKernelsAndHostCallsInOrder) {
  const View<int> digits("digits");
  const auto append_1 = KOKKOS_LAMBDA { digits() = 10 * digits() + 1; };
  const auto append_2 = [digits] { Kokkos::deep_copy(digits, 10 * test::on_host(digits)() + 2); };
  const Kokkos::Experimental::Graph<Device> graph;
  graph.root_node().then(append_1).then_host("two", append_2).then(append_1);
  graph.submit();
  graph.submit();
  EXPECT_EQ(test::on_host(digits)(), 121121);
}

TEST(Directives, ALaunchThatDiffersInOneCaptureIsNotTakenForAnEarlierOne) {
  const View<long> sum("sum");
  constexpr int launches = 3000;  // more than are kept
  for (int k = 0; k < launches; ++k) {
    const int term = k % 2 == 0 ? k : 1;
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { sum() += term; });
  }
  EXPECT_EQ(test::on_host(sum)(), (launches / 2) * (launches / 2));
}

TEST(Directives, FreedMemoryIsReusedAndRunningOutIsAnError) {
  const void* const first = View<char*>("first", 123456).data();
  EXPECT_EQ(View<char*>("second", 123456).data(), first);
  EXPECT_ERROR(View<char*>("huge", 1L << 50), "\"huge\"", Device::memory_space::name());
  EXPECT_EQ(test::to_vector(View<int*>("after", 3)), std::vector<int>(3));
}

}  // namespace
#endif
