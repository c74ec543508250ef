// The slots of a hash table, and the order in which a key tries them.
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos::Impl {

/// The state lies beside the key, so that one memory transaction brings both.
template <class Key>
struct HashSlot {
  unsigned state;
  Key key;
};

/// A slot in use holds 30 bits of its key's hash, which spares nearly all comparisons of unequal keys.
namespace SlotState {
inline constexpr unsigned never_used = 0;
inline constexpr unsigned erased = 1;
KOKKOS_FUNCTION constexpr unsigned claimed(unsigned hash) { return hash << 2 | 2; }  // key and value are being written
KOKKOS_FUNCTION constexpr unsigned filled(unsigned hash) { return hash << 2 | 3; }
KOKKOS_FUNCTION constexpr bool is_free(unsigned state) { return state <= erased; }
KOKKOS_FUNCTION constexpr bool is_filled(unsigned state) { return (state & 3) == 3; }
}  // namespace SlotState

/// Linear probing within a bucket of neighbouring slots, which is cheap, and double hashing from bucket to bucket, so
/// that full buckets do not form clusters. In `capacity` steps it visits every slot once.
class HashProbe {
 public:
  static constexpr unsigned bucket_size = 8;

  /// Room for one and a half times `keys`. It is 128 times a prime, or 128, so no smaller odd stride shares a factor.
  static unsigned capacity_for(Label map, std::uint32_t keys) {
    constexpr std::uint32_t most_keys = 2'800'000'000;
    if (keys > most_keys) {
      fail({"UnorderedMap ", map, " cannot hold ", keys, " keys: its 32-bit indices allow ", most_keys,
            ". Check for a negative capacity hint, or split the map."});
    }
    unsigned groups = max_of(divide_up(keys + keys / 2, group_size), 1);
    while (has_factor(groups)) ++groups;
    return groups * group_size;
  }

  /// The multiplications spread a weak hash, such as the key itself.
  KOKKOS_FUNCTION HashProbe(unsigned hash, unsigned capacity)
      : m_capacity(capacity),
        m_slot(scale(hash * 0x9e3779b9U, capacity)),
        m_home(m_slot / bucket_size),
        m_stride((2 * scale(hash * 0xbb67ae85U, capacity / group_size / 2) + 1) * bucket_size) {}

  KOKKOS_FUNCTION unsigned slot() const { return m_slot; }
  /// The bucket where it started.
  KOKKOS_FUNCTION unsigned home() const { return m_home; }
  KOKKOS_FUNCTION unsigned steps() const { return m_steps; }

  KOKKOS_FUNCTION void advance() {
    const unsigned bucket_start = m_slot / bucket_size * bucket_size;
    m_slot = bucket_start + (m_slot + 1) % bucket_size;
    ++m_steps;
    if (m_steps % bucket_size != 0) return;
    // Adds the stride modulo the capacity, without overflowing.
    m_slot = m_slot < m_capacity - m_stride ? m_slot + m_stride : m_slot - (m_capacity - m_stride);
  }

 private:
  static constexpr unsigned group_size = 128;

  static bool has_factor(unsigned number) {
    for (unsigned factor = 2; factor * factor <= number; ++factor) {
      if (number % factor == 0) return true;
    }
    return false;
  }

  /// From all 32-bit numbers to those below `limit`, without a division.
  KOKKOS_FUNCTION static unsigned scale(unsigned fraction, unsigned limit) {
    return static_cast<unsigned>(std::uint64_t(fraction) * limit >> 32);
  }

  unsigned m_capacity;
  unsigned m_slot;
  unsigned m_home;
  unsigned m_stride;
  unsigned m_steps = 0;
};

}  // namespace Kokkos::Impl
