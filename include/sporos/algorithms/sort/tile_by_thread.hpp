// The kernels of the merge sort in which one thread has a whole tile: on a CPU, and for keys too large for scratch.
#pragma once

#include <sporos/algorithms/sort/merge.hpp>

namespace Kokkos::Impl::Sorting {

template <class Space, class Key, class Value, class Compare>
struct TileByThread {
  /// The length of the runs that insertion makes.
  static constexpr Index shortest_run = 8;
  /// A CPU's tile stays in its cache, and a GPU's is short to keep many threads busy. Both are `shortest_run` times a
  /// power of two.
  static constexpr Index tile = has_lanes<Space> ? 16 : 4096;

  static RangePolicy<Space> policy(const Space& space, Index tiles) { return {space, 0, tiles}; }

  /// Sorts each tile of `input` into `to`. One of `to` and `spare` is the input itself.
  struct Sort {
    Items<Key, Value> to, spare, input;
    Index count;
    Compare compare;

    KOKKOS_FUNCTION void operator()(Index number) const {
      const Index first = number * tile;
      const Index size = min_of(tile, count - first);

      // Each merge changes arrays, so the first starts from the one that makes the last end in `to`.
      Items<Key, Value> runs = to.from(first);
      Items<Key, Value> other = spare.from(first);
      for (Index run = shortest_run; run < size; run *= 2) Kokkos::kokkos_swap(runs, other);

      if (other.keys != input.keys + first) {
        for (Index i = 0; i < size; ++i) other.set(i, input, first + i);
      }
      for (Index i = 0; i < size; i += shortest_run) {
        insertion_sort(runs.from(i), other.from(i), min_of(size - i, shortest_run), compare);
      }
      for (Index run = shortest_run; run < size; run *= 2) {
        for (Index i = 0; i < size; i += 2 * run) Merge<Index>::of_runs(i, run, size).write(other, runs, compare);
        Kokkos::kokkos_swap(runs, other);
      }
    }
  };

  /// Writes each tile of `to` as `merges` says.
  struct Write {
    Items<Key, Value> to, from;
    const Merge<Index>* merges;
    Compare compare;

    KOKKOS_FUNCTION void operator()(Index number) const { merges[number].write(to, from, compare); }
  };
};

}  // namespace Kokkos::Impl::Sorting
