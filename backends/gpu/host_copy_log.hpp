// The ordinary host memory that queued copies read or write, so that freeing it can wait for just those copies.
#pragma once

#include <sporos/base/traits.hpp>

#include <atomic>
#include <mutex>

namespace Kokkos::Impl {

class HostCopyLog {
 public:
  static constexpr std::uint32_t no_instance = 0;
  static constexpr std::uint32_t any_instance = ~std::uint32_t(0);

  /// For after the copy is queued. A full log widens its last entry, so that it waits too often and never too seldom.
  void add(std::uint32_t instance, const void* data, std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    const auto begin = reinterpret_cast<std::uintptr_t>(data);
    Entry added{m_copies + 1, instance, begin, begin + bytes};
    int at = 0;
    while (at < m_count && (m_entries[at].instance != instance || !m_entries[at].touches(added.begin, added.end))) ++at;
    if (at == m_count && at < capacity) {
      ++m_count;
    } else {
      at = min_of(at, capacity - 1);
      added.include(m_entries[at]);
    }
    m_entries[at] = added;
    ++m_copies;
  }

  /// To be read before a wait, and handed to `forget` after it.
  std::uint64_t copies() const { return m_copies; }

  /// Drops the first `copies` copies, as far as they are those of `instance`.
  SPOROS_NOINLINE void forget(std::uint64_t copies, std::uint32_t instance) {
    if (m_count == 0) return;
    const std::lock_guard<std::mutex> lock(m_mutex);
    int kept = 0;
    for (int at = 0; at < m_count; ++at) {
      const Entry& entry = m_entries[at];
      const bool was_awaited = instance == any_instance || entry.instance == instance;
      if (!was_awaited || entry.number > copies) m_entries[kept++] = entry;
    }
    m_count = kept;
  }

  /// The instance that copies to or from this memory: no_instance if none does, and any_instance if several do.
  std::uint32_t user_of(const void* data, std::size_t bytes) {
    if (m_count == 0) return no_instance;
    const std::lock_guard<std::mutex> lock(m_mutex);
    const auto begin = reinterpret_cast<std::uintptr_t>(data);
    std::uint32_t user = no_instance;
    for (int at = 0; at < m_count; ++at) {
      const Entry& entry = m_entries[at];
      if (entry.end <= begin || begin + bytes <= entry.begin) continue;
      user = user == no_instance || user == entry.instance ? entry.instance : any_instance;
    }
    return user;
  }

 private:
  static constexpr int capacity = 256;

  struct Entry {
    std::uint64_t number;  // of its latest copy
    std::uint32_t instance;
    std::uintptr_t begin, end;

    bool touches(std::uintptr_t other_begin, std::uintptr_t other_end) const {
      return begin <= other_end && other_begin <= end;
    }
    void include(const Entry& other) {
      begin = min_of(begin, other.begin);
      end = max_of(end, other.end);
      if (instance != other.instance) instance = any_instance;
    }
  };

  std::mutex m_mutex;
  std::atomic<std::uint64_t> m_copies{0};
  std::atomic<int> m_count{0};
  Entry m_entries[capacity] = {};
};

}  // namespace Kokkos::Impl
