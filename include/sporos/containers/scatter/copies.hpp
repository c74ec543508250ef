// The copies behind a ScatterView: how many there are, which one a thread writes to, and how they are merged.
#pragma once

#include <sporos/containers/scatter/access.hpp>
#include <sporos/containers/scatter/host_copies.hpp>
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

/// On a host each thread has a copy to itself. On a GPU the blocks take the copies in turn.
template <class T, class Op, class DeviceType>
class ScatterCopies {
  using Space = typename DeviceType::execution_space;
  using Rule = ScatterRule<Op, T>;

 public:
  /// As many copies of `size` elements as stay in a GPU's cache, a power of two. It is 1 if so few would not help.
  static int gpu_count(std::size_t size) {
    constexpr std::size_t most_bytes = 2 << 20;
    int count = 256;  // with this many, contention no longer limits the speed
    while (count > 1 && size > most_bytes / sizeof(T) / count) count /= 2;
    return count >= DrainCopies<T, Rule::op>::copies_per_thread ? count : 1;
  }

  ScatterCopies() = default;

  /// The copies hold nothing defined until they are reset.
  ScatterCopies(const Space& space, const std::string& label, std::size_t size)
      : m_pitch(round_up(static_cast<Index>(size), max_of(line_bytes / Index(sizeof(T)), 1))) {
    if constexpr (has_lanes<Space>) {
      m_count = gpu_count(size);
    } else {
      m_count = max_of(Space::concurrency(), Space::concurrency(space));
    }
    if constexpr (std::is_trivially_copyable_v<T>) {
      m_elements = Storage(view_alloc(space, WithoutInitializing, label), m_count, m_pitch);
    } else {
      m_elements = Storage(view_alloc(space, label), m_count, m_pitch);
    }
    if constexpr (!has_lanes<Space>) m_host = make_handle<Host>(m_elements, Rule::identity());
  }

  KOKKOS_FUNCTION bool exist() const { return m_count > 0; }
  KOKKOS_FUNCTION T* data() const { return m_elements.data(); }
  const Handle& handle() const { return m_elements.impl_handle(); }

  /// The calling thread's copy. `first` is the first copy, or the target on a GPU with no copies.
  KOKKOS_FORCEINLINE_FUNCTION auto choose([[maybe_unused]] T* first) const {
    if constexpr (has_lanes<Space>) {
      if (!on_gpu()) return first;
      const auto copy = Space::impl_vendor::current_thread().block() & (m_count - 1);  // the count is a power of two
      return first + copy * m_pitch;
    } else {
      return typename Host::CallersCopy{m_host.get<Host>()};
    }
  }

  /// Sets the copies from number `first` on to the identity.
  template <class Instance>
  void reset(const Instance& space, int first) const {
    if (!exist()) return;
    for_each_run(first, [&](T* run, int count) {
      deep_copy(space, View<T*, DeviceType, MemoryUnmanaged>(run, count * m_pitch), Rule::identity());
    });
  }

  /// Combines the copies from number `first` on into `to`, and leaves them as they are.
  template <class Instance>
  void merge(const Instance& space, const CopyPlan& plan, T* to, int first) const {
    for_each_run(first, [&](const T* run, int count) {
      parallel_for("Kokkos::ScatterView::contribute", RangePolicy<Instance>(space, 0, plan.size),
                   MergeCopies<T, Rule::op>{plan, to, run, m_pitch, count});
    });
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
  using Host = HostCopies<Storage>;

  /// No two copies share a pair of a CPU's cache lines, or one of a GPU's.
  static constexpr Index line_bytes = 128;

  /// Calls `visit(run, count)` for each run of neighbouring copies. Host threads then claim their copies anew.
  template <class Visit>
  void for_each_run(int first, const Visit& visit) const {
    visit(data() + first * m_pitch, m_count - first);
    if constexpr (!has_lanes<Space>) {
      m_host.get<Host>()->for_each_spare([&](T* spare) { visit(spare, 1); });
      m_host.get<Host>()->release_claims();
    }
  }

  Storage m_elements;
  Index m_pitch = 0;
  int m_count = 0;
  Handle m_host;
};

}  // namespace Kokkos::Impl
