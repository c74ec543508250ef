// The indices that a RangePolicy, an MDRangePolicy or a nested range covers, and how a CPU walks through them.
#pragma once

#include <sporos/policy/traits.hpp>

namespace Kokkos::Impl {

/// The dimension that is `k`th fastest in `Order`.
template <Iterate Order, int Dimensions>
KOKKOS_FUNCTION constexpr int by_speed(int k) {
  return Order == Iterate::Left ? k : Dimensions - 1 - k;
}

/// All points with lower[r] <= index[r] < upper[r]. A range is a box of rank 1.
template <int N>
struct Box {
  Index lower[N];
  Index upper[N];

  KOKKOS_FUNCTION Index extent(int r) const { return upper[r] - lower[r]; }

  KOKKOS_FUNCTION Index size() const {
    std::uint64_t points = 1;  // unsigned, since the extents before an empty one may multiply to anything
    for (int r = 0; r < N; ++r) points *= static_cast<std::uint64_t>(max_of(extent(r), 0));
    return static_cast<Index>(points);
  }

  /// Finds the point that comes at `position` in `Order`.
  template <Iterate Order, class Position>
  KOKKOS_FUNCTION void locate(Position position, Index (&point)[N]) const {
    for (int k = 0; k + 1 < N; ++k) {
      const int r = by_speed<Order, N>(k);
      point[r] = lower[r] + static_cast<Index>(position % static_cast<Position>(extent(r)));
      position /= static_cast<Position>(extent(r));
    }
    constexpr int slowest = by_speed<Order, N>(N - 1);
    point[slowest] = lower[slowest] + static_cast<Index>(position);
  }
};

/// The loops of for_each_point. Each pass of the outer one covers a rectangle: a part of one row, or as many whole rows
/// as the current plane has left.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class Loop, Iterate Order, int N, std::size_t... R, class Body, class... Extra>
KOKKOS_FORCEINLINE_FUNCTION void walk_rows(const Box<N>& box, Index first, Index last, std::index_sequence<R...>,
                                           const Body& body, Extra&&... extra) {
  if (first >= last) return;
  if constexpr (N == 1) {
    const auto stop = static_cast<Loop>(box.lower[0] + last);
    for (auto i = static_cast<Loop>(box.lower[0] + first); i < stop; ++i) body(Loop(i), extra...);
  } else {
    constexpr int x = by_speed<Order, N>(0);  // along a row
    constexpr int y = by_speed<Order, N>(1);  // from row to row
    Index point[N];
    box.template locate<Order>(first, point);
    for (Index remaining = last - first; remaining > 0;) {
      const Index width = min_of(remaining, box.upper[x] - point[x]);
      Index height = width == box.extent(x) ? box.upper[y] - point[y] : 1;
      if (width * height > remaining) height = remaining / width;

      const Loop start[] = {static_cast<Loop>(point[R])...};
      const auto x_stop = static_cast<Loop>(point[x] + width);
      const auto y_stop = static_cast<Loop>(point[y] + height);
      for (Loop j = start[y]; j < y_stop; ++j) {
        for (Loop i = start[x]; i < x_stop; ++i) body(Loop(R == x ? i : R == y ? j : start[R])..., extra...);
      }

      remaining -= width * height;
      point[x] = box.lower[x];
      point[y] += height;
      // A dimension that has reached its end starts again, and carries one into the next slower one.
      for (int k = 1; k + 1 < N; ++k) {
        const int r = by_speed<Order, N>(k);
        if (point[r] != box.upper[r]) break;
        point[r] = box.lower[r];
        ++point[by_speed<Order, N>(k + 1)];
      }
    }
  }
}

/// Calls `body(indices..., extra...)` for the points at positions [first, last) of `box`, with indices of type `Loop`.
/// The two inner loops are those that a user would write, so they vectorise where those do.
template <class Loop, Iterate Order, int N, class Body, class... Extra>
KOKKOS_FORCEINLINE_FUNCTION void for_each_point(const Box<N>& box, Index first, Index last, const Body& body,
                                                Extra&&... extra) {
  walk_rows<Loop, Order>(box, first, last, std::make_index_sequence<N>(), body, extra...);
}

/// Part `part` of [0, count), cut into `parts` nearly equal runs.
KOKKOS_INLINE_FUNCTION Box<1> even_share(Index count, Index part, Index parts) {
  if (parts == 1) return {{0}, {count}};
  const Index length = count / parts;
  const Index longer_parts = count % parts;  // the first parts, which get one more
  const Index first = length * part + min_of(part, longer_parts);
  return {{first}, {first + length + (part < longer_parts ? 1 : 0)}};
}

/// Fails on reversed bounds, on more points than an Index can count, and on bounds outside [least, most].
SPOROS_UNOPTIMIZED inline void check_bounds(Label kernel, Numbers lower, Numbers upper, Index least, Index most) {
  Index points = 1;
  bool overflow = false;
  bool empty = false;
  for (int r = 0; r < lower.count; ++r) {
    if (lower.values[r] > upper.values[r]) {
      fail({"Kernel ", kernel, " runs from ", lower, " to ", upper, ". A lower bound cannot exceed its upper bound."});
    }
    Index extent = 0;
    overflow |= __builtin_sub_overflow(upper.values[r], lower.values[r], &extent);
    overflow |= __builtin_mul_overflow(points, extent, &points);
    empty |= extent == 0;
  }
  if (empty) return;
  if (overflow) fail({"Kernel ", kernel, " runs from ", lower, " to ", upper, ", which overflows a 64-bit count."});
  for (int r = 0; r < lower.count; ++r) {
    if (lower.values[r] >= least && upper.values[r] <= most) continue;
    fail({"Kernel ", kernel, " runs from ", lower, " to ", upper, ", but its body's index type ends at ", most,
          ". Let the body take std::int64_t."});
  }
}

/// The same, but quick for the boxes that are too small to overflow.
template <int N>
SPOROS_NOINLINE void check_bounds(Label kernel, const Box<N>& box, Index least, Index most) {
  for (int r = 0; r < N; ++r) {
    const bool is_in_range = least <= box.lower[r] && box.lower[r] <= box.upper[r] && box.upper[r] <= most;
    const std::uint64_t extent = static_cast<std::uint64_t>(box.upper[r]) - static_cast<std::uint64_t>(box.lower[r]);
    const bool is_small = extent >> (63 / N) == 0;  // N such extents multiply to less than 2^63
    if (!is_in_range || !is_small) return check_bounds(kernel, {box.lower, N}, {box.upper, N}, least, most);
  }
}

}  // namespace Kokkos::Impl
