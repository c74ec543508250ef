// Spaces, what each can reach, raw memory, and instances.
#include <thread>

#include "support/test.hpp"

using Kokkos::SpaceAccessibility;
using DefaultMemory = Kokkos::DefaultExecutionSpace::memory_space;

static_assert(Kokkos::is_execution_space_v<Kokkos::Serial> && !Kokkos::is_memory_space_v<Kokkos::Serial>);
static_assert(Kokkos::is_memory_space_v<Kokkos::HostSpace> && !Kokkos::is_execution_space_v<Kokkos::HostSpace>);
static_assert(Kokkos::is_device_v<Kokkos::Serial::device_type> && !Kokkos::is_space_v<int>);
static_assert(SpaceAccessibility<Kokkos::HostSpace, DefaultMemory>::accessible == !SPOROS_HAS_GPU);
#if defined(KOKKOS_HAS_SHARED_SPACE)
static_assert(SpaceAccessibility<Kokkos::Serial, Kokkos::SharedSpace>::accessible);
static_assert(SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::SharedHostPinnedSpace>::accessible);
static_assert(SpaceAccessibility<Kokkos::HostSpace, Kokkos::SharedHostPinnedSpace>::assignable);
static_assert(SpaceAccessibility<DefaultMemory, Kokkos::SharedSpace>::assignable);
static_assert(SpaceAccessibility<Kokkos::SharedSpace, DefaultMemory>::assignable == !SPOROS_HAS_GPU);
#endif
static_assert(
    std::is_same_v<SpaceAccessibility<Kokkos::Serial, DefaultMemory>::space::memory_space, Kokkos::HostSpace>);
static_assert(std::is_same_v<Kokkos::View<int**>::array_layout,
                             std::conditional_t<SPOROS_HAS_GPU, Kokkos::LayoutLeft, Kokkos::LayoutRight>>);

#if defined(KOKKOS_HAS_SHARED_SPACE)
template <class Space, class Memory>
void check_both_sides_share() {
  const Kokkos::View<int*, Memory> view("shared", 100);
  EXPECT_EQ(view(99), 0);
  view(99) = 5;
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 100), KOKKOS_LAMBDA(int i) { view(i) += i; });
  Space().fence();
  EXPECT_EQ(view(99), 104);
}

SPACE_TEST(Memory, SharedAndPinnedServeBothSides) {
  check_both_sides_share<Space, Kokkos::SharedSpace>();
  check_both_sides_share<Space, Kokkos::SharedHostPinnedSpace>();
}
#endif

SPACE_TEST(Memory, MallocReallocAndFree) {
  auto* data = static_cast<int*>(Kokkos::kokkos_malloc<Space>("raw", 3 * sizeof(int)));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(data) % 64, 0U);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i) { data[i] = i + 1; });
  data = static_cast<int*>(Kokkos::kokkos_realloc<Space>(data, 1000 * sizeof(int)));
  EXPECT_ERROR(Kokkos::kokkos_realloc<Space>(data, std::size_t(1) << 50), "Out of memory", "\"raw\"");
  EXPECT_EQ(test::to_vector(Kokkos::View<int*, Space>(data, 3)), (std::vector<int>{1, 2, 3}));
  if (test::is_gpu<Space>) {
    EXPECT_ERROR(Kokkos::kokkos_free<Kokkos::HostSpace>(data), "\"raw\"", "Host");
  }
  Kokkos::kokkos_free<Space>(data);
  EXPECT_ERROR(Kokkos::kokkos_free<Space>(data), "already freed");
  Kokkos::kokkos_free<Space>(nullptr);
  EXPECT_EQ(Kokkos::kokkos_malloc<Space>(0), nullptr);
  EXPECT_EQ(Kokkos::kokkos_realloc<Space>(Kokkos::kokkos_malloc<Space>(8), 0), nullptr);
}

SPACE_TEST(Memory, RunningOutIsAnErrorThatLeavesTheSpaceUsable) {
  using Doubles = Kokkos::View<double*, Space>;
  EXPECT_ERROR(Doubles("huge", std::size_t(1) << 47), "Out of memory", "\"huge\"", "1125899906842624");
  EXPECT_EQ(test::to_vector(Doubles("small", 2)), (std::vector<double>{0, 0}));
}

SPACE_TEST(Instances, AreQueuesOfTheirOwn) {
  const auto parts = Kokkos::Experimental::partition_space(Space(), 1, 2.0);
  EXPECT_TRUE(Space() == Space() && parts[0] == Space(parts[0]));
  EXPECT_TRUE(parts[0] != parts[1] && parts[0] != Space());
  EXPECT_ERROR(Kokkos::Experimental::partition_space(Space(), 1, 0), "Weight 1");

  constexpr int n = 50000;
  const Kokkos::View<int**, Kokkos::LayoutRight, test::PinnedOrHost> host("host", 2, n);
  for (int p = 0; p < 2; ++p) {
    const auto row = Kokkos::subview(host, p, Kokkos::ALL);
    for (int i = 0; i < n; ++i) row(i) = i;
    const Kokkos::View<int*, Space> device(Kokkos::view_alloc(parts[p], "device"), n);
    Kokkos::deep_copy(parts[p], device, row);
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(parts[p], 0, n), KOKKOS_LAMBDA(int i) { device(i) *= p + 2; });
    Kokkos::deep_copy(parts[p], row, device);
  }
  for (int p = 0; p < 2; ++p) {
    parts[p].fence("part");
    for (int i = 0; i < n; ++i) ASSERT_EQ(host(p, i), i * (p + 2));
  }
}

/// Each kernel adds without atomics, so two that overlapped would lose counts.
template <class Space>
void count_and_check(const Space& space, const Kokkos::View<int*, Space>& counts, int* wrong) {
  const Kokkos::RangePolicy<Space> all(space, 0, counts.size());
  for (int round = 0; round < 30; ++round) {
    const Kokkos::View<int*, Space> own(Kokkos::view_alloc(space, "own"), counts.size());
    Kokkos::parallel_for(all, KOKKOS_LAMBDA(int i) { ++counts(i); });
    int total = 0;
    int sum = 0;
    Kokkos::parallel_scan(
        all,
        KOKKOS_LAMBDA(int i, int& running, bool is_final) {
          ++running;
          if (is_final) own(i) = running;
        },
        total);
    Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, int& part) { part += own(i) - i; }, sum);
    *wrong += total != counts.extent_int(0) || sum != total;
  }
}

SPACE_TEST(Instances, AnyHostThreadMayLaunchOnAnyOfThem) {
  const Space spaces[] = {Space(), test::new_instance(Space())};
  const Kokkos::View<int*, Space> counts[] = {Kokkos::View<int*, Space>("a", 5000),
                                              Kokkos::View<int*, Space>("b", 5000)};
  std::vector<int> wrong(8);
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (int t = 0; t < 8; ++t) threads.emplace_back(count_and_check<Space>, spaces[t % 2], counts[t % 2], &wrong[t]);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(wrong, std::vector<int>(8));
  for (const auto& each : counts) EXPECT_EQ(test::to_vector(each), std::vector<int>(5000, 4 * 30));
}
