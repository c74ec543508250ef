// Sampling and the verdict on a run, with a vendor whose times are made up.
#include "profiled.hpp"

#if !SPOROS_DEVICE_PASS  // which has no profiler
#include <sporos/profile/gpu_clock.hpp>

namespace {

namespace profiler = Kokkos::Impl::Profiler;
using GpuClock = test::Profiled;
using Kokkos::Impl::Profiled;
using test::cell;

/// Its clock leaps an hour between kernels, so that it never seems to have waited for the host.
struct MadeUpGpu {
  static constexpr bool has_real_times = true;
  using Stream = void*;
  using Event = double*;
  static inline double milliseconds = 0;
  static inline int events = 0;

  static Event create_event() { return new double; }
  static void destroy_event(const double* event) { delete event; }
  static void record_event(Event event, Stream /*stream*/) {
    *event = milliseconds;
    ++events;
  }
  static bool is_pending(const double* /*event*/) { return false; }
  static double milliseconds_between(const double* first, const double* second) { return *second - *first; }
};

void use_made_up_gpu() {
  MadeUpGpu::events = 0;
  profiler::GpuClock<MadeUpGpu>::attach(Kokkos::Impl::tool_state.profiler);
}

void launch(const char* label, long long iterations, double microseconds) {
  const auto& hooks = Kokkos::Impl::profiler();
  MadeUpGpu::milliseconds += 3.6e6;
  hooks.begin(Profiled::kernel, label, 1, {nullptr, nullptr, nullptr, iterations});
  hooks.before_gpu_work(nullptr, 1);
  MadeUpGpu::milliseconds += microseconds / 1000;
  hooks.after_gpu_launch({1, 32, 0, 0, 1, 1});
  hooks.end(Profiled::kernel);
}

void short_launches() {
  use_made_up_gpu();
  for (int round = 0; round < 20000; ++round) {
    const Kokkos::Profiling::ScopedRegion region(round % 100 == 0 ? "rare" : "common");
    launch("short", 1, 2);
  }
}

TEST_F(GpuClock, SamplesShortKernelsAndSaysSo) {
  const std::string tables = run({"--sporos-profile"}, short_launches);
  EXPECT_LT(MadeUpGpu::events, 2 * 20000 / 80);
  EXPECT_EQ(cell(tables, "short", 0), 20000);
  EXPECT_NEAR(cell(tables, "short", 1), 40, 0.1);
  EXPECT_NEAR(cell(tables, "rare", 4), 0.4, 0.01);
  EXPECT_TRUE(test::mentions(tables, {"\"short\" (estimated)", "\"rare\" (GPU ms estimated)",
                                      std::to_string(MadeUpGpu::events / 2) + " of 20000 launches were timed"}));
}

TEST_F(GpuClock, TimesEveryKernelOfATrace) {
  run({"--sporos-trace=/dev/null"}, short_launches);
  EXPECT_EQ(MadeUpGpu::events, 2 * 20000);
}

TEST_F(GpuClock, TimesEveryLongKernel) {
  const std::string tables = run({"--sporos-profile"}, [] {
    use_made_up_gpu();
    for (int round = 0; round < 200; ++round) launch("long", 1, 300 + round);
  });
  EXPECT_NEAR(cell(tables, "long", 1), 79.9, 0.05);
  EXPECT_EQ(test::lines_with(tables, "estimated"), test::Lines());
}

TEST_F(GpuClock, KeepsTheSizesOfAKernelApart) {
  const std::string tables = run({"--sporos-profile"}, [] {
    use_made_up_gpu();
    for (int round = 1; round <= 5000; ++round)
      round % 1000 == 0 ? launch("level", 1 << 20, 9000) : launch("level", 8, 2);
  });
  EXPECT_NEAR(cell(tables, "level", 1), 5 * 9 + 4995 * 0.002, 0.1);
}

TEST_F(GpuClock, DoesNotFallInStepWithTheProgram) {
  const std::string tables = run({"--sporos-profile"}, [] {
    use_made_up_gpu();
    for (int round = 0; round < 40000; ++round) launch("red and black", 1, round % 2 == 0 ? 0.5 : 2.5);
  });
  EXPECT_NEAR(cell(tables, "red and black", 2), 1.5, 0.2);
}

/// Of a run of 100 ms. All times are in milliseconds.
std::string verdict(int long_kernels, int short_kernels, int copies, int in_calls, bool has_several_streams = false) {
  profiler::GpuTotals gpu{};
  gpu.timed = 1;
  gpu.long_kernels = long_kernels * 1000000LL;
  gpu.short_kernels = short_kernels * 1000000LL;
  gpu.copies = copies * 1000000LL;
  gpu.has_several_streams = has_several_streams;
  testing::internal::CaptureStdout();
  profiler::print_bottleneck(stdout, gpu, 100000000, in_calls * 1000000LL);
  return testing::internal::GetCapturedStdout();
}

TEST(Verdict, NamesTheLargestPartOfTheRun) {
  using test::mentions;
  EXPECT_TRUE(mentions(verdict(80, 5, 5, 99), {"idle for 10.000 ms, 10.0%", "bound by kernels",
                                               "kernels 80.0%, copies 5.0%, launches 14.0%, host 1.0%"}));
  EXPECT_TRUE(mentions(verdict(20, 0, 60, 85), {"bound by copies"}));
  EXPECT_TRUE(mentions(verdict(5, 20, 0, 90), {"idle for 75.000 ms", "bound by launches"}));
  EXPECT_TRUE(mentions(verdict(0, 130, 0, 90), {"idle for 0.000 ms", "launches 100.0%"}));
  EXPECT_TRUE(mentions(verdict(10, 5, 5, 25), {"bound by the host"}));
  EXPECT_TRUE(mentions(verdict(150, 0, 50, 90, true), {"idle for at least 0.000 ms", "kernels 75.0%, copies 25.0%"}));
}

}  // namespace
#endif
