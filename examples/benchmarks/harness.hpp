// What every benchmark shares: its registration, its timing and the check of its result. Nothing here needs Kokkos.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>

#if defined(__CUDACC__)
#define BENCH_ANYWHERE __host__ __device__
#else
#define BENCH_ANYWHERE
#endif

namespace bench {

using benchmark::State;

/// Waits for all queued work. Each program defines it.
void wait();

/// The elements of a large array. --log2-size=N sets it.
inline int large = 0;

/// The elements of an array so small that a launch costs more than the work.
inline constexpr int small = 10'000;

/// The doubles of a copy between host and device: 256 MiB, unless `large` is less.
inline int large_copy() { return std::min(1 << 25, large); }

inline bool has_wrong_result = false;

/// The side of a square and of a cube of about `points`.
inline int square_side(double points) { return static_cast<int>(std::sqrt(points)); }
inline int cube_side(double points) { return static_cast<int>(std::lround(std::cbrt(points))); }

/// The column of entry `d` in row `r` of the 27-point operator on a periodic cube of side `e`.
constexpr BENCH_ANYWHERE int neighbour(int r, int d, int e) {
  return (r + e * e * e + d % 3 - 1 + e * (d / 3 % 3 - 1) + e * e * (d / 9 - 1)) % (e * e * e);
}

/// A number in [0, 1) that looks random: the finaliser of SplitMix64.
constexpr BENCH_ANYWHERE double scrambled(std::uint64_t i) {
  i = (i + 1) * 0x9e3779b97f4a7c15;
  i = (i ^ i >> 30) * 0xbf58476d1ce4e5b9;
  i = (i ^ i >> 27) * 0x94d049bb133111eb;
  return static_cast<double>((i ^ i >> 31) >> 11) * 0x1p-53;
}

/// Times calls of `work`, queued one after another, and returns how many it made.
template <class Work>
double measure(State& state, const Work& work) {
  work();
  wait();
  while (state.KeepRunningBatch(state.max_iterations)) {
    for (std::int64_t call = 0; call < state.max_iterations; ++call) work();
    wait();
  }
  return static_cast<double>(state.max_iterations) + 1;
}

/// Fails the benchmark and the program unless `got` is within `tolerance` of `want`, relatively.
inline void expect(State& state, double got, double want, double tolerance = 1e-9) {
  if (std::abs(got - want) <= tolerance * std::abs(want)) return;
  has_wrong_result = true;
  state.SkipWithError(("The result is " + std::to_string(got) + ", not " + std::to_string(want)).c_str());
}

/// Registers a benchmark. compare.py sets those of the same name side by side.
inline auto* add(const char* name, void (*run)(State&)) {
  return benchmark::RegisterBenchmark(name, run)->UseRealTime()->MinTime(0.01)->Unit(benchmark::kMicrosecond);
}

/// Registers one of a few microseconds a call. It runs for longer, as new threads take a while to spread over the
/// cores.
inline auto* add_latency(const char* name, void (*run)(State&)) { return add(name, run)->MinTime(0.2); }

/// Registers it for each power of ten from 10^3 to 10^8, which it reads with `swept_size`.
inline auto* add_sweep(const char* name, void (*run)(State&)) {
  return add(name, run)->RangeMultiplier(10)->Range(1'000, 100'000'000);
}

/// Never over twice `large`, so that a small --log2-size makes every benchmark quick.
inline int swept_size(const State& state) {
  return static_cast<int>(state.range(0) < 2LL * large ? state.range(0) : 2LL * large);
}

/// Runs the benchmarks that the arguments select, and returns the program's exit status.
inline int run_all(int argc, char* argv[], bool is_on_gpu) {
  benchmark::Initialize(&argc, argv);
  int log2_size = is_on_gpu ? 27 : 26;
  for (int i = 1; i < argc; ++i) {
    char rest = 0;
    if (std::sscanf(argv[i], "--log2-size=%2d%c", &log2_size, &rest) != 1 || log2_size < 16 || log2_size > 29) {
      std::fprintf(stderr, "Cannot use \"%s\". Give --log2-size=N, from 16 to 29, or see --help.\n", argv[i]);
      return 2;
    }
  }
  large = 1 << log2_size;
  const bool ran_any = benchmark::RunSpecifiedBenchmarks() > 0;
  benchmark::Shutdown();
  return ran_any && !has_wrong_result ? 0 : 1;
}

}  // namespace bench
