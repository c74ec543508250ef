// The execution space of a team of OpenMP threads.
#pragma once

#include "../host/patterns.hpp"

#if defined(KOKKOS_ENABLE_OPENMP)
#include <omp.h>

namespace Kokkos {

/// Runs each kernel in an OpenMP parallel region, and so shares its threads with the program's own regions.
class OpenMP : public Impl::HostExecutionSpace<OpenMP, &Impl::State::openmp, 1> {
 public:
  OpenMP() = default;

  /// A new instance with `threads` threads.
  explicit OpenMP(int threads) : OpenMP(impl_new_instance(threads)) {
    if (threads < 1) Impl::fail({"An OpenMP instance of ", threads, " threads cannot run. Give it at least 1."});
  }

  static constexpr const char* name() { return "OpenMP"; }

  KOKKOS_FUNCTION static int impl_hardware_thread_id() {
#if SPOROS_DEVICE_PASS
    return 0;
#else
    return omp_get_thread_num();
#endif
  }

  template <class Task>
  static void impl_run(int threads, const Task& task, const void* body = nullptr, const void* work = nullptr) {
    if (threads == 1) return task(0, 1);
#if !SPOROS_DEVICE_PASS
#pragma omp parallel num_threads(threads) firstprivate(body, work)
#endif
    {
      prefetch(body);
      prefetch(work);
      task(omp_get_thread_num(), omp_get_num_threads());
    }
  }

  static void impl_barrier() {
#if !SPOROS_DEVICE_PASS
#pragma omp barrier
#endif
  }

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    const auto begin = [](const Settings& settings) {
      if (settings.num_threads.text != nullptr) omp_set_num_threads(settings.num_threads.integer(1));
      start(omp_get_max_threads());
    };
    return {begin, stop, impl_wait, impl_describe};
  }

 private:
  /// Asks for the first two cache lines of an object, so that they travel while the thread waits for its task.
  SPOROS_ALWAYS_INLINE static void prefetch(const void* object) {
    __builtin_prefetch(object);
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + Impl::memory_alignment));
  }
};

}  // namespace Kokkos
#endif
