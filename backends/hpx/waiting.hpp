// How the threads of the HPX back end wait for each other: an HPX thread suspends, and any other sleeps.
//
// HPX's own mutex is for its threads alone, and its condition variable wakes a thread on any core, which may be busy.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <sporos/space/host_space.hpp>

#include <optional>

#include "pin.hpp"

namespace Kokkos::Impl {

/// A thread that waits for a word to change. It lies on that thread's stack.
struct HpxSleeper {
  explicit HpxSleeper(const void* its_word) : word(its_word) {
    if (hpx::threads::get_self_ptr() != nullptr) suspension.emplace(hpx::get_local_worker_thread_num());
  }

  void sleep() {
    if (suspension) return suspension->suspend();
    while (is_woken.load(std::memory_order_acquire) == 0) Futex::sleep_if_equal(is_woken, 0);
  }

  /// The sleeper may be gone before this returns.
  void wake() {
    if (suspension) return suspension->resume();
    is_woken.store(1, std::memory_order_release);
    Futex::wake_all(is_woken);
  }

  const void* word;
  HpxSleeper* next = nullptr;
  std::optional<HpxSuspension> suspension;  // for an HPX thread
  std::atomic<unsigned> is_woken{0};        // for any other
};

struct alignas(memory_alignment) HpxSleeperList {
  std::mutex mutex;  // never held across a suspension
  HpxSleeper* first = nullptr;
};

SPOROS_PER_PROCESS HpxSleeperList hpx_sleepers[61];

/// As Futex, for both kinds of thread. A waker uses only the word's address, so the word may be gone by then.
class HpxFutex {
 public:
  SPOROS_NOINLINE static void sleep_if_equal(const std::atomic<unsigned>& word, unsigned value) {
    const HpxPin pin;
    HpxSleeper sleeper(&word);
    HpxSleeperList& list = list_for(&word);
    {
      const std::lock_guard<std::mutex> lock(list.mutex);
      if (word.load() != value) return;
      sleeper.next = std::exchange(list.first, &sleeper);
    }
    sleeper.sleep();
  }

  SPOROS_NOINLINE static void wake_all(const std::atomic<unsigned>& word) {
    const HpxPin pin;
    for (HpxSleeper* sleeper = take_sleepers(&word); sleeper != nullptr;) std::exchange(sleeper, sleeper->next)->wake();
  }

 private:
  static HpxSleeperList& list_for(const void* word) {
    return hpx_sleepers[reinterpret_cast<std::uintptr_t>(word) % std::size(hpx_sleepers)];
  }

  static HpxSleeper* take_sleepers(const void* word) {
    HpxSleeperList& list = list_for(word);
    const std::lock_guard<std::mutex> lock(list.mutex);
    HpxSleeper* taken = nullptr;
    for (HpxSleeper** link = &list.first; *link != nullptr;) {
      HpxSleeper* const sleeper = *link;
      if (sleeper->word == word) {
        *link = sleeper->next;
        sleeper->next = std::exchange(taken, sleeper);
      } else {
        link = &sleeper->next;
      }
    }
    return taken;
  }
};

class HpxSignal : public SleepingSignal<HpxFutex> {
 public:
  void wait_past(unsigned seen, bool /*may_spin*/) { sleep_past(seen); }
};

/// Its holder is pinned, since a launch that has the instance to itself may run bodies on that thread.
class HpxMutex {
 public:
  void lock() {
    unsigned expected = is_free;
    if (!m_state.compare_exchange_strong(expected, is_held, std::memory_order_acquire)) {
      while (m_state.exchange(is_wanted, std::memory_order_acquire) != is_free) {
        HpxFutex::sleep_if_equal(m_state, is_wanted);
      }
    }
    m_pin.emplace();
  }

  void unlock() {
    m_pin.reset();
    if (m_state.exchange(is_free, std::memory_order_release) == is_wanted) HpxFutex::wake_all(m_state);
  }

 private:
  enum : unsigned { is_free, is_held, is_wanted };

  std::atomic<unsigned> m_state{is_free};
  std::optional<HpxPin> m_pin;
};

}  // namespace Kokkos::Impl
#endif
