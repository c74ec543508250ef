// A stable merge sort for any execution space, whose result is a permutation whatever the comparator answers. It sorts
// tiles, and then merges runs of them. Each pass makes the output tile by tile, so the work is even for any keys.
#pragma once

#include <sporos/algorithms/sort/tile_by_team.hpp>
#include <sporos/algorithms/sort/tile_by_thread.hpp>

namespace Kokkos::Impl::Sorting {

/// Proposes where each tile of a pass starts to read.
template <class Space, class Key, class Compare>
struct ProposeCuts {
  MergePass<Index> pass;
  Key* keys;
  Index* cuts;
  Compare compare;

  KOKKOS_FUNCTION void operator()(Index tile) const {
    // As in TileByTeam, a GPU thread calls its own copy, so that operator() need not be const there.
    std::conditional_t<has_lanes<Space>, Compare, const Compare&> own_compare = compare;
    const Merge<Index> whole = pass.merge_of(tile);
    cuts[tile] = whole.propose_cut(keys, tile * pass.length - whole.place, own_compare);
  }
};

/// Settles from those proposals what each tile merges.
struct AssignMerges {
  MergePass<Index> pass;
  const Index* cuts;
  Merge<Index>* merges;

  KOKKOS_FUNCTION void operator()(Index tile) const {
    merges[tile] = pass.merge_of(tile).piece(tile, pass.pieces, pass.length, cuts);
  }
};

template <class Space, class Key, class Value, class Compare>
void merge_sort(const Space& space, Items<Key, Value> items, Index count, const Compare& compare) {
  using Kernels = std::conditional_t<has_on_chip_scratch<Space> && is_small_and_plain<Key>,
                                     TileByTeam<Space, Key, Value, Compare>, TileByThread<Space, Key, Value, Compare>>;
  const Index tiles = divide_up(count, Kernels::tile);
  const MergePass<Index> first_pass{count, Kernels::tile};
  const SpareItems<Space, Key, Value> spare(space, count);

  // Each pass changes arrays, so the first starts from the one that makes the last end in `items`.
  Items<Key, Value> runs = items;
  Items<Key, Value> other = spare.items();
  for (auto pass = first_pass; pass.is_needed(); pass.advance()) std::swap(runs, other);

  const auto tile_policy = Kernels::policy(space, tiles);
  Kokkos::parallel_for(sort_label, tile_policy, typename Kernels::Sort{runs, other, items, count, compare});
  if (tiles == 1) return;

  const auto cuts = temporary<Index>(space, tiles);
  const auto merges = temporary<Merge<Index>>(space, tiles);
  const RangePolicy<Space> each_tile(space, 0, tiles);
  for (auto pass = first_pass; pass.is_needed(); pass.advance()) {
    Kokkos::parallel_for(sort_label, each_tile,
                         ProposeCuts<Space, Key, Compare>{pass, runs.keys, cuts.data(), compare});
    Kokkos::parallel_for(sort_label, each_tile, AssignMerges{pass, cuts.data(), merges.data()});
    Kokkos::parallel_for(sort_label, tile_policy, typename Kernels::Write{other, runs, merges.data(), compare});
    std::swap(runs, other);
  }
}

}  // namespace Kokkos::Impl::Sorting
