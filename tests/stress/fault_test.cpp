// A GPU kernel that faults is named at the next wait, of whatever kind. Each fault has a process of its own.
#include <unistd.h>

#include "chores.hpp"

#if SPOROS_HAS_GPU
namespace {

using Gpu = Kokkos::DefaultExecutionSpace;
using Chores = test::Chores<Gpu>;

/// Far beyond any allocation.
KOKKOS_FUNCTION void write_astray(const Chores::Numbers& numbers) {
  static_cast<volatile long*>(numbers.data())[1L << 43] = 1;
}

void fault(const Gpu& space, const Chores::Numbers& numbers) {
  Kokkos::parallel_for("astray", Chores::Range(space, 0, 1), KOKKOS_LAMBDA(int) { write_astray(numbers); });
}

void fault_in_reduction(const Chores::Numbers& numbers) {
  long sum = 0;
  Kokkos::parallel_reduce(
      "astray", 100000, KOKKOS_LAMBDA(int i, long& part) { i == 77777 ? write_astray(numbers) : void(++part); }, sum);
}

/// Later tiles wait for the first, which never reports.
void fault_in_scan(const Chores::Numbers& numbers) {
  long sum = 0;
  Kokkos::parallel_scan(
      "astray", 100000, KOKKOS_LAMBDA(int i, long& part, bool) { i == 0 ? write_astray(numbers) : void(++part); }, sum);
}

/// A real GPU's fault is thrown, and the emulator's ends the process. A hang ends it with no message.
template <class Steps>
void run_to_fault(const Steps& steps) {
  alarm(120);
  const Chores::Numbers numbers = Chores::count_up(Gpu(), 100);
  Kokkos::fence();
  std::fputs(test::error_from([&] { steps(numbers); }).c_str(), stderr);
  std::_Exit(1);
}

constexpr const char* names_the_kernel = "[kK]ernels? (was |were )?\"astray\"";

#define EXPECT_NAMED(...) \
  EXPECT_DEATH(run_to_fault([](const Chores::Numbers& numbers) { __VA_ARGS__; }), names_the_kernel)

TEST(FaultDeathTest, IsNamedAtTheNextWait) {
#if defined(__HIP_PLATFORM_AMD__)
  GTEST_SKIP() << "ROCm ends the process itself at a memory fault";
#endif
  if (test::device_is_cpu()) GTEST_SKIP() << "a memory fault on a CPU ends the process";
  EXPECT_NAMED(fault(Gpu(), numbers); Kokkos::fence());
  EXPECT_NAMED(const Gpu other = test::new_instance(); fault(other, numbers); other.fence());
  EXPECT_NAMED(fault(Gpu(), numbers); test::on_host(numbers));
  EXPECT_NAMED(fault(Gpu(), numbers); Chores::reduce(Gpu(), 100));
  EXPECT_NAMED(fault(Gpu(), numbers); Kokkos::finalize());
  EXPECT_NAMED(fault_in_reduction(numbers));
  EXPECT_NAMED(fault_in_scan(numbers));
}

void launch(const char* label, const Gpu& space) {
  Kokkos::parallel_for(label, Chores::Range(space, 0, 1), KOKKOS_LAMBDA(int){});
}

TEST(Fault, IsBlamedOnlyOnKernelsThatNoWaitHasSeenEnd) {
  const auto suspects = [] { return Kokkos::Impl::launch_log.suspects(); };
  const Gpu other = test::new_instance();
  const Chores::Numbers numbers = Chores::count_up(Gpu(), 10);
  Kokkos::fence();
  launch("rare", other);
  for (int round = 0; round < 100; ++round) launch(round % 2 == 0 ? "frequent" : "", Gpu());
  EXPECT_TRUE(test::mentions(suspects(), {R"(were "rare", "frequent", one without a label. A fence)"}));
  EXPECT_TRUE(Chores::counts_up(Gpu(), numbers, 10));
  EXPECT_EQ(suspects(), R"(The only unfinished kernel was "rare".)");
  other.fence();
  EXPECT_TRUE(test::mentions(suspects(), {"an earlier call"}));

  for (int round = 0; round < 100; ++round) launch((std::to_string(round) + std::string(200, '.')).c_str(), Gpu());
  EXPECT_TRUE(test::mentions(suspects(), {"were \"84...", "\"99...", "and perhaps earlier ones"}));
  Kokkos::fence();
}

}  // namespace
#endif
