// What is left of a profile when SIGTERM ends the process.
#include "profiled.hpp"

#if defined(__linux__)
#include <signal.h>  // NOLINT(modernize-deprecated-headers): <csignal> promises nothing of POSIX
#include <sys/wait.h>

#include <cstddef>

namespace {

struct Nothing {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

#if !SPOROS_DEVICE_PASS  // which has no profiler
namespace sigterm = Kokkos::Impl::Profiler::Sigterm;

static_assert(sigterm::number == SIGTERM && sigterm::replace_mask == SIG_SETMASK);
static_assert(sizeof(sigterm::Mask) == sizeof(sigset_t) && sizeof(sigterm::Action) >= sizeof(struct sigaction));
static_assert(offsetof(struct sigaction, sa_handler) == offsetof(sigterm::Action, handler));
#endif

/// A death test runs in a new process, which takes the path of the trace from the environment.
class SigtermDeathTest : public test::Profiled {
 protected:
  SigtermDeathTest() {
    if (const char* const path = std::getenv("SPOROS_TEST_TRACE")) m_trace = path;
    set_variable("SPOROS_TEST_TRACE", m_trace);
  }

  /// Leaves a region open.
  void work() const {
    start({"--sporos-profile", "--sporos-trace=" + m_trace});
    Kokkos::Profiling::pushRegion("open");
    for (int round = 0; round < 3; ++round) Kokkos::parallel_for("done", 10, Nothing());
    Kokkos::fence();
  }

  int kernels_in_trace() const {
    return static_cast<int>(test::lines_with(test::text_of(m_trace), R"("done","cat":"kernel")").size());
  }

  const testing::KilledBySignal m_killed{SIGTERM};
};

void exit_with_7(int /*signal*/) { _exit(7); }

[[noreturn]] void terminate_and_wait() {
  kill(getpid(), SIGTERM);
  for (;;) pause();
}

TEST_F(SigtermDeathTest, KeepsTheTablesAndTheTrace) {
  EXPECT_EXIT((work(), terminate_and_wait()), m_killed, "to SIGTERM.* 3 [^\n]*\"done\".*\"open\"");
  const std::string trace = test::text_of(m_trace);
  EXPECT_EQ(kernels_in_trace(), 3);
  EXPECT_TRUE(test::mentions(trace, {R"("open","cat":"region")", R"("SIGTERM")", "}]\n"}));
}

TEST_F(SigtermDeathTest, EndsAProgramThatGoesOnToFinalize) {
  EXPECT_EXIT((work(), raise(SIGTERM), Kokkos::finalize(), _exit(0)), m_killed, "to SIGTERM");
}

#if !SPOROS_DEVICE_PASS
TEST_F(SigtermDeathTest, MayInterruptTheProfiler) {
  using Kokkos::Impl::Profiler::lock, Kokkos::Impl::Profiler::unlock;
  EXPECT_EXIT((work(), lock(), raise(SIGTERM), unlock(), terminate_and_wait()), m_killed, "to SIGTERM");
}

TEST_F(SigtermDeathTest, EndsTheProcessEvenIfNothingCanBeWritten) {
  EXPECT_EXIT((work(), Kokkos::Impl::Profiler::lock(), terminate_and_wait()), m_killed, "");
  EXPECT_EQ(kernels_in_trace(), 3);
}
#endif

TEST_F(SigtermDeathTest, KeepsTheTraceOfAProgramWithItsOwnHandler) {
  EXPECT_EXIT((signal(SIGTERM, exit_with_7), work(), terminate_and_wait()), testing::ExitedWithCode(7), "");
  EXPECT_EQ(kernels_in_trace(), 3);
}

TEST_F(SigtermDeathTest, EndsTheChildOfAForkAlone) {
  if (SPOROS_THREAD_SANITIZER) GTEST_SKIP() << "ThreadSanitizer calls no handler in a threaded process's child.";
  work();
  const pid_t child = fork();
  if (child == 0) _exit(raise(SIGTERM));
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(m_killed(status));
  EXPECT_EQ(test::lines_with(test::text_of(m_trace), "SIGTERM"), test::Lines());
  testing::internal::CaptureStderr();
  Kokkos::finalize();
  EXPECT_TRUE(test::mentions(testing::internal::GetCapturedStderr(), {"to finalize"}));
}

TEST_F(SigtermDeathTest, LeavesTheHandlerAsTheProgramHasSetIt) {
  run({}, [] { EXPECT_EQ(signal(SIGTERM, SIG_DFL), SIG_DFL); });
  run({"--sporos-profile"}, [] {});
  EXPECT_EQ(signal(SIGTERM, SIG_DFL), SIG_DFL);
  run({"--sporos-profile"}, [] {
    const auto ours = signal(SIGTERM, exit_with_7);
    ours(SIGTERM);  // as a handler does that passes signals on
  });
  EXPECT_EQ(signal(SIGTERM, SIG_DFL), exit_with_7);
}

}  // namespace
#endif
