// The execution space of a pool of std::threads, for compilers with no OpenMP.
#pragma once

#include "../host/patterns.hpp"
#include "pool.hpp"

#if defined(KOKKOS_ENABLE_THREADS)
namespace Kokkos {

/// Runs each kernel on the launching thread and on threads that its instance owns.
class Threads : public Impl::HostExecutionSpace<Threads, Impl::ThreadsPool, 6> {
 public:
  static constexpr const char* name() { return "Threads"; }

  KOKKOS_FUNCTION static int impl_hardware_thread_id() {
#if SPOROS_DEVICE_PASS
    return 0;
#else
    return Impl::this_thread.worker.rank;
#endif
  }

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    return hooks_for([](const Settings& settings) {
      const bool is_given = settings.num_threads.text != nullptr;
      start(is_given ? settings.num_threads.integer(1) : Impl::usable_cpus());
    });
  }
};

}  // namespace Kokkos
#endif
