// The loops of a RangePolicy or an MDRangePolicy, collapsed into one. Neighbouring positions are neighbouring points.
#pragma once

#include <sporos/base/divisor.hpp>
#include <sporos/policy/box.hpp>

namespace Kokkos::Impl {

/// A `collapse` clause would need a directive for each rank, and divide with 64 bits at every point.
template <class Loop, Iterate Order, int N>
class CollapsedBox {
 public:
  explicit CollapsedBox(const Box<N>& box) : m_box(box), m_size(box.size()) {
    for (int k = 0; m_size > 0 && is_small() && k + 1 < N; ++k)
      m_extents[k] = Divisor(box.extent(by_speed<Order, N>(k)));
  }

  Index size() const { return m_size; }

  /// Calls `body(indices..., extra...)` for the point at `position`. The body is always inlined: clang would leave a
  /// large one a function of its own, which then takes every register that a thread may have.
  template <class Body, class... Extra>
  SPOROS_ALWAYS_INLINE void visit(Index position, const Body& body, Extra&&... extra) const {
    visit(std::make_index_sequence<N>(), position, body, extra...);
  }

 private:
  bool is_small() const { return m_size <= INT32_MAX; }

  template <std::size_t... R, class Body, class... Extra>
  SPOROS_ALWAYS_INLINE SPOROS_FLATTEN void visit(std::index_sequence<R...>, Index position, const Body& body,
                                                 Extra&... extra) const {
    Index point[N];
    if (N > 1 && is_small()) {
      auto rest = static_cast<unsigned>(position);
      (take_digit<R>(rest, point), ...);
    } else {
      m_box.template locate<Order>(position, point);
    }
    body(static_cast<Loop>(point[R])..., extra...);
  }

  /// Finds the `K`th fastest index. `K` is a constant, so that the point stays in registers.
  template <int K>
  void take_digit(unsigned& rest, Index (&point)[N]) const {
    constexpr int r = by_speed<Order, N>(K);
    point[r] = m_box.lower[r] + (K + 1 < N ? m_extents[K].take_digit(rest) : rest);
  }

  Box<N> m_box;
  Index m_size;
  Divisor m_extents[N];  // from the fastest on
};

template <class Loop, class Policy>
using CollapsedBoxOf = CollapsedBox<Loop, Policy::impl_order, Policy::impl_rank>;

}  // namespace Kokkos::Impl
