// Loading a tool from a shared library. tests.cmake builds LOGGING_TOOL and FORWARDING_TOOL.
#include <cstdlib>

#include "support/restart.hpp"

namespace {

class ToolLibrary : public test::Restart {
 protected:
  /// What a tool prints in a short run with these flags.
  static std::string run(const std::vector<std::string>& flags) {
    testing::internal::CaptureStdout();
    start(flags);
    Kokkos::Profiling::pushRegion("step");
    Kokkos::finalize();
    return testing::internal::GetCapturedStdout();
  }

  const std::string m_load = "--kokkos-tools-libs=" LOGGING_TOOL;
};
using ToolLibraryDeathTest = ToolLibrary;

TEST_F(ToolLibrary, ComesByFlagOrByEnvironment) {
  EXPECT_EQ(run({m_load, "--kokkos-tools-args=\" -a \tb\""}), "init 0,<my app><-a><b>fence,push step,finalize");
  EXPECT_EQ(run({}), "");
  set_variable("KOKKOS_PROFILE_LIBRARY", LOGGING_TOOL);
  set_variable("KOKKOS_TOOLS_ARGS", "x y");
  EXPECT_EQ(run({}), "init 0,<x><y>fence,push step,finalize");
  set_variable("KOKKOS_TOOLS_LIBS", LOGGING_TOOL);
  EXPECT_EQ(run({}), "init 0,<x><y>fence,push step,finalize");
  EXPECT_EQ(run({"--kokkos-tools-libs="}), "");
}

TEST_F(ToolLibrary, MayTakeFencingOnItself) {
  set_variable("TOOL_FENCES_ITSELF", "1");
  EXPECT_EQ(run({m_load, "--kokkos-tools-args=a"}), "init 0,fence,<my app><a>push step,finalize");
}

TEST_F(ToolLibrary, EndsEvenIfPausedAndHearsNothingAfterwards) {
  testing::internal::CaptureStdout();
  Kokkos::initialize(Kokkos::InitializationSettings().set_tools_libs(LOGGING_TOOL));
  {
    Kokkos::View<int*, Kokkos::HostSpace> view("early", 2);
    view = Kokkos::View<int*, Kokkos::HostSpace>("late", 2);
    Kokkos::Tools::Experimental::pause_tools();
    Kokkos::finalize();
    Kokkos::Tools::Experimental::resume_tools();
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "init 0,free Host early 8,finalize");
}

TEST_F(ToolLibrary, StartsAChainThatCameByFlag) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(run({"--kokkos-tools-libs=" FORWARDING_TOOL ";" LOGGING_TOOL}), "init 0,init 1,");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(std::getenv("KOKKOS_TOOLS_LIBS"), nullptr);

  testing::internal::CaptureStderr();
  run({m_load + ";second.so"});
  EXPECT_TRUE(test::mentions(testing::internal::GetCapturedStderr(), {"second.so", "does not run"}));
}

TEST_F(ToolLibrary, ThatCannotServeIsAnError) {
  const std::string no_tool = test::math_library;
  EXPECT_ERROR(start({"--kokkos-tools-libs=./missing.so"}), "./missing.so", "cannot be loaded");
  EXPECT_ERROR(start({"--kokkos-tools-libs=" + no_tool}), no_tool, "no kokkosp_ function");
  EXPECT_ERROR(start({"--kokkos-tools-libs"}), "needs a value");
  set_variable("KOKKOS_TOOLS_LIBS", "one.so");
  set_variable("KOKKOS_PROFILE_LIBRARY", "other.so");
  EXPECT_ERROR(start({}), "one.so", "other.so");
  EXPECT_FALSE(Kokkos::is_initialized());
}

TEST_F(ToolLibraryDeathTest, PrintsItsHelpAndExits) {
  EXPECT_EXIT(start({"--kokkos-tools-help", m_load}), testing::ExitedWithCode(0), "help for my app");
}

}  // namespace
