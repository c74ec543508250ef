// What only the emulated GPU of a checked build can see, and the correct programs that look much the same.
#include "support/stops.hpp"
#include "support/teams.hpp"

#if defined(SPOROS_CHECKED) && defined(SPOROS_ENABLE_EMULATED_GPU)
namespace {

using Kokkos::View;
using Gpu = sporos::EmulatedGpu;
using Team = test::Team<Gpu>;
using Shared = View<int*, Kokkos::SharedSpace>;
using OnHost = View<int*, Kokkos::HostSpace>;

template <class Body>
void run(const Body& body) {
  Kokkos::parallel_for("sweep", 4, body);
}

struct Solver {
  View<int*> field{"field", 4};
  std::vector<int> table = {1, 2, 3, 4};

  void step_through_this() const {
    run([this](int i) { field(i) = 1; });
  }
  void step_through_the_vector() const {
    run(KOKKOS_CLASS_LAMBDA(int i) { field(i) = table[i]; });
  }
  void step() const {
    run(KOKKOS_CLASS_LAMBDA(int i) { field(i) = static_cast<int>(table.size()); });
  }
};

TEST(HostPointerDeathTest, AKernelMayNotFollowOne) {
  const char* const captured = "\"sweep\" reached into host memory.*KOKKOS_CLASS_LAMBDA";
  const Solver solver;
  static const Solver lasting;
  const View<int*> field = solver.field;
  const int* const table = solver.table.data();
  const Kokkos::Array<int, 2000> ballast{};
  const OnHost host("host", 4);
  int* const raw = host.data();
  EXPECT_STOP(solver.step_through_this(), captured);
  EXPECT_STOP(lasting.step_through_this(), captured);
  EXPECT_STOP(solver.step_through_the_vector(), captured);
  EXPECT_STOP(run([&](int i) { field(i) = 1; }), captured);
  EXPECT_STOP(run([=](int i) { field(i) = table[i] + ballast[i]; }), captured);
  EXPECT_STOP(run([=](int i) { raw[i] = 1; }), "\"sweep\" followed a pointer into View \"host\"");
}

TEST(HostPointer, AKernelMayHoldOne) {
  const Solver solver;
  solver.step();
  EXPECT_EQ(test::to_vector(solver.field), std::vector<int>(4, 4));

  const View<std::uintptr_t*> stored("stored", 4);
  const Shared calls("calls", 4);
  const auto from_one = reinterpret_cast<std::uintptr_t>(calls.data()) - sizeof(int);
  int (*const twice)(int) = [](int x) { return 2 * x; };
  run([=, address = &solver](int i) {
    stored(i) = reinterpret_cast<std::uintptr_t>(address);
    reinterpret_cast<int*>(from_one)[i + 1] += twice(1);
  });
  EXPECT_EQ(test::to_vector(stored)[3], reinterpret_cast<std::uintptr_t>(&solver));
  EXPECT_EQ(test::to_vector(calls), std::vector<int>(4, 2));
}

TEST(DevicePointerDeathTest, ItsViewIsNamed) {
  const View<int*> field("field", 4);
  int* const raw = field.data();
  EXPECT_STOP(static_cast<volatile int&>(raw[2]) = 1, "The host followed a pointer into View \"field\"");
  EXPECT_STOP(run([=](int i) { raw[i + 1] = 1; }), "\"sweep\" wrote through a pointer past the end of View \"field\"");
}

TEST(Fence, TheHostMayNotIndexWhatAKernelWrites) {
  const Shared field("field", 8);
  const View<int, Kokkos::SharedHostPinnedSpace> total("total");
  run([=](int i) { field(2 * i) = 1; });
  Kokkos::parallel_reduce("count", 4, [](int, int& sum) { ++sum; }, total);
  EXPECT_EQ(field(1), 0);
  EXPECT_ERROR(field(2), "View \"field\" before the fence", "Kernel \"sweep\" writes");
  EXPECT_ERROR(Shared(field.data() + 4, 1)(0), "View \"field\"", "\"sweep\"");
  EXPECT_ERROR(total(), "View \"total\"", "\"count\"");
  test::new_instance().fence();
  EXPECT_ERROR(field(2), "\"sweep\"");
  Gpu().fence();
  EXPECT_EQ(field(2) + total(), 5);
}

TEST(Fence, TheHostMayNotIndexWhatACopyWrites) {
  const View<int*> field("field", 4);
  const OnHost mirror("mirror", 8);
  Kokkos::deep_copy(field, 7);
  Kokkos::deep_copy(Gpu(), Kokkos::subview(mirror, std::pair(0, 4)), field);
  mirror(4) = 1;
  EXPECT_ERROR(mirror(3), "View \"mirror\" before the fence", "deep_copy");
  Kokkos::fence();
  EXPECT_EQ(mirror(3) + mirror(4), 8);
}

TEST(Fence, BothSidesMayReadAtOnceAndWriteTheirOwnParts) {
  const Shared input("input", 4);
  const Shared output("output", 8);
  const OnHost staged("staged", 4);
  const View<int*> device("device", 4);
  Kokkos::deep_copy(input, 3);
  run([=](int i) { device(i) = output(i) = input(i); });
  Kokkos::deep_copy(Gpu(), staged, device);
  Kokkos::deep_copy(Gpu(), device, staged);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(4, 8),
                       [=](int i) { output(i) = input(i - 4); });
  EXPECT_EQ(test::to_vector(output), std::vector<int>(8, 3));
}

TEST(FenceDeathTest, TheHostMayNotChangeWhatTheGpuReads) {
  const Shared input("input", 4);
  const OnHost source("source", 4);
  const View<int*> field("field", 4);
  EXPECT_STOP((run([=](int i) { field(i) = input(i); }), input(2) = 1), "changed View \"input\".*\"sweep\" reads it");
  EXPECT_STOP((Kokkos::deep_copy(Gpu(), field, source), source.data()[1] = 1), "changed View \"source\".*deep_copy");
}

template <class Body>
void run_teams(const Body& body) {
  Kokkos::parallel_for("teams", Kokkos::TeamPolicy<>(2, 64).set_scratch_size(0, Kokkos::PerTeam(64)), body);
}

TEST(TeamDeathTest, EveryThreadMeetsEachBarrier) {
  const auto leaves_early = [](const Team& team, auto&... /*sum*/) {
    if (team.team_rank() >= 5) return;
    team.team_barrier();
  };
  int sum = 0;
  EXPECT_STOP(run_teams(leaves_early), "\"teams\".* 5 of a team's 64");
  EXPECT_STOP(Kokkos::parallel_reduce("teams", Kokkos::TeamPolicy<>(2, 64), leaves_early, sum), "\"teams\".*barrier");
}

TEST(TeamDeathTest, RawScratchHasAnEnd) {
  const auto fill = [](std::size_t bytes) {
    run_teams([=](const Team& team) { static_cast<int*>(team.team_shmem().get_shmem(bytes))[team.team_rank()] = 1; });
  };
  EXPECT_STOP(fill(64), "\"teams\" wrote past the end of its 64 bytes of level 0 scratch");
#if !defined(__SANITIZE_ADDRESS__)  // a sanitized build has its own report for a null pointer
  EXPECT_STOP(fill(256), "\"teams\" followed a null pointer");
#endif
}

}  // namespace
#endif
