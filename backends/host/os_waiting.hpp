// How operating-system threads wait for each other: spin, then yield, then sleep.
#pragma once

#include <sporos/base/traits.hpp>
#include <sporos/runtime/state.hpp>

#include <pthread.h>
#include <sched.h>

#include "clock.hpp"

#if defined(__linux__)
#include <sys/syscall.h>
#endif

namespace Kokkos::Impl {

#if defined(SYS_futex)
/// The C library's `syscall`. Its header, <unistd.h>, would put names such as `link` and `pipe` in a program's way.
long system_call(long number, ...) noexcept __asm__("syscall");

/// Sleeps on the address of a word. A sleeper may also wake for no reason.
struct Futex {
  static void sleep_if_equal(const std::atomic<unsigned>& word, unsigned value) {
    system_call(SYS_futex, &word, wait_private, long(value), nullptr);
  }
  static void wake_all(const std::atomic<unsigned>& word) { system_call(SYS_futex, &word, wake_private, everyone); }

  static constexpr long wait_private = 128;
  static constexpr long wake_private = 129;
  static constexpr long everyone = 0x7fffffff;
};
#else
struct SleepingThreads {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t wake_up = PTHREAD_COND_INITIALIZER;
};

SPOROS_PER_PROCESS SleepingThreads sleeping_threads;

/// The same where the system has no futex: all sleepers share one condition variable.
struct Futex {
  static void sleep_if_equal(const std::atomic<unsigned>& word, unsigned value) {
    pthread_mutex_lock(&sleeping_threads.mutex);
    if (word.load() == value) pthread_cond_wait(&sleeping_threads.wake_up, &sleeping_threads.mutex);
    pthread_mutex_unlock(&sleeping_threads.mutex);
  }
  static void wake_all(const std::atomic<unsigned>& /*word*/) {
    pthread_mutex_lock(&sleeping_threads.mutex);
    pthread_cond_broadcast(&sleeping_threads.wake_up);
    pthread_mutex_unlock(&sleeping_threads.mutex);
  }
};
#endif

/// Yielding is the quickest way to let a teammate have the core. But a thread that yields to a busy process loses a
/// whole time slice, where a sleeper would be woken at once. So a thread whose yields are slow goes without for a
/// while. Times are in nanoseconds.
class YieldHistory {
 public:
  bool allows_yield(std::int64_t time) const { return time >= m_no_yields_until; }

  /// One slow yield may be chance. A second soon after it is not.
  void record_yield(std::int64_t start, std::int64_t end) {
    if (end - start < slow_yield) return;
    const std::int64_t interval = min_of(interval_factor * (end - start), longest_interval);
    if (start < m_recent_until) m_no_yields_until = end + interval;
    m_recent_until = end + 2 * interval;
  }

 private:
  static constexpr std::int64_t slow_yield = 500'000;
  /// The time without yields is this many times the slow one, so that slow ones take a small part of a run.
  static constexpr std::int64_t interval_factor = 16;
  static constexpr std::int64_t longest_interval = 100'000'000;

  std::int64_t m_no_yields_until = 0;
  std::int64_t m_recent_until = 0;  // until then, the last slow yield counts as recent
};

SPOROS_PER_THREAD(YieldHistory, yield_history);

/// A count that threads sleep on, through a class like Futex. Advancing it calls that only if one has gone to sleep.
template <class Sleep>
class SleepingSignal {
 public:
  unsigned count() const { return m_word.load(std::memory_order_acquire) & ~has_sleepers; }

  void advance() {
    const unsigned next = (m_word.load(std::memory_order_relaxed) | has_sleepers) + 1;
    if ((m_word.exchange(next, std::memory_order_release) & has_sleepers) != 0) Sleep::wake_all(m_word);
  }

 protected:
  void sleep_past(unsigned seen) {
    while (count() == seen) {
      unsigned expected = seen;
      m_word.compare_exchange_strong(expected, seen | has_sleepers, std::memory_order_relaxed);
      Sleep::sleep_if_equal(m_word, seen | has_sleepers);
    }
  }

 private:
  static constexpr unsigned has_sleepers = 1;

  std::atomic<unsigned> m_word{0};
};

class OsSignal : public SleepingSignal<Futex> {
 public:
  SPOROS_NOINLINE void wait_past(unsigned seen, bool may_spin) noexcept {
    if (may_spin && spin_past(seen)) return;
    if (!yield_past(seen, may_spin)) sleep_past(seen);
  }

 private:
  /// Rounds of spinning between two looks at the clock. They take up to two microseconds.
  static constexpr int spin_rounds = 32;
  /// In nanoseconds. This covers the gap between small kernels, where even a yield would be felt. It is short because
  /// the system may put two threads on one core, however many cores there are.
  static constexpr std::int64_t spin_time = 2'000;
  /// Waking a sleeper takes some tens of microseconds, which is little after this long a wait.
  static constexpr std::int64_t yield_time = 1'000'000;

  /// Leaves the core to its other hardware thread for a moment.
  SPOROS_ALWAYS_INLINE static void relax() {
#if !SPOROS_DEVICE_PASS && (defined(__x86_64__) || defined(__i386__))
    __asm__ volatile("pause");
#elif !SPOROS_DEVICE_PASS && defined(__aarch64__)
    __asm__ volatile("isb");
#endif
  }

  /// A short wait ends before the first look at the clock.
  bool spin_past(unsigned seen) const {
    for (std::int64_t deadline = 0;;) {
      for (int round = 0; round < spin_rounds; ++round) {
        if (count() != seen) return true;
        relax();
      }
      const std::int64_t time = nanoseconds_now();
      if (deadline == 0) deadline = time + spin_time;
      if (time >= deadline) return false;
    }
  }

  bool yield_past(unsigned seen, bool may_spin) const {
    const std::int64_t start = nanoseconds_now();
    for (std::int64_t time = start; yield_history.allows_yield(time) && time - start < yield_time;
         time = nanoseconds_now()) {
      if (count() != seen) return true;
      sched_yield();
      yield_history.record_yield(time, nanoseconds_now());
      if (may_spin ? spin_past(seen) : count() != seen) return true;
    }
    return false;
  }
};

/// The part of the pool contract that is the same for all pools of operating-system threads.
struct OsThreadWaiting {
  using Mutex = std::mutex;
  using Signal = OsSignal;

  /// Yields at first, and then sleeps for up to a quarter of a millisecond.
  SPOROS_UNOPTIMIZED static void pause(unsigned attempt) {
    if (attempt < 16) {
      sched_yield();
    } else {
      const timespec time{0, 1000 * static_cast<long>(attempt < 250 ? attempt : 250)};
      nanosleep(&time, nullptr);
    }
  }
};

}  // namespace Kokkos::Impl
