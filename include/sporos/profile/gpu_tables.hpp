// What the tables say only of a GPU: what holds the run back, and how each kernel is launched.
#pragma once

#include <sporos/profile/gpu_samples.hpp>
#include <sporos/profile/tables.hpp>

namespace Kokkos::Impl::Profiler {

/// Splits the run four ways. Launches are the short kernels, or if that is more, the time `in_calls` that long kernels
/// and copies do not account for. A call may block behind those, so its own time alone would mislead.
SPOROS_UNOPTIMIZED inline void print_bottleneck(std::FILE* out, const GpuTotals& gpu, Nanoseconds whole_run,
                                                Nanoseconds in_calls) {
  if (gpu.timed == 0) return;
  const Nanoseconds work = gpu.long_kernels + gpu.copies;
  const Nanoseconds idle = max_of(whole_run - work - gpu.short_kernels, 0);
  std::fprintf(out, "\nThe GPU stood idle for %s%.3f ms, %.1f%% of the run.\n",
               gpu.has_several_streams ? "at least " : "", idle / 1e6, 100.0 * idle / whole_run);

  const Nanoseconds rest = max_of(whole_run - work, 0);
  const Nanoseconds launches = min_of(max_of(gpu.short_kernels, in_calls - work), rest);
  const Nanoseconds parts[] = {gpu.long_kernels, gpu.copies, launches, rest - launches};
  static constexpr const char* verdicts[] = {
      "kernels. Begin with the longest.", "copies. Keep data on the GPU, or copy from pinned memory beside kernels.",
      "launches. Fuse short kernels, wait less often, or try --sporos-batch-launches.",
      "the host. Look at its kernels, at allocations, and at the program's own code."};
  int largest = 0;
  for (int i = 1; i < 4; ++i) {
    if (parts[i] > parts[largest]) largest = i;
  }
  if (gpu.has_unseen_work) {
    std::fputs("Graphs and library calls are not timed and count as idle, so what bounds the run is unknown.\n", out);
  } else {
    const double percent = 100.0 / (work + rest);
    std::fprintf(out, "The run is bound by %s\n  kernels %.1f%%, copies %.1f%%, launches %.1f%%, host %.1f%%\n",
                 verdicts[largest], parts[0] * percent, parts[1] * percent, parts[2] * percent, parts[3] * percent);
  }
  if (gpu.estimated == 0) return;
  std::fprintf(out, "%lld of %lld launches were timed, and the others' times are estimated from them.\n", gpu.timed,
               gpu.timed + gpu.estimated);
}

/// The largest launch of each kernel that the table of kernels lists, in the same order.
SPOROS_UNOPTIMIZED inline void print_launches(std::FILE* out, GpuTotals& gpu) {
  const char* heading = "\nLaunches   iterations    blocks  threads  shared  registers  occupancy    rounds\n";
  ++profile.table_count;
  for (int listed = 0; listed < max_table_rows; ++listed) {
    const Row* const row = next_largest(profile.rows, Profiled::kernel, &Row::time);
    if (row == nullptr) return;
    const SizeClass* const largest = gpu.largest_launch(row);
    if (largest == nullptr) continue;
    const LaunchFacts& launch = largest->launch;
    std::fputs(heading, out);
    heading = "";
    std::fprintf(out, largest->iterations > 0 ? "%21lld" : "                    -", largest->iterations);
    std::fprintf(out, " %9lld %8d %7lld", launch.blocks, launch.threads, launch.shared_bytes);
    std::fprintf(out, launch.registers > 0 ? " %10d" : "          -", launch.registers);
    std::fprintf(out, " %9.0f%% %9.2f  ", 100 * launch.occupancy, double(launch.blocks) / launch.resident_blocks);
    write_quoted(out, row->name);
    std::fputc('\n', out);
  }
}

}  // namespace Kokkos::Impl::Profiler
