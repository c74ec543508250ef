// Starting and stopping: flags, the environment, hooks, and what may outlive finalize.
#include <sstream>

#include "support/restart.hpp"

namespace {

using test::Restart;

int threads_if_asked_for(int count) {
  return std::is_same_v<Kokkos::DefaultHostExecutionSpace, Kokkos::Serial> ? 1 : count;
}

int count_to(int n) {
  int count = 0;
  Kokkos::parallel_reduce("counting", n, KOKKOS_LAMBDA(int, int& sum) { ++sum; }, count);
  return count;
}

TEST_F(Restart, KnownFlagsLeaveArgvAndTheLastOneWins) {
  testing::internal::CaptureStderr();
  const auto left = start_with({"--kokkos-num-threads=5", "input", "--kokkos-device-id=0", "--kokkos-typo=1",
                                "--kokkos-map-device-id-by=mpi_rank", "--kokkos-num-threads=3", "--size"});
  EXPECT_TRUE(test::mentions(testing::internal::GetCapturedStderr(), {"--kokkos-typo=1", "--kokkos-help"}));
  EXPECT_EQ(left, (std::vector<std::string>{"input", "--kokkos-typo=1", "--size"}));
  EXPECT_EQ(Kokkos::num_threads(), threads_if_asked_for(3));
  EXPECT_EQ(Kokkos::DefaultHostExecutionSpace().concurrency(), threads_if_asked_for(3));
  EXPECT_EQ(Kokkos::device_id(), SPOROS_HAS_GPU ? 0 : -1);
}

TEST_F(Restart, HelpListsTheFlags) {
  testing::internal::CaptureStdout();
  start({"--kokkos-help"});
  EXPECT_TRUE(test::mentions(testing::internal::GetCapturedStdout(), {"--kokkos-num-threads=N", "mpi_rank"}));
}

TEST_F(Restart, TheEnvironmentFillsInWhatIsNotSet) {
  set_variable("KOKKOS_NUM_THREADS", "3");
  Kokkos::initialize();
  EXPECT_EQ(Kokkos::num_threads(), threads_if_asked_for(3));
  Kokkos::finalize();
  start_with({"--kokkos-num-threads=2"});
  EXPECT_EQ(Kokkos::num_threads(), threads_if_asked_for(2));
}

TEST_F(Restart, TheGpuMayBeChosenAtRandomOrByTheEnvironment) {
  testing::internal::CaptureStdout();
  start_with({"--kokkos-map-device-id-by=random", "--kokkos-print-configuration"});
  EXPECT_TRUE(test::mentions(testing::internal::GetCapturedStdout(), {"Sporos", "Serial"}));
  EXPECT_TRUE(!SPOROS_HAS_GPU || (Kokkos::device_id() >= 0 && Kokkos::device_id() < Kokkos::num_devices()));
  Kokkos::finalize();
  for (const char* const variable : {"KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY"}) {
    set_variable(variable, "last");
    EXPECT_ERROR(Kokkos::initialize(), variable, "last");
    unsetenv(variable);
  }
}

TEST_F(Restart, BadSettingsAreNamedAndHarmless) {
  EXPECT_ERROR(start_with({"--kokkos-num-threads=4x"}), "--kokkos-num-threads", "\"4x\"", "at least 1");
  EXPECT_ERROR(start_with({"--kokkos-num-threads=0"}), "\"0\"");
  EXPECT_ERROR(start_with({"--kokkos-num-threads=99999999999"}), "99999999999");
  EXPECT_ERROR(start_with({"--kokkos-num-threads"}), "needs a value");
  EXPECT_ERROR(start_with({"--kokkos-device-id=-1"}), "--kokkos-device-id", "-1");
  EXPECT_ERROR(start_with({"--kokkos-map-device-id-by=luck"}), "luck", "mpi_rank");
  EXPECT_ERROR(start_with({"--kokkos-disable-warnings=maybe"}), "maybe", "true");
  EXPECT_ERROR(Kokkos::initialize(Kokkos::InitializationSettings().set_num_threads(-2)), "num_threads", "-2");
  if (SPOROS_HAS_GPU) {
    EXPECT_ERROR(start_with({"--kokkos-device-id=77"}), "77", "does not exist");
  }
  set_variable("KOKKOS_NUM_THREADS", "many");
  EXPECT_ERROR(Kokkos::initialize(), "KOKKOS_NUM_THREADS", "many");
  unsetenv("KOKKOS_NUM_THREADS");

  EXPECT_FALSE(Kokkos::is_initialized());
  Kokkos::initialize();
  EXPECT_EQ(count_to(10), 10);
  EXPECT_ERROR(Kokkos::initialize(), "twice");
}

TEST_F(Restart, UseOutsideInitializeIsAnError) {
  EXPECT_TRUE(Kokkos::is_finalized());
  EXPECT_ERROR(Kokkos::View<int*>("field", 3), "\"field\"", "after Kokkos::finalize");
  EXPECT_ERROR(count_to(3), "\"counting\"", "after Kokkos::finalize");
  EXPECT_ERROR(Kokkos::finalize(), "not in effect");
}

TEST_F(Restart, HooksRunLastFirstWhileKernelsStillCan) {
  std::vector<int> calls;
  {
    const Kokkos::ScopeGuard guard;
    EXPECT_TRUE(Kokkos::is_initialized());
    Kokkos::push_finalize_hook([&] { calls.push_back(count_to(1)); });
    Kokkos::push_finalize_hook([&] { Kokkos::push_finalize_hook([&] { calls.push_back(2); }); });
    Kokkos::push_finalize_hook([&] { calls.push_back(3); });
  }
  EXPECT_EQ(calls, (std::vector<int>{3, 2, 1}));
  EXPECT_TRUE(Kokkos::is_finalized());
}

TEST_F(Restart, ViewsAndInstancesOutliveFinalize) {
  Kokkos::initialize();
  Kokkos::View<int*> dropped("dropped", 1000);
  const Kokkos::View<int*> kept("kept", 3);
  auto instances = Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), std::vector<int>{1, 1});
  Kokkos::deep_copy(kept, 7);
  Kokkos::finalize();
  dropped = {};
  instances.clear();
  Kokkos::initialize();
  EXPECT_EQ(test::to_vector(kept), (std::vector<int>{7, 7, 7}));
}

TEST(Configuration, NamesEveryBackEnd) {
  std::ostringstream all;
  Kokkos::print_configuration(all, true);
  EXPECT_TRUE(test::mentions(all.str(), {"Sporos", "Serial", Kokkos::DefaultExecutionSpace::name()}));
  std::ostringstream one;
  Kokkos::Serial().print_configuration(one);
  EXPECT_EQ(one.str(), "Serial: 1 thread(s)\n");
}

TEST(Timer, RunsFromItsLastReset) {
  Kokkos::Timer timer;
  const Kokkos::Timer never_reset;
  while (never_reset.seconds() < 0.002) {
  }
  const double before = never_reset.seconds();
  timer.reset();
  const double since_reset = timer.seconds();
  const double after = never_reset.seconds();
  EXPECT_GE(since_reset, 0);
  EXPECT_LE(since_reset, after - before + 1e-6);  // however slow the machine, one interval lies within the other
}

}  // namespace
