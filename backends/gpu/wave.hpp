// Reductions and scans among the lanes of one wave, by shuffles. Nothing here assumes lock step.
#pragma once

#include <sporos/reduce/reduction.hpp>

#include "vendor.hpp"

namespace Kokkos::Impl {

/// A run of neighbouring lanes in the caller's wave. It is also the group behind ThreadVectorRange.
template <class Gpu>
class Lanes {
  using Thread = typename Gpu::Thread;

 public:
  static constexpr bool interleaves = true;

  /// The `count` lanes around `me`, where `count` is a power of two.
  KOKKOS_FUNCTION static Lanes around(Thread me, int count) { return Lanes(me, lane_of(me) & -count, count); }

  /// The wave of `me`, which may be a block's short last one.
  KOKKOS_FUNCTION static Lanes wave_of(Thread me) {
    const int first_thread = me.index() - lane_of(me);
    return Lanes(me, 0, min_of(me.wave_width(), me.block_size() - first_thread));
  }

  KOKKOS_FUNCTION int rank() const { return lane_of(m_me) - m_first; }
  KOKKOS_FUNCTION int size() const { return m_count; }

  KOKKOS_FUNCTION void sync() const {
    if (m_count > 1) m_me.sync_lanes(mask());
  }

  /// A bit for each lane whose `vote` is true.
  KOKKOS_FUNCTION LaneMask ballot(bool vote) const { return (m_me.ballot(mask(), vote) & mask()) >> m_first; }

  /// The `value` of the lane with rank `source`.
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T value_of(int source, const T& value) const {
    unsigned words[divide_up(sizeof(T), sizeof(unsigned))] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    SPOROS_UNROLL
    for (unsigned& word : words) word = m_me.shuffle(mask(), word, m_first + source);
    T result = value;
    __builtin_memcpy(static_cast<void*>(&result), words, sizeof(T));
    return result;
  }

  template <class T>
  KOKKOS_FUNCTION void broadcast(T& value, int source) const {
    if (m_count > 1) value = value_of(source, value);
  }

  /// Joins the values of every `stride`th lane, in order. Only the first lane has the result.
  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION T reduce_to_first(const R& reduction, T value, int stride) const {
    for (int distance = stride; distance < m_count; distance *= 2) {
      const bool has_partner = rank() + distance < m_count;
      const T other = value_of(has_partner ? rank() + distance : rank(), value);
      if (has_partner) reduction.join(value, other);
    }
    return value;
  }

  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION T reduce(const R& reduction, const T& value) const {
    T result = reduce_to_first(reduction, value, 1);
    broadcast(result, 0);
    return result;
  }

  /// Scans the values of every `stride`th lane.
  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION Prefix<T> scan(const R& reduction, T value, int stride = 1) const {
    for (int distance = stride; distance < m_count; distance *= 2) {
      const T earlier = value_of(max_of(rank() - distance, 0), value);
      if (rank() >= distance) value = Impl::joined(reduction, earlier, value);
    }
    const T before = value_of(max_of(rank() - stride, 0), value);
    return {rank() >= stride ? before : Impl::identity(reduction), value_of(m_count - stride, value)};
  }

 private:
  KOKKOS_FUNCTION Lanes(Thread me, int first, int count) : m_me(me), m_first(first), m_count(count) {}

  KOKKOS_FUNCTION static int lane_of(Thread me) { return me.index() & (me.wave_width() - 1); }
  KOKKOS_FUNCTION LaneMask mask() const { return ~LaneMask(0) >> (64 - m_count) << m_first; }

  Thread m_me;
  int m_first;
  int m_count;
};

}  // namespace Kokkos::Impl
