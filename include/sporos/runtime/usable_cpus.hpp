// How many threads can run at once.
#pragma once

#include <sporos/base/traits.hpp>

#include <sched.h>

#include <thread>

namespace Kokkos::Impl {

/// The CPUs in the calling thread's affinity mask, which the threads that it starts inherit.
SPOROS_UNOPTIMIZED inline int usable_cpus() {
#if defined(__linux__)
  cpu_set_t masks[16];  // Linux refuses a mask with fewer bits than the machine can have CPUs
  if (sched_getaffinity(0, sizeof masks, masks) == 0) return CPU_COUNT_S(sizeof masks, masks);
#endif
  return max_of(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace Kokkos::Impl
