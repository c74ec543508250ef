// The execution space of a team of OpenMP threads.
#pragma once

#include "../host/patterns.hpp"
#include "pool.hpp"

#if defined(KOKKOS_ENABLE_OPENMP)
namespace Kokkos {

/// Runs each kernel in an OpenMP parallel region, and so shares its threads with the program's own regions.
class OpenMP : public Impl::HostExecutionSpace<OpenMP, Impl::OpenMPPool, 1> {
 public:
  OpenMP() = default;

  /// A new instance with `threads` threads.
  explicit OpenMP(int threads) : OpenMP(impl_new_instance(threads)) {}

  static constexpr const char* name() { return "OpenMP"; }

  /// In a kernel, OpenMP's own number will not do: a launch of one thread opens no region, so the number would be that
  /// of a region of the program's.
  KOKKOS_FUNCTION static int impl_hardware_thread_id() {
#if SPOROS_DEVICE_PASS
    return 0;
#else
    const Impl::HostWorker& worker = Impl::this_thread.worker;
    return worker.is_in_parallel_pool ? worker.rank : omp_get_thread_num();
#endif
  }

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    return hooks_for([](const Settings& settings) {
      if (settings.num_threads.text != nullptr) omp_set_num_threads(settings.num_threads.integer(1));
      start(Impl::min_of(omp_get_max_threads(), omp_get_thread_limit()));
    });
  }
};

}  // namespace Kokkos
#endif
