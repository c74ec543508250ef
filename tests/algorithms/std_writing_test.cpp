// The algorithms that write, against the standard library.
#include "std_support.hpp"

namespace std_test {

struct Increment {
  KOKKOS_FUNCTION void operator()(Value& v) const { ++v; }
};
struct Seven {
  KOKKOS_FUNCTION Value operator()() const { return 7; }
};

template <class V>
KOKKOS_FUNCTION V part_of(const V& view, Index first, Index last) {
  return V(view.data() + first * view.stride(0), Kokkos::LayoutStride(last - first, view.stride(0)));
}

/// Keeps the last of each run, and leaves the elements past the new end as they were.
Value* unique_keeping_last(Span span) {
  std::vector<Value> kept(span.first, span.last);
  return std::copy(std::unique(kept.rbegin(), kept.rend(), SameHalf()).base(), kept.end(), span.first);
}

// clang-format off
AGREES_WITH(ForEach, for_each, (a, Increment()), (ALL(a), Increment()), void(std::for_each(ALL(a), Increment())))
AGREES(ForEachN, for_each_n, (a, k, Increment()), (begin(a), k, Increment()))
AGREES(Fill, fill, (a, x), (ALL(a), x))
AGREES(FillN, fill_n, (a, k - 1, x), (begin(a), k - 1, x))
AGREES(Generate, generate, (a, Seven()), (ALL(a), Seven()))
AGREES(GenerateN, generate_n, (a, k, Seven()), (begin(a), k, Seven()))
AGREES(Transform, transform, (a, out, Scramble()), (ALL(a), begin(out), Scramble()))
AGREES(TransformTwoInPlace, transform, (a, b, a, Lopsided()), (ALL(a), begin(b), begin(a), Lopsided()))
AGREES(Replace, replace, (a, x, 9U), (ALL(a), x, 9U))
AGREES(ReplaceIf, replace_if, (a, IsOdd(), x), (ALL(a), IsOdd(), x))
AGREES(ReplaceCopy, replace_copy, (a, out, x, 9U), (ALL(a), begin(out), x, 9U))
AGREES(ReplaceCopyIf, replace_copy_if, (a, out, IsOdd(), x), (ALL(a), begin(out), IsOdd(), x))

AGREES(Copy, copy, (a, out), (ALL(a), begin(out)))
AGREES(CopyN, copy_n, (a, k, out), (begin(a), k, begin(out)))
AGREES(CopyBackward, copy_backward, (a, out), (ALL(a), end(out)))
AGREES(Move, move, (a, out), (ALL(a), begin(out)))
AGREES(MoveBackward, move_backward, (a, out), (ALL(a), end(out)))
AGREES(CopyOverItself, copy, (part_of(out, 1, size + 2), out), (begin(out) + 1, end(out), begin(out)))
AGREES(CopyBackwardOverItself, copy_backward, (part_of(out, 0, size), out), (begin(out), begin(out) + size, end(out)))
AGREES_WITH(ShiftLeft, shift_left, (a, k / 3), (ALL(a), k / 3), k < 3 ? end(a) : std::move(begin(a) + k / 3, end(a), begin(a)))
AGREES_WITH(ShiftRight, shift_right, (a, k), (ALL(a), k), k == 0 ? begin(a) : std::move_backward(begin(a), end(a) - k, end(a)))

AGREES(SwapRanges, swap_ranges, (a, out), (ALL(a), begin(out)))
AGREES(Reverse, reverse, (a), (ALL(a)))
AGREES(ReverseCopy, reverse_copy, (a, out), (ALL(a), begin(out)))
AGREES(Rotate, rotate, (a, k), (begin(a), begin(a) + k, end(a)))
AGREES(RotateCopy, rotate_copy, (a, k, out), (begin(a), begin(a) + k, end(a), begin(out)))

AGREES(CopyIf, copy_if, (a, out, IsOdd()), (ALL(a), begin(out), IsOdd()))
AGREES(RemoveCopy, remove_copy, (a, out, x), (ALL(a), begin(out), x))
AGREES(RemoveCopyIf, remove_copy_if, (a, out, IsOdd()), (ALL(a), begin(out), IsOdd()))
AGREES(Remove, remove, (a, x), (ALL(a), x))
AGREES(RemoveIf, remove_if, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(Unique, unique, (a), (ALL(a)))
AGREES_WITH(UniqueKeepsTheLast, unique, (a, SameHalf()), (ALL(a), SameHalf()), unique_keeping_last(a))
AGREES(UniqueCopy, unique_copy, (a, out, SameHalf()), (ALL(a), begin(out), SameHalf()))
AGREES(PartitionCopy, partition_copy, (a, out, rest, IsOdd()), (ALL(a), begin(out), begin(rest), IsOdd()))
// clang-format on

}  // namespace std_test
