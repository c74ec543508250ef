// Deals out the addresses of the emulated GPU's memory, in time that grows with the logarithm of the live blocks.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <utility>

namespace Kokkos::Impl {

/// Works on offsets. Its owner serialises the calls.
class AddressRanges {
 public:
  static constexpr std::size_t none = ~std::size_t(0);

  explicit AddressRanges(std::size_t capacity) {
    m_ranges[0] = {capacity, {}};
    m_free.insert({capacity, 0});
  }

  /// The start of the smallest free range that holds `bytes`, or `none`.
  std::size_t take(std::size_t bytes) {
    const auto found = m_free.lower_bound({bytes, 0});
    if (found == m_free.end()) return none;
    const auto [size, start] = *found;
    if (size > bytes) {
      // Both of the rest's records are allocated before anything changes, in case the heap is full.
      Free rest{{size - bytes, start + bytes}};
      m_ranges[start + bytes] = {size - bytes, {}};
      m_free.merge(rest);
    }
    m_ranges[start] = {bytes, m_free.extract(found)};
    return start;
  }

  /// Frees the range at `start`, and returns its size. It allocates nothing.
  std::size_t give_back(std::size_t start) {
    auto range = m_ranges.find(start);
    const std::size_t bytes = range->second.bytes;
    Free::node_type record = std::move(range->second.record);
    if (const auto next = std::next(range); next != m_ranges.end() && next->second.is_free()) {
      m_free.erase({next->second.bytes, next->first});
      range->second.bytes += next->second.bytes;
      m_ranges.erase(next);
    }
    if (range != m_ranges.begin() && std::prev(range)->second.is_free()) {
      const auto previous = std::prev(range);
      m_free.erase({previous->second.bytes, previous->first});
      previous->second.bytes += range->second.bytes;
      m_ranges.erase(std::exchange(range, previous));
    }
    record.value() = {range->second.bytes, range->first};
    m_free.insert(std::move(record));
    return bytes;
  }

 private:
  using Free = std::set<std::pair<std::size_t, std::size_t>>;  // size and start

  struct Range {
    std::size_t bytes;
    Free::node_type record;  // a range in use keeps its place in m_free for later

    bool is_free() const { return record.empty(); }
  };

  std::map<std::size_t, Range> m_ranges;  // by start, without gaps
  Free m_free;
};

}  // namespace Kokkos::Impl
