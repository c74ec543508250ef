// The pool behind Kokkos::Threads: how many threads it has, and how it gets new ones after a fork.
#pragma once

#include <sporos/base/system.hpp>
#include <sporos/runtime/usable_cpus.hpp>

#include "../host/instance.hpp"
#include "worker_threads.hpp"

namespace Kokkos::Impl {

SPOROS_PER_PROCESS HostBackendState threads_state;

/// How many forks lie between the first process that made a pool and this one.
class ForkCount {
 public:
  void start_counting(void (*in_child)()) {
    if (!m_is_counting.exchange(true)) System::call_in_child_of_fork(in_child);
  }
  void increment() { ++m_forks; }
  unsigned get() const { return m_forks.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> m_is_counting{false};
  std::atomic<unsigned> m_forks{0};
};

SPOROS_PER_PROCESS ForkCount threads_fork_count;

class ThreadsPool : public OsThreadWaiting {
 public:
  static constexpr bool is_parallel = true;
  SPOROS_ALWAYS_INLINE static HostBackendState& backend_state() { return threads_state; }

  SPOROS_UNOPTIMIZED explicit ThreadsPool(int threads) : m_threads(threads) {
    threads_fork_count.start_counting([] { threads_fork_count.increment(); });
    if (threads > 1) start_workers();
  }
  SPOROS_UNOPTIMIZED ~ThreadsPool() {
    if (!has_forked()) delete m_workers;
  }
  ThreadsPool(const ThreadsPool&) = delete;
  ThreadsPool& operator=(const ThreadsPool&) = delete;

  int max_team_size() const { return m_threads; }
  bool may_spin() const { return m_may_spin; }

  void run(const HostJob& job) {
    if (has_forked()) start_workers();
    m_workers->run(job);
  }

 private:
  /// The child of a fork has none of its parent's other threads. It cannot join them, so it leaves their state behind.
  bool has_forked() const { return m_forks != threads_fork_count.get(); }

  SPOROS_UNOPTIMIZED void start_workers() {
    m_may_spin = m_threads <= usable_cpus();
    m_workers = new WorkerThreads(m_threads, m_may_spin);
    m_forks = threads_fork_count.get();
  }

  int m_threads;
  bool m_may_spin = true;
  unsigned m_forks = 0;
  WorkerThreads* m_workers = nullptr;
};

}  // namespace Kokkos::Impl
