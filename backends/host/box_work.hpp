// How host threads share a RangePolicy or an MDRangePolicy.
#pragma once

#include <sporos/dispatch/backend.hpp>

#include "workers.hpp"

namespace Kokkos::Impl {

/// The items are tiles if the policy names a tile, and otherwise points: each thread then takes a run of whole and
/// partial rows, however thin or long the box is.
template <class Policy, class Loop>
class HostBoxWork {
  static constexpr int rank = Policy::impl_rank;
  static constexpr bool may_tile = rank > 1;

 public:
  HostBoxWork(Label /*kernel*/, const Policy& policy, const SplitRequest& request)
      : m_box(policy.impl_box()), m_split(count_items(policy), request) {}

  Index partial_count() const { return m_split.count; }
  static constexpr std::size_t bytes() { return 0; }

  /// Calls `each(partial, pass, walk)` for every subrange, where `walk(extra...)` runs the body over it.
  template <class Pool, class Body, class Each>
  void run(const InstanceLock<Pool>& lock, char* /*memory*/, const Body& body, const Each& each, int passes = 1) const {
    // By value, since each pointer that another core must follow is a cache miss.
    const auto work = [*this, each](const Body& own_body, const Subrange& subrange) SPOROS_ALWAYS_INLINE {
      each(subrange.number, subrange.pass,
           [&](auto&&... extra) SPOROS_ALWAYS_INLINE { this->walk(subrange.items, own_body, extra...); });
    };
    for_each_subrange(lock, m_split, body, work, 1, passes);
  }

 private:
  /// Also sets up the tiles.
  Index count_items(const Policy& policy) {
    if constexpr (may_tile) {
      m_is_tiled = policy.impl_has_tile() && m_box.size() > 0;
      for (int r = 0; m_is_tiled && r < rank; ++r) {
        m_tile[r] = policy.m_tile[r] > 0 ? min_of(policy.m_tile[r], m_box.extent(r)) : m_box.extent(r);
        m_tiles.upper[r] = divide_up(m_box.extent(r), m_tile[r]);
      }
    }
    return m_is_tiled ? m_tiles.size() : m_box.size();
  }

  Box<rank> tile([[maybe_unused]] Index number) const {
    Box<rank> box{};
    if constexpr (may_tile) m_tiles.template locate<Policy::outer_direction>(number, box.lower);
    for (int r = 0; r < rank; ++r) {
      box.lower[r] = m_box.lower[r] + box.lower[r] * m_tile[r];
      box.upper[r] = box.lower[r] + min_of(m_tile[r], m_box.upper[r] - box.lower[r]);
    }
    return box;
  }

  /// One call of for_each_point serves tiles and points, so the body is compiled once.
  template <class Body, class... Extra>
  SPOROS_ALWAYS_INLINE void walk(Box<1> items, const Body& body, Extra&... extra) const {
    const bool is_tiled = may_tile && m_is_tiled;
    Index item = items.lower[0];
    do {
      const Box<rank> box = is_tiled ? tile(item) : m_box;
      const Box<1> points = is_tiled ? Box<1>{{0}, {box.size()}} : items;
      for_each_point<Loop, Policy::impl_order>(box, points.lower[0], points.upper[0], body, extra...);
    } while (is_tiled && ++item < items.upper[0]);
  }

  Box<rank> m_box;
  Box<rank> m_tiles{};
  Index m_tile[rank] = {};
  bool m_is_tiled = false;
  RangeSplit m_split;
};

}  // namespace Kokkos::Impl
