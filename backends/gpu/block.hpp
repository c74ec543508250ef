// Reductions, scans and broadcasts among the threads of one block: within each wave, then across waves.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>

#include "tuning.hpp"
#include "wave.hpp"

namespace Kokkos::Impl {

/// Every 2^stride_log2-th thread of a block, which is how a team sees it. The threads in between, a team thread's
/// other lanes, take part and get the same results, but their values do not count.
template <class Gpu>
class Block {
  using Thread = typename Gpu::Thread;

 public:
  static constexpr bool interleaves = true;

  KOKKOS_FUNCTION explicit Block(Thread me, int stride_log2 = 0) : m_me(me), m_stride_log2(stride_log2) {}

  KOKKOS_FUNCTION int rank() const { return m_me.index() >> m_stride_log2; }
  KOKKOS_FUNCTION int size() const { return m_me.block_size() >> m_stride_log2; }
  KOKKOS_FUNCTION void sync() const { m_me.barrier(); }

  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION T reduce(const R& reduction, const T& value) const {
    return across_waves(reduction, Lanes<Gpu>::wave_of(m_me).reduce_to_first(reduction, value, stride())).total;
  }

  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION Prefix<T> scan(const R& reduction, const T& value) const {
    const Prefix<T> in_wave = Lanes<Gpu>::wave_of(m_me).scan(reduction, value, stride());
    const Prefix<T> of_wave = across_waves(reduction, in_wave.total);
    return {Impl::joined(reduction, of_wave.before, in_wave.before), of_wave.total};
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void broadcast(T& value, int source) const {
    T* const slot = shared_slots<T, 1>();
    if (m_me.index() == source << m_stride_log2) *slot = value;
    m_me.barrier();  // the slot is written
    value = *slot;
    m_me.barrier();  // the slot is read
  }

 private:
  KOKKOS_FUNCTION int stride() const { return 1 << m_stride_log2; }

  /// Types of one size share their slots, which is safe because every use ends with a barrier.
  template <class T, int Count>
  KOKKOS_FUNCTION T* shared_slots() const {
    return reinterpret_cast<T*>(m_me.template static_shared<Bytes<sizeof(T) * Count, alignof(T)>>());
  }

  /// Scans the values that the first lanes of the waves hold.
  template <class R, class T>
  KOKKOS_FORCEINLINE_FUNCTION Prefix<T> across_waves(const R& reduction, const T& value) const {
    const int waves = (m_me.block_size() + m_me.wave_width() - 1) / m_me.wave_width();
    const int my_wave = m_me.index() / m_me.wave_width();
    const bool leads_wave = m_me.index() % m_me.wave_width() == 0;
    constexpr bool side_by_side = sizeof(T) <= Tuning::largest_value_side_by_side;
    constexpr int max_waves = max_block_size / Gpu::least_wave_width;
    constexpr int slot_count = side_by_side ? max_waves : 1;
    T* const slots = shared_slots<T, slot_count>();
    // Only SYCL on a CPU has narrower waves. A compiler that sees there is one round needs fewer registers.
    const bool all_fit = side_by_side && m_me.wave_width() >= Gpu::least_wave_width;
    const int per_round = all_fit ? waves : slot_count;

    Prefix<T> prefix{Impl::identity(reduction), Impl::identity(reduction)};
    for (int first = 0; first < waves; first += per_round) {
      const int end = min_of(first + per_round, waves);
      if (leads_wave && first <= my_wave && my_wave < end) slots[my_wave - first] = value;
      m_me.barrier();  // the slots are written
      for (int wave = first; wave < end; ++wave) {
        if (wave == my_wave) prefix.before = prefix.total;
        if (wave == 0) {
          prefix.total = slots[0];
        } else {
          reduction.join(prefix.total, slots[wave - first]);
        }
      }
      m_me.barrier();  // the slots are read
    }
    return prefix;
  }

  Thread m_me;
  int m_stride_log2;
};

}  // namespace Kokkos::Impl
