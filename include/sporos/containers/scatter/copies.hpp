// The copies behind a ScatterView: how many there are, which one a thread writes to, and how they are merged.
#pragma once

#include <sporos/containers/scatter/access.hpp>
#include <sporos/containers/seat_claims.hpp>
#include <sporos/copy/deep_copy.hpp>

namespace Kokkos::Impl {

/// Combines `count` arrays that lie `pitch` apart into another, in order.
template <class T, AtomicOp Op>
struct MergeCopies {
  CopyPlan plan;
  T* to;
  const T* from;
  Index pitch;
  int count;

  KOKKOS_FUNCTION void operator()(Index element) const {
    const CopyPlan::Offsets at = plan.locate(element);
    T value = to[at.to];
    for (int copy = 0; copy < count; ++copy) value = apply_op<Op>(value, from[at.from + copy * pitch]);
    to[at.to] = value;
  }
};

/// Moves what the copies hold to the target. It is atomic on both sides, since other instances may still be scattering.
template <class T, AtomicOp Op>
struct DrainCopies {
  static constexpr int copies_per_thread = 4;

  CopyPlan plan;
  T* to;
  T* from;
  Index pitch;
  T identity;

  KOKKOS_FUNCTION void operator()(Index task) const {
    const CopyPlan::Offsets at = plan.locate(task % plan.size);
    T* const first = from + at.from + task / plan.size * copies_per_thread * pitch;
    T value = identity;
    for (int k = 0; k < copies_per_thread; ++k)
      value = apply_op<Op>(value, atomic_exchange(first + k * pitch, identity));
    atomic_fetch_op<Op>(to + at.to, value);
  }
};

/// On a host each thread has a copy to itself, and threads that find none left share a spare. On a GPU the blocks take
/// the copies in turn.
template <class T, class Op, class DeviceType>
class ScatterCopies {
  using Space = typename DeviceType::execution_space;
  using Rule = ScatterRule<Op, T>;

 public:
  struct Choice {
    Index offset;
    bool is_shared;
  };

  /// As many copies of `size` elements as stay in a GPU's cache, a power of two. It is 1 if so few would not help.
  static int gpu_count(std::size_t size) {
    constexpr std::size_t most_bytes = 2 << 20;
    int count = 128;  // by then, collisions no longer set the pace
    while (count > 1 && size > most_bytes / sizeof(T) / count) count /= 2;
    return count >= DrainCopies<T, Rule::op>::copies_per_thread ? count : 1;
  }

  ScatterCopies() = default;

  /// The copies hold nothing defined until they are reset.
  ScatterCopies(const Space& space, const std::string& label, std::size_t size)
      : m_pitch(round_up(static_cast<Index>(size), greater(line_bytes / Index(sizeof(T)), 1))) {
    if constexpr (is_gpu<Space>) {
      m_count = gpu_count(size);
    } else {
      const int threads = greater(Space::concurrency(), Space::concurrency(space));
      m_count = threads + 1;
      m_claims = SeatClaims(label, threads);
      m_spare_is_used = View<int, HostSpace>(view_alloc(WithoutInitializing, label));
      m_spare_is_used() = 1;
    }
    if constexpr (std::is_trivially_copyable_v<T>) {
      m_elements = Storage(view_alloc(space, WithoutInitializing, label), m_count, m_pitch);
    } else {
      m_elements = Storage(view_alloc(space, label), m_count, m_pitch);
    }
  }

  KOKKOS_FUNCTION bool exist() const { return m_count > 0; }
  KOKKOS_FUNCTION T* data() const { return m_elements.data(); }
  const Handle& handle() const { return m_elements.impl_handle(); }

  /// The calling thread's copy. On a GPU with no copies, its offset is 0.
  KOKKOS_FORCEINLINE_FUNCTION Choice choose() const {
    if constexpr (is_gpu<Space>) {
      return {on_gpu() ? (Space::impl_vendor::block() & (m_count - 1)) * m_pitch : 0, true};
    } else {
#if !SPOROS_DEVICE_PASS
      const int slot = m_claims.claim();
      if (slot != SeatClaims::none) return {slot * m_pitch, false};
      if (exist() && atomic_load(m_spare_is_used.data()) == 0) atomic_store(m_spare_is_used.data(), 1);
#endif
      return {(m_count - 1) * m_pitch, true};
    }
  }

  /// Sets the copies from number `first` on to the identity.
  template <class Instance>
  void reset(const Instance& space, int first) const {
    if (!exist()) return;
    if constexpr (is_gpu<Space>) {
      reset_between(space, first, m_count);
    } else {
      // The spare goes on its own, so that the threads split the rest along its copies and first touch their own.
      reset_between(space, first, m_count - 1);
      if (std::exchange(m_spare_is_used(), 0) != 0) reset_between(space, m_count - 1, m_count);
      m_claims.release_all();
    }
  }

  /// Combines the copies from number `first` on into `to`, and leaves them as they are.
  template <class Instance>
  void merge(const Instance& space, const CopyPlan& plan, T* to, int first) const {
    const int count = m_count - first - (!is_gpu<Space> && m_spare_is_used() == 0 ? 1 : 0);
    parallel_for("Kokkos::ScatterView::contribute", RangePolicy<Instance>(space, 0, plan.size),
                 MergeCopies<T, Rule::op>{plan, to, data() + first * m_pitch, m_pitch, count});
    m_claims.release_all();
  }

  /// Combines the copies into `to`, and resets them.
  template <class Instance>
  void drain(const Instance& space, const CopyPlan& plan, T* to) const {
    using Drain = DrainCopies<T, Rule::op>;
    const Index tasks = plan.size * (m_count / Drain::copies_per_thread);
    parallel_for("Kokkos::ScatterView::contribute", RangePolicy<Instance>(space, 0, tasks),
                 Drain{plan, to, data(), m_pitch, Rule::identity()});
  }

 private:
  using Storage = View<T**, LayoutRight, DeviceType>;

  /// No two copies share a pair of a CPU's cache lines, or one of a GPU's.
  static constexpr Index line_bytes = 128;

  template <class Instance>
  void reset_between(const Instance& space, int first, int last) const {
    const View<T*, DeviceType, MemoryUnmanaged> part(data() + first * m_pitch, (last - first) * m_pitch);
    deep_copy(space, part, Rule::identity());
  }

  Storage m_elements;
  Index m_pitch = 0;
  int m_count = 0;
  SeatClaims m_claims;
  View<int, HostSpace> m_spare_is_used;
};

}  // namespace Kokkos::Impl
