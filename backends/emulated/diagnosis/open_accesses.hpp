// The elements that the running work item has been given references to, with the bytes that they had then.
#pragma once

#include "findings.hpp"
#include "shadow.hpp"

namespace Kokkos::Impl {

/// A bit for each of an element's first 64 bytes that differs from `other`'s. For a scalar, all of them.
inline std::uint64_t differing_bytes(const char* element, const char* other, std::size_t bytes, Indexing::Type type) {
  if (type != Indexing::Type::compound) return AccessTrap::all_of(element, bytes).bytes;
  std::uint64_t differing = 0;
  for (std::size_t k = 0; k < min_of(bytes, 64); ++k) differing |= std::uint64_t(element[k] != other[k]) << k;
  return differing;
}

/// A trap knows only where a load starts. A member that has become a round number, such as 2.0, differs in just its
/// last bytes. So where `value` looks like that, this adds the member's first byte to `bytes`.
inline std::uint64_t with_starts_of_reals(std::uint64_t bytes, const char* value, std::size_t alignment) {
  for (std::size_t size = sizeof(float); size <= min_of(alignment, sizeof(double)); size *= 2) {
    for (std::size_t start = 0; start < 64 && bytes >> start != 0; start += size) {
      if ((bytes >> start & ((1U << size) - 1)) == 0) continue;
      const int exponent_byte = value[start + size - 1] & 0x7f;
      const bool is_round = std::all_of(value + start, value + start + size / 2, [](char byte) { return byte == 0; });
      if (is_round && 0x38 <= exponent_byte && exponent_byte <= 0x48) bytes |= std::uint64_t(1) << start;
    }
  }
  return bytes;
}

/// Only the start of a large element is looked at.
struct OpenAccess {
  IndexedElement indexed;
  const char* element;
  std::size_t bytes;  // 0 once an atomic operation has taken it over
  std::size_t alignment;
  Indexing::Type type;
  Shadow::Chunk* chunk;
  char before[64];

  // A call of the C library would take longer than all the rest, so the usual sizes need none.
  void assign(const Indexing& indexing, Shadow::Chunk& its_chunk) {
    indexed.assign(indexing);
    element = indexing.element;
    bytes = min_of(indexing.bytes, sizeof before);
    alignment = indexing.alignment;
    type = indexing.type;
    chunk = &its_chunk;
    if (bytes == 8) return void(__builtin_memcpy(before, element, 8));
    if (bytes == 4) return void(__builtin_memcpy(before, element, 4));
    std::memcpy(before, element, bytes);
  }
  bool has_changed() const {
    if (bytes == 8) return word_at<std::uint64_t>(before) != word_at<std::uint64_t>(element);
    if (bytes == 4) return word_at<std::uint32_t>(before) != word_at<std::uint32_t>(element);
    return std::memcmp(before, element, bytes) != 0;
  }

  /// The loads that would see the `written` bytes of one of its cells.
  AccessTrap::Target loads_of(const char* cell, std::uint64_t written) const {
    if (type != Indexing::Type::compound || cell < element) return {cell, written};
    const std::uint64_t own = (written << (cell - element)) & AccessTrap::all_of(element, bytes).bytes;
    return {element, with_starts_of_reals(own, element, alignment)};
  }
};

/// An item's first few stay open however many follow, since a body often takes a reference before a long loop.
class OpenAccesses {
 public:
  std::size_t size() const { return m_count; }
  bool is_full() const { return m_count == pinned + recent; }
  OpenAccess& operator[](std::size_t k) { return m_all[k < pinned ? k : pinned + (m_taken + k - pinned) % recent]; }

  OpenAccess& add() { return (*this)[m_count++]; }
  void clear() { m_count = 0; }

  /// It lasts until the next `add`.
  const OpenAccess& take_oldest_unpinned() {
    const OpenAccess& oldest = (*this)[pinned];
    ++m_taken;
    --m_count;
    return oldest;
  }

 private:
  static constexpr std::size_t pinned = 8, recent = 32;

  OpenAccess m_all[pinned + recent];
  std::size_t m_count = 0;
  std::size_t m_taken = 0;
};

}  // namespace Kokkos::Impl
