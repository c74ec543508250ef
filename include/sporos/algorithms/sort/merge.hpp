// The merge of two sorted runs, and how it is cut into pieces that different threads write.
//
// A comparator need not be a strict weak order: `a < b` is none if a key is NaN. The searches for two neighbouring cuts
// may then contradict each other, and pieces that trusted them would copy some items twice and others never. So the
// searches only propose cuts. `Merge::piece` turns any proposals into pieces that cover each item exactly once.
#pragma once

#include <sporos/algorithms/sort/items.hpp>

namespace Kokkos::Impl::Sorting {

/// The items [left, left_end) and [right, right_end) of one array, to be merged into another from `place` on.
template <class Position>
struct Merge {
  Position left, left_end;
  Position right, right_end;
  Position place;

  /// Of the two runs of `run` items from `start`, as far as they lie in an array of `count`.
  KOKKOS_FUNCTION static Merge of_runs(Position start, Position run, Position count) {
    const Position middle = min_of(start + run, count);
    return {start, middle, middle, min_of(middle + run, count), start};
  }

  KOKKOS_FUNCTION Position size() const { return (left_end - left) + (right_end - right); }

  /// The bounds on how far the left run can have got once `written` items are merged.
  KOKKOS_FUNCTION Position earliest_cut(Position written) const {
    return max_of(left, left + written - (right_end - right));
  }
  KOKKOS_FUNCTION Position latest_cut(Position written) const { return min_of(left + written, left_end); }

  /// How far the left run has got once `written` items are merged, by binary search.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Key, class Compare>
  KOKKOS_FUNCTION Position propose_cut(Key* keys, Position written, Compare& compare) const {
    Position low = earliest_cut(written);
    for (Position high = latest_cut(written); low < high;) {
      const Position guess = low + (high - low) / 2;
      const Position from_right = written - (guess - left);
      if (compare(keys[right + from_right - 1], keys[guess])) {
        high = guess;
      } else {
        low = guess + 1;
      }
    }
    return low;
  }

  /// Piece `number`, where `cuts[n]` is the proposal for the start of piece n, and each piece has `length` items. This
  /// merge has up to `pieces` of them, a power of two, and the number of its first is a multiple of that.
  ///
  /// It halves the merge until one piece is left, and clamps each cut into what the earlier cuts allow. All pieces make
  /// the same choices on the way down, so they agree. The cuts of a strict weak order pass unchanged.
  KOKKOS_FUNCTION Merge piece(Position number, Position pieces, Position length, const Position* cuts) const {
    Merge part = *this;
    for (Position half = pieces / 2; half > 0; half /= 2) {
      const Position written = half * length;
      if (written >= part.size()) continue;
      const Position proposal = cuts[round_down(number, 2 * half) + half];
      const Position left_cut = min_of(max_of(proposal, part.earliest_cut(written)), part.latest_cut(written));
      const Position right_cut = part.right + written - (left_cut - part.left);
      const bool is_in_first_half = (number & half) == 0;
      part = is_in_first_half ? Merge{part.left, left_cut, part.right, right_cut, part.place}
                              : Merge{left_cut, part.left_end, right_cut, part.right_end, part.place + written};
    }
    return part;
  }

  /// Merges, with the left item first of two equal ones.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Key, class Value, class Compare>
  KOKKOS_FUNCTION void write(Items<Key, Value> to, Items<Key, Value> from, Compare& compare) const {
    Merge rest = *this;
    // Where the keys are in order, in reverse order or equal, one run goes first as a whole.
    const bool has_both = left < left_end && right < right_end;
    if (has_both && compare(from.keys[right], from.keys[left_end - 1])) {
      if (compare(from.keys[right_end - 1], from.keys[left])) {
        while (rest.right < rest.right_end) to.set(rest.place++, from, rest.right++);
      }
      while (rest.left < rest.left_end && rest.right < rest.right_end) {
        // A mask stands in for a branch that random keys would make unpredictable.
        const Position takes_right = compare(from.keys[rest.right], from.keys[rest.left]) ? 1 : 0;
        const Position jump_to_right = (rest.right - rest.left) & -takes_right;
        to.set(rest.place++, from, rest.left + jump_to_right);
        rest.right += takes_right;
        rest.left += 1 - takes_right;
      }
    }
    while (rest.left < rest.left_end) to.set(rest.place++, from, rest.left++);
    while (rest.right < rest.right_end) to.set(rest.place++, from, rest.right++);
  }

  KOKKOS_FUNCTION static Position round_down(Position number, Position power_of_two) { return number & -power_of_two; }
};

/// One pass of a merge sort over `count` items. They are cut into pieces of `length`, and each `pieces` of those, a
/// power of two, hold two runs that the pass merges.
template <class Position>
struct MergePass {
  Position count;
  Position length;
  Position pieces = 2;

  KOKKOS_FUNCTION Position run() const { return pieces / 2 * length; }
  KOKKOS_FUNCTION bool is_needed() const { return run() < count; }
  KOKKOS_FUNCTION void advance() { pieces *= 2; }

  /// The merge that piece `number` belongs to.
  KOKKOS_FUNCTION Merge<Position> merge_of(Position number) const {
    return Merge<Position>::of_runs(Merge<Position>::round_down(number, pieces) * length, run(), count);
  }
};

}  // namespace Kokkos::Impl::Sorting
