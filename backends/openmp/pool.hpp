// The pool behind Kokkos::OpenMP: the threads of a parallel region.
#pragma once

#include "../host/instance.hpp"
#include "../host/os_waiting.hpp"
#include "temporary_team.hpp"

#if defined(KOKKOS_ENABLE_OPENMP)
#include <omp.h>

namespace Kokkos::Impl {

SPOROS_PER_PROCESS HostBackendState openmp_state;

class OpenMPPool : public OsThreadWaiting {
 public:
  static constexpr bool is_parallel = true;
  SPOROS_ALWAYS_INLINE static HostBackendState& backend_state() { return openmp_state; }

  explicit OpenMPPool(int threads) : m_threads(threads), m_may_spin(threads <= omp_get_num_procs()) {}

  /// The threads that a region would get here. Teams of up to all of the instance's run too, as a TemporaryTeam.
  int max_team_size() const {
    const bool region_would_be_active = omp_get_active_level() < omp_get_max_active_levels();
    return region_would_be_active ? min_of(m_threads, omp_get_thread_limit()) : 1;
  }

  bool may_spin() const { return m_may_spin; }

  /// The region asks for all of the instance's threads, however few have work. g++'s runtime would end those that it
  /// left out, and start them anew for the next launch.
  SPOROS_NOINLINE void run(const HostJob& job) const {
    // As scalars, the runtime passes these along with the region. A thread would otherwise miss the cache on `job`.
    const auto run_worker = job.run;
    const void* const context = job.context;
    const void* const body = job.body;
    const void* const work = job.work;
    const int min_workers = job.min_workers;
    const int passes = job.passes;
    bool has_too_few_threads = false;
    bool* const too_few = &has_too_few_threads;

#if !SPOROS_DEVICE_PASS
#pragma omp parallel num_threads(m_threads) firstprivate(run_worker, context, body, work, min_workers, passes, too_few)
#endif
    {
      prefetch_object(context);
      prefetch_object(body);
      prefetch_object(work);
      const int worker = omp_get_thread_num();
      const int workers = omp_get_num_threads();
      if (workers >= min_workers) {
        for (int pass = 0; pass < passes; ++pass) {
          if (pass > 0) barrier();
          run_worker(context, worker, workers, pass);
        }
      } else if (worker == 0) {
        *too_few = true;
      }
    }
    if (has_too_few_threads) TemporaryTeam::run(job);
  }

 private:
  static void barrier() {
#if !SPOROS_DEVICE_PASS
#pragma omp barrier
#endif
  }

  int m_threads;
  bool m_may_spin;
};

}  // namespace Kokkos::Impl
#endif
