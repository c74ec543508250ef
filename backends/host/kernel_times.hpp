// Learns which launches are quicker on the calling thread alone than on the pool, which takes microseconds to start.
#pragma once

#include <sporos/base/traits.hpp>

#include "clock.hpp"

namespace Kokkos::Impl {

/// One kernel at about one size. It runs alone for as long as that has saved time on the whole, so a cold cache or an
/// interrupt does not end it. After a loss, launches on the pool slowly earn the credit for another trial.
class KernelTimes {
 public:
  enum class Way { alone, on_pool, timed_on_pool };

  /// The pool is timed at the first six launches, and then twice whenever their number has doubled.
  Way choose() {
    const unsigned pair = m_launches++ / 2;
    if ((pair & (pair - 1)) == 0) return Way::timed_on_pool;
    if (m_credit <= 0) m_runs_alone = false;
    if (!m_runs_alone && m_on_pool < longest_to_try) {
      m_credit += m_on_pool / launches_to_earn_one;
      m_runs_alone = m_credit >= trial_credit;
    }
    return m_runs_alone ? Way::alone : Way::on_pool;
  }

  /// Noise only ever adds time, so the estimate falls at once and rises slowly.
  void took_on_pool(Nanoseconds time) { m_on_pool = m_on_pool == 0 ? time : min_of(time, m_on_pool + m_on_pool / 4); }

  void took_alone(Nanoseconds time) { m_credit = min_of(m_credit + m_on_pool - time, most_credit); }

  /// Whether a launch that is heading for `time` should be handed to the pool after all.
  bool is_too_long(Nanoseconds time) const { return time > m_on_pool + trial_credit; }

 private:
  /// Starting the pool is a small part of a longer launch.
  static constexpr Nanoseconds longest_to_try = 50'000;

  /// What a trial may lose. It pays for bringing a few megabytes from the other cores' caches.
  static constexpr Nanoseconds trial_credit = 150'000;

  /// So trials cost a kernel that needs the pool 0.4% of its time.
  static constexpr Nanoseconds launches_to_earn_one = 256;

  /// Enough to outlast a time slice that goes to another process.
  static constexpr Nanoseconds most_credit = 10'000'000;

  Nanoseconds m_on_pool = 0;
  Nanoseconds m_credit = trial_credit;
  unsigned m_launches = 0;
  bool m_runs_alone = false;
};

/// The times of the kernels that an instance has run. One that is pushed out starts anew, on the pool.
class KernelTimesTable {
 public:
  /// Sizes share an entry if their two leading bits agree.
  SPOROS_NOINLINE KernelTimes& find(std::uintptr_t kernel, Index items) {
    const int low_bits = 62 - __builtin_clzll(static_cast<std::uint64_t>(items) | 2);
    const auto size_class = static_cast<std::uint64_t>(2 * low_bits + (items >> low_bits));
    const std::uint64_t key = std::uint64_t(kernel) << 8 | size_class;

    Entry* entry = m_entries + (key * 0x9e3779b97f4a7c15U >> (64 - hash_bits));
    const Entry* const last = entry + probes - 1;
    while (entry->key != key && entry->key != 0 && entry != last) ++entry;
    if (entry->key != key) *entry = {key, {}};
    return entry->times;
  }

 private:
  static constexpr int hash_bits = 9;
  static constexpr int probes = 4;

  struct Entry {
    std::uint64_t key = 0;
    KernelTimes times;
  };

  Entry m_entries[(1 << hash_bits) + probes - 1];
};

}  // namespace Kokkos::Impl
