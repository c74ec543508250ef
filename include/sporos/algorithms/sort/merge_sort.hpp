// A stable merge sort for any execution space. Each index of a kernel makes one tile of the output, so the work is
// even, whatever the keys are.
#pragma once

#include <sporos/algorithms/sort/items.hpp>

namespace Kokkos::Impl::Sorting {

/// The length of the runs that insertion makes.
inline constexpr Index shortest_run = 8;

/// A CPU's tile stays in its cache. A GPU's is short, to keep many threads busy. Both are `shortest_run` times a power
/// of two.
template <class Space>
inline constexpr Index merge_tile = has_lanes<Space> ? 16 : 4096;

/// Merges neighbouring sorted runs of `run` items in `from`, which has `count` items, into `to`.
template <class Key, class Value>
struct Merge {
  Items<Key, Value> to;
  Items<Key, Value> from;
  Index count;
  Index run;

  /// Writes the places [first, last), which must belong to one pair of runs.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Compare>
  KOKKOS_FUNCTION void write(Index first, Index last, const Compare& compare) const {
    const Index start = first & -(2 * run);
    const Index middle = min_of(start + run, count);
    const Index end = min_of(middle + run, count);

    // Finds how far the left run has got by place `first`. The right run has given the rest.
    Index left = max_of(start, first - (end - middle));
    for (Index most = min_of(first, middle); left < most;) {
      const Index guess = left + (most - left) / 2;
      if (compare(from.keys[middle + (first - guess) - 1], from.keys[guess])) {
        most = guess;
      } else {
        left = guess + 1;
      }
    }
    Index right = middle + (first - left);

    // Where the keys are in order, in reverse order or equal, one run goes first with all that there is room for.
    Index place = first;
    if (left < middle && right < end) {
      const Index left_reach = min_of(left + (last - first), middle);
      const Index right_reach = min_of(right + (last - first), end);
      if (!compare(from.keys[right], from.keys[left_reach - 1])) {
        while (left < left_reach) to.set(place++, from, left++);
      } else if (compare(from.keys[right_reach - 1], from.keys[left])) {
        while (right < right_reach) to.set(place++, from, right++);
      }
    }
    for (; place < last && left < middle && right < end; ++place) {
      // Arithmetic stands in for a branch that random keys would make unpredictable.
      const Index takes_right = compare(from.keys[right], from.keys[left]) ? 1 : 0;
      to.set(place, from, left + ((right - left) & -takes_right));
      right += takes_right;
      left += 1 - takes_right;
    }
    for (Index origin = left < middle ? left : right; place < last; ++place) to.set(place, from, origin++);
  }

  KOKKOS_FUNCTION Merge next() const { return {from, to, count, 2 * run}; }
};

/// Sorts one tile, by insertion and then by merges up to runs of `tile`.
template <class Key, class Value, class Compare>
struct SortTile {
  Merge<Key, Value> first_merge;
  Items<Key, Value> input;
  Index tile;
  Compare compare;

  KOKKOS_FUNCTION void operator()(Index number) const {
    const Index first = number * tile;
    const Index last = min_of(first + tile, first_merge.count);
    const Items<Key, Value> source = first_merge.to;
    if (source.keys != input.keys) {
      for (Index i = first; i < last; ++i) source.set(i, input, i);
    }
    for (Index i = first; i < last; i += shortest_run) {
      insertion_sort(first_merge.from.from(i), source.from(i), min_of(last - i, shortest_run), compare);
    }
    for (auto merge = first_merge; merge.run < min_of(tile, merge.count); merge = merge.next()) {
      for (Index i = first; i < last; i += 2 * merge.run) merge.write(i, min_of(i + 2 * merge.run, last), compare);
    }
  }
};

template <class Key, class Value, class Compare>
struct MergeTile {
  Merge<Key, Value> merge;
  Index tile;
  Compare compare;

  KOKKOS_FUNCTION void operator()(Index number) const {
    merge.write(number * tile, min_of((number + 1) * tile, merge.count), compare);
  }
};

template <class Space, class Key, class Value, class Compare>
void merge_sort(const Space& space, Items<Key, Value> items, Index count, const Compare& compare) {
  constexpr Index tile = merge_tile<Space>;
  const RangePolicy<Space> tiles(space, 0, divide_up(count, tile));
  const SpareItems<Space, Key, Value> spare(space, count);

  // Each merge changes sides, so the first is turned such that the last writes to `items`.
  Merge<Key, Value> merge{spare.items(), items, count, shortest_run};
  for (Index run = shortest_run; run < count; run *= 2) std::swap(merge.to, merge.from);

  Kokkos::parallel_for(sort_label, tiles, SortTile<Key, Value, Compare>{merge, items, tile, compare});
  for (; merge.run < count; merge = merge.next()) {
    if (merge.run < tile) continue;
    Kokkos::parallel_for(sort_label, tiles, MergeTile<Key, Value, Compare>{merge, tile, compare});
  }
}

}  // namespace Kokkos::Impl::Sorting
