// Tells which CPUs the host's threads may run on, and warns if they have to share a core. Only Linux reports that.
#pragma once

#include <sporos/profile/rows.hpp>

#if defined(__linux__)
#include <sched.h>
#endif

namespace Kokkos::Impl::Profiler {

#if defined(__linux__)
struct ReadAffinity {
  cpu_set_t* of_thread;
  SPOROS_UNOPTIMIZED void operator()(int thread, int /*threads*/) const {
    sched_getaffinity(0, sizeof(cpu_set_t), of_thread + thread);
  }
};

/// The number of the first CPU on the same core as `cpu`.
SPOROS_UNOPTIMIZED inline int core_of(int cpu) {
  char path[96];
  std::snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
  int core = cpu;
  if (std::FILE* const file = std::fopen(path, "r")) {
    if (std::fscanf(file, "%d", &core) != 1 || core < 0 || core > cpu) core = cpu;
    std::fclose(file);
  }
  return core;
}

/// Lists `cpus` in ranges, and spreads `threads` evenly over the `load` of their cores.
SPOROS_UNOPTIMIZED inline void place_threads(std::FILE* out, int threads, const cpu_set_t* cpus, double* load) {
  bool is_allowed[CPU_SETSIZE + 1] = {};
  bool has_core[CPU_SETSIZE] = {};
  int cores = 0;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) is_allowed[cpu] = CPU_ISSET(cpu, cpus);
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!is_allowed[cpu]) continue;
    const bool opens_range = cpu == 0 || !is_allowed[cpu - 1];
    if (opens_range || !is_allowed[cpu + 1]) std::fprintf(out, opens_range ? " %d" : "-%d", cpu);
    const int core = core_of(cpu);
    cores += !has_core[core];
    has_core[core] = true;
  }
  std::fprintf(out, " (%d core(s))\n", cores);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (has_core[core]) load[core] += double(threads) / cores;
  }
}

template <class Host>
SPOROS_UNOPTIMIZED void print_pinning(std::FILE* out, int threads) {
  auto* const cpus = static_cast<cpu_set_t*>(allocate_zeroed(threads * sizeof(cpu_set_t)));
  Host::impl_run(threads, ReadAffinity{cpus});
  std::fprintf(out, "\nThreads of %s\n", Host::name());
  double load[CPU_SETSIZE] = {};
  for (int first = 0, last = 0; first < threads; first = ++last) {
    while (last + 1 < threads && std::memcmp(cpus + first, cpus + last + 1, sizeof *cpus) == 0) ++last;
    std::fprintf(out, first == last ? "  %d on CPU" : "  %d-%d on CPU", first, last);
    place_threads(out, last - first + 1, cpus + first, load);
  }
  std::free(cpus);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (load[core] < 1.001) continue;
    std::fprintf(out,
                 "  Warning: threads share a core, %.3g on that of CPU %d. Use fewer threads, or give the process more "
                 "cores and set OMP_PROC_BIND=spread OMP_PLACES=cores.\n",
                 load[core], core);
    return;
  }
}
#else
template <class Host>
void print_pinning(std::FILE* /*out*/, int /*threads*/) {}
#endif

}  // namespace Kokkos::Impl::Profiler
