// Threads that wait for jobs, and how a job reaches them.
//
// A launch moves few cache lines, and no two threads write to the same one. The launching thread writes the job and a
// signal into one line, which all workers watch. Each worker answers on a line of its own. While they spin, nobody
// makes a system call.
#pragma once

#include <exception>
#include <system_error>
#include <thread>

#include "../host/os_waiting.hpp"
#include "../host/pool.hpp"

namespace Kokkos::Impl {

/// Workers 1 and up of a pool. Worker 0 is whichever thread calls `run`.
class WorkerThreads {
 public:
  SPOROS_UNOPTIMIZED WorkerThreads(int count, bool may_spin)
      : m_count(count), m_may_spin(may_spin), m_workers(new Worker[count]) {
    int rank = 1;
    try {
      for (; rank < count; ++rank) m_workers[rank].thread = std::thread(Start{this, rank});
    } catch (const std::system_error& error) {
      stop();
      fail({"Threads could start only ", rank, " of its ", count, " threads: ", error.what(),
            ". Ask for fewer with --kokkos-num-threads, or raise the limit on threads."});
    } catch (...) {
      stop();
      throw;
    }
  }
  ~WorkerThreads() { stop(); }
  WorkerThreads(const WorkerThreads&) = delete;
  WorkerThreads& operator=(const WorkerThreads&) = delete;

  /// If the body throws, this throws the exception of the lowest rank, once no worker uses the caller's stack any more.
  SPOROS_NOINLINE void run(const HostJob& job) {
    for (int pass = 0; pass < job.passes; ++pass) {
      const unsigned round = m_mailbox.posted.count();
      m_mailbox.job = job;
      m_mailbox.pass = pass;
      m_mailbox.posted.advance();
      run_as(0, job, pass);
      wait_for_workers(round);
      if (m_has_exception.load(std::memory_order_relaxed)) rethrow();
    }
  }

 private:
  /// Some processors fetch cache lines in pairs.
  static constexpr std::size_t two_cache_lines = 2 * memory_alignment;

  struct alignas(two_cache_lines) Mailbox {
    OsSignal posted;
    int pass = 0;
    HostJob job{};  // with no `run`, it tells the workers to end
  };

  struct alignas(two_cache_lines) Worker {
    OsSignal finished;  // it catches up with `posted`
    std::exception_ptr exception;
    std::thread thread;
  };

  struct Start {
    WorkerThreads* pool;
    int rank;
    void operator()() const { pool->serve(rank); }
  };

  void serve(int rank) {
    OsSignal& finished = m_workers[rank].finished;
    for (unsigned round = 0;;) {
      m_mailbox.posted.wait_past(round, m_may_spin);
      round = m_mailbox.posted.count();
      const HostJob job = m_mailbox.job;
      if (job.run == nullptr) return;
      prefetch_object(job.context);
      prefetch_object(job.body);
      prefetch_object(job.work);
      run_as(rank, job, m_mailbox.pass);
      finished.advance();
    }
  }

  SPOROS_NOINLINE void run_as(int rank, const HostJob& job, int pass) noexcept {
    try {
      job.run(job.context, rank, m_count, pass);
    } catch (...) {
      if (job.min_workers > 1) std::terminate();  // the rest of the team would wait for ever at its next barrier
      m_workers[rank].exception = std::current_exception();
      m_has_exception.store(true, std::memory_order_relaxed);
    }
  }

  /// Looks at all workers before it waits for one, so that their cache lines travel at the same time.
  void wait_for_workers(unsigned round) {
    for (int next = 1; next < m_count;) {
      int first_busy = m_count;
      for (int rank = m_count - 1; rank >= next; --rank) {
        if (m_workers[rank].finished.count() == round) first_busy = rank;
      }
      if (first_busy < m_count) m_workers[first_busy].finished.wait_past(round, m_may_spin);
      next = first_busy + 1;
    }
  }

  [[noreturn]] SPOROS_UNOPTIMIZED void rethrow() {
    m_has_exception = false;
    std::exception_ptr first;
    for (int rank = m_count - 1; rank >= 0; --rank) {
      if (m_workers[rank].exception) first = std::exchange(m_workers[rank].exception, nullptr);
    }
    std::rethrow_exception(first);
  }

  SPOROS_UNOPTIMIZED void stop() noexcept {
    m_mailbox.job = {};
    m_mailbox.posted.advance();
    for (int rank = 1; rank < m_count; ++rank) {
      if (m_workers[rank].thread.joinable()) m_workers[rank].thread.join();
    }
    delete[] m_workers;
  }

  Mailbox m_mailbox;
  int m_count;
  bool m_may_spin;
  Worker* m_workers;
  std::atomic<bool> m_has_exception{false};
};

}  // namespace Kokkos::Impl
