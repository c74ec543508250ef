// What the profiler says of the kernels that have run on this build's GPU.
#include "profiled.hpp"

#if SPOROS_HAS_GPU
#include <Kokkos_Graph.hpp>

namespace {

using Default = Kokkos::DefaultExecutionSpace;
using GpuTables = test::Profiled;
using test::cell;

/// The columns of the table of launches.
struct Launch {
  Launch(const std::string& tables, const std::string& label) {
    std::istringstream in(test::lines_with(tables, '"' + label + '"').at(0));
    char percent = 0;
    in >> iterations >> blocks >> threads >> shared >> registers >> occupancy >> percent >> rounds;
    EXPECT_EQ(percent, '%') << tables;
  }

  long iterations = 0, blocks = 0, threads = 0, shared = 0;
  std::string registers;
  int occupancy = 0;
  double rounds = 0;
};

struct Nothing {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/) const {}
  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& /*team*/) const {}
};

TEST_F(GpuTables, GiveTheLargestLaunchOfEachKernel) {
  const std::string tables = run({"--sporos-profile"}, [] {
    for (const int size : {10, 5000, 5001, 4999, 7}) Kokkos::parallel_for("range", size, Nothing());
    Kokkos::parallel_for("box", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 0}, {31, 40}), Nothing());
    Kokkos::parallel_for("lean", Kokkos::TeamPolicy<>(300, 16, 4), Nothing());
    Kokkos::parallel_for("greedy", Kokkos::TeamPolicy<>(300, 16, 4).set_scratch_size(0, Kokkos::PerTeam(30000)),
                         Nothing());
  });
  EXPECT_EQ(Launch(tables, "range").iterations, 5001);
  EXPECT_EQ(Launch(tables, "box").iterations, 1200);
  const Launch lean(tables, "lean"), greedy(tables, "greedy");
  EXPECT_TRUE(lean.iterations == 300 && lean.blocks == 300 && lean.threads == 64) << tables;
  EXPECT_TRUE(lean.shared < 30000 && greedy.shared >= 30000) << tables;
  EXPECT_TRUE(0 < greedy.occupancy && lean.occupancy <= 100) << tables;
  if (!test::device_is_cpu()) {  // whose local memory holds them all
    EXPECT_TRUE(greedy.occupancy < lean.occupancy && greedy.rounds > lean.rounds) << tables;
  }
#if defined(VENDOR)
  EXPECT_NE(lean.registers, "-") << tables;
#else
  EXPECT_EQ(lean.registers, "-") << tables;
#endif
  EXPECT_EQ(bool(test::mentions(tables, {"The GPU stood idle for ", "The run is bound by "})),
            test::is_real_gpu<Default>);
  EXPECT_NE(bool(test::mentions(tables, {"This GPU is emulated"})), test::is_real_gpu<Default>);
}

TEST_F(GpuTables, CountEveryLaunch) {
  const std::string tables = run({"--sporos-profile"}, [] {
    for (int round = 0; round < 1000; ++round) {
      Kokkos::parallel_for("short", 1, Nothing());
      if (round % 50 == 0) Kokkos::fence();
    }
  });
  EXPECT_EQ(cell(tables, "short", 0), 1000);
  EXPECT_GT(cell(tables, "short", 2), 0);
}

TEST_F(GpuTables, GiveNoVerdictOnWorkThatIsNotTimed) {
  if (!test::is_real_gpu<Default>) GTEST_SKIP() << "the emulator never gives a verdict";
  if (!Kokkos::Impl::has_native_graphs<Default>)
    GTEST_SKIP() << "without native graphs, each node is a launch that is timed";
  const std::string tables = run({"--sporos-profile"}, [] {
    Kokkos::parallel_for("seen", 1, Nothing());
    const auto add_node = [](const auto& root) { root.then_parallel_for(10, Nothing()); };
    Kokkos::Experimental::create_graph(Default(), add_node).submit();
  });
  EXPECT_TRUE(test::mentions(tables, {"what bounds the run is unknown"}));
}

}  // namespace
#endif
