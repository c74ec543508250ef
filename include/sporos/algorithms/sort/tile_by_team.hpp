// The kernels of the merge sort on a GPU. A team copies its tile to scratch, with neighbouring threads on neighbouring
// items, merges there with a piece for each thread, and copies the result out in the same way.
#pragma once

#include <sporos/algorithms/sort/merge.hpp>
#include <sporos/policy/team.hpp>

namespace Kokkos::Impl::Sorting {

template <class Space, class Key, class Value, class Compare>
struct TileByTeam {
  using Team = typename TeamPolicy<Space>::member_type;
  template <class T>
  using Scratch = View<T*, typename Space::scratch_memory_space, MemoryUnmanaged>;
  using ValueOrByte = std::conditional_t<std::is_void_v<Value>, char, Value>;

  static constexpr std::size_t item_bytes = sizeof(Key) + (std::is_void_v<Value> ? 0 : sizeof(ValueOrByte));
  /// Two tiles must fit in the 40 KiB of scratch that every GPU has. The items of one thread are odd in number, which
  /// spreads the threads over the banks of shared memory.
  static constexpr int threads = item_bytes <= 8 ? 256 : item_bytes <= 16 ? 128 : 64;
  static constexpr int piece_length = item_bytes <= 32 ? 7 : 3;
  static constexpr int tile = threads * piece_length;

  static TeamPolicy<Space> policy(const Space& space, Index tiles) {
    std::size_t bytes = Scratch<int>::shmem_size(threads) + 2 * Scratch<Key>::shmem_size(tile);
    if constexpr (!std::is_void_v<Value>) bytes += 2 * Scratch<Value>::shmem_size(tile);
    TeamPolicy<Space> teams(space, tiles, threads);
    teams.set_scratch_size(0, PerTeam(bytes));
    return teams;
  }

  /// A team's scratch, as one of its threads sees it. Each step reads `current`, and leaves its result there.
  class TileInScratch {
   public:
    KOKKOS_FUNCTION explicit TileInScratch(const Team& team)
        : m_team(team), m_current(take_tile(team)), m_next(take_tile(team)), m_cuts(take<int>(team, threads)) {}

    /// Copies the two runs of `merge` to scratch, end to end.
    KOKKOS_FUNCTION void load(Items<Key, Value> from, const Merge<Index> merge) const {
      const auto size = static_cast<int>(merge.size());
      const auto left_size = static_cast<int>(merge.left_end - merge.left);
      SPOROS_UNROLL
      for (int step = 0; step < piece_length; ++step) {
        const int i = step * threads + m_team.team_rank();
        if (i < size) m_current.set(i, from, i < left_size ? merge.left + i : merge.right + (i - left_size));
      }
      m_team.team_barrier();
    }

    KOKKOS_FUNCTION void store(Items<Key, Value> to, int size) const {
      SPOROS_UNROLL
      for (int step = 0; step < piece_length; ++step) {
        const int i = step * threads + m_team.team_rank();
        if (i < size) to.set(i, m_current, i);
      }
    }

    KOKKOS_FUNCTION void sort_each_piece(int size, Compare& compare) {
      const int first = m_team.team_rank() * piece_length;
      insertion_sort(m_next.from(first), m_current.from(first), min_of(size - first, piece_length), compare);
      end_step();
    }

    /// The calling thread is one of `pieces` that share `whole`.
    KOKKOS_FUNCTION void merge(const Merge<int> whole, int pieces, Compare& compare) {
      const int number = m_team.team_rank();
      const int written = number * piece_length - whole.place;
      const bool has_piece = written < whole.size();
      if (has_piece) m_cuts[number] = whole.propose_cut(m_current.keys, written, compare);
      m_team.team_barrier();
      if (has_piece) whole.piece(number, pieces, piece_length, m_cuts).write(m_next, m_current, compare);
      end_step();
    }

   private:
    template <class T>
    KOKKOS_FUNCTION static T* take(const Team& team, int count) {
      return Scratch<T>(team.team_scratch(0), count).data();
    }

    KOKKOS_FUNCTION static Items<Key, Value> take_tile(const Team& team) {
      Items<Key, Value> items{take<Key>(team, tile), nullptr};
      if constexpr (!std::is_void_v<Value>) items.values = take<Value>(team, tile);
      return items;
    }

    KOKKOS_FUNCTION void end_step() {
      m_team.team_barrier();
      Kokkos::kokkos_swap(m_current, m_next);
    }

    const Team& m_team;
    Items<Key, Value> m_current, m_next;
    int* m_cuts;
  };

  /// Sorts each tile of `input` into `to`, which may be the same array.
  struct Sort {
    Items<Key, Value> to, spare, input;
    Index count;
    Compare compare;

    KOKKOS_FUNCTION void operator()(const Team& team) const {
      const Index first = static_cast<Index>(team.league_rank()) * tile;
      const auto size = static_cast<int>(min_of(count - first, tile));
      Compare own_compare = compare;
      TileInScratch scratch(team);
      scratch.load(input, Merge<Index>::of_runs(first, tile, first + size));
      scratch.sort_each_piece(size, own_compare);
      for (MergePass<int> pass{size, piece_length}; pass.is_needed(); pass.advance()) {
        scratch.merge(pass.merge_of(team.team_rank()), pass.pieces, own_compare);
      }
      scratch.store(to.from(first), size);
    }
  };

  /// Writes each tile of `to` as `merges` says.
  struct Write {
    Items<Key, Value> to, from;
    const Merge<Index>* merges;
    Compare compare;

    KOKKOS_FUNCTION void operator()(const Team& team) const {
      const Merge<Index> merge = merges[team.league_rank()];
      const auto size = static_cast<int>(merge.size());
      const auto middle = static_cast<int>(merge.left_end - merge.left);
      Compare own_compare = compare;
      TileInScratch scratch(team);
      scratch.load(from, merge);
      scratch.merge(Merge<int>{0, middle, middle, size, 0}, threads, own_compare);
      scratch.store(to.from(merge.place), size);
    }
  };
};

}  // namespace Kokkos::Impl::Sorting
