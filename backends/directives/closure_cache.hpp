// The closures whose bytes are on the device already. Most programs launch the same ones again and again, and copying
// a closure takes as long as launching its kernel.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "tuning.hpp"

namespace Kokkos::Impl {

class ClosureCache {
  using Entries = std::map<std::string, void*, std::less<>>;

 public:
  /// A closure's bytes, and the address of their copy. A launch holds its own, so that no other thread can free it.
  using Entry = Entries::node_type;

  static Entry make(std::string_view content) {
    Entries one;
    return one.extract(one.emplace(content, nullptr).first);
  }

  /// Empty if there is none.
  Entry take(std::string_view content) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    const auto found = m_entries.find(content);
    return found != m_entries.end() ? m_entries.extract(found) : Entry();
  }

  /// When they are too many it starts afresh. Those still in use soon come back.
  template <class Memory>
  void keep(Entry entry, Memory& memory) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_entries.size() >= DirectiveTuning::cached_closures) release_all(memory);
    const auto outcome = m_entries.insert(std::move(entry));
    if (!outcome.inserted) memory.deallocate(outcome.node.mapped());
  }

  template <class Memory>
  void clear(Memory& memory) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    release_all(memory);
  }

 private:
  template <class Memory>
  void release_all(Memory& memory) {
    for (const auto& [content, copy] : m_entries) memory.deallocate(copy);
    m_entries.clear();
  }

  std::mutex m_mutex;
  Entries m_entries;
};

}  // namespace Kokkos::Impl
