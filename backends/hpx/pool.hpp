// The pool behind Kokkos::Experimental::HPX. Each pass of a kernel is one new HPX thread for each worker, so nothing of
// Sporos's is left in the runtime between launches. The launching thread waits for them.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <exception>

#include "../host/instance.hpp"
#include "runtime.hpp"
#include "waiting.hpp"

namespace Kokkos::Impl {

SPOROS_PER_PROCESS HostBackendState hpx_state;

class HpxPool {
 public:
  using Mutex = HpxMutex;
  using Signal = HpxSignal;

  static constexpr bool is_parallel = true;
  SPOROS_ALWAYS_INLINE static HostBackendState& backend_state() { return hpx_state; }
  static void pause(unsigned attempt) { HpxPin::pause(attempt); }

  /// Each pool starts on the OS thread after the last one's, so the parts of a partition get different ones.
  explicit HpxPool(int threads) : m_threads(threads), m_first_place(hpx_runtime.workers_placed.fetch_add(threads)) {}

  int max_team_size() const { return m_threads; }
  bool may_spin() const { return false; }

  /// If the body throws, this throws the first exception, once no worker uses the caller's stack any more.
  SPOROS_NOINLINE void run(const HostJob& job) {
    hpx::threads::thread_pool_base& os_threads = HpxRuntime::default_pool();
    for (int number = 0; number < job.passes; ++number) {
      Pass pass{job, number, m_threads, this_thread.worker, m_threads};
      const unsigned before = pass.finished.count();
      start_workers(pass, os_threads);
      pass.finished.wait_past(before, false);
      if (pass.exception) std::rethrow_exception(pass.exception);
    }
  }

 private:
  struct Pass {
    const HostJob& job;
    int number;
    int workers;
    HostWorker launcher;
    std::atomic<int> unfinished;
    HpxSignal finished{};
    std::atomic<bool> has_exception{false};
    std::exception_ptr exception{};

    void work(int rank) {
      // The priority `bound` only chose where this starts.
      // If a body suspends, a busy OS thread must not be able to keep it waiting.
      hpx::threads::get_self_id_data()->set_priority(hpx::threads::thread_priority::normal);
      const HpxPin pin;
      this_thread.worker = launcher;
      try {
        job.run(job.context, rank, workers, number);
      } catch (...) {
        if (job.min_workers > 1) std::terminate();  // the rest of the team would wait for ever at its next barrier
        if (!has_exception.exchange(true)) exception = std::current_exception();
      }
      this_thread.worker = {};
      if (unfinished.fetch_sub(1, std::memory_order_acq_rel) == 1) finished.advance();
    }
  };

  /// A bound worker starts on its own OS thread, near the memory that it touched first, and apart from its teammates.
  /// But a program that runs HPX itself may keep that OS thread busy, so there another may steal a kernel's worker
  /// that has no team. It cannot throw, since the workers that have started use the caller's stack.
  void start_workers(Pass& pass, hpx::threads::thread_pool_base& os_threads) const noexcept {
    using namespace hpx::threads;
    const bool is_bound = hpx_runtime.is_ours || pass.job.min_workers > 1 || pass.job.work == nullptr;
    const std::size_t places = os_threads.get_os_thread_count();
    for (int rank = 0; rank < m_threads; ++rank) {
      const auto place = static_cast<std::int16_t>((m_first_place + rank) % places);
      thread_init_data worker(make_thread_function_nullary([&pass, rank] { pass.work(rank); }), "Kokkos::HPX",
                              is_bound ? thread_priority::bound : thread_priority::normal, thread_schedule_hint(place),
                              thread_stacksize::large);
      register_thread(worker, &os_threads);
    }
  }

  int m_threads;
  unsigned m_first_place;
};

}  // namespace Kokkos::Impl
#endif
