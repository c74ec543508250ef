// Reductions, scans and differences, against the standard library.
#include "std_support.hpp"

namespace std_test {

/// Commutative, and 0 is not its identity.
struct OffsetSum {
  KOKKOS_FUNCTION Value operator()(Value a, Value b) const { return a + b + 5; }
};

/// Associative but not commutative: the halves of a value are an odd slope and an offset, and these maps compose.
struct Compose {
  KOKKOS_FUNCTION Value operator()(Value f, Value g) const {
    const Value slope = ((f >> 16) | 1) * ((g >> 16) | 1);
    const Value offset = ((g >> 16) | 1) * f + g;
    return (slope << 16) | (offset & 0xffff);
  }
};

/// Associative, with no identity at all.
struct KeepLeft {
  KOKKOS_FUNCTION Value operator()(Value a, Value /*b*/) const { return a; }
};

/// Some versions of std::exclusive_scan go wrong in place.
Value* exclusive_scan_of_copy(Span span, Value initial) {
  const std::vector<Value> copy(span.first, span.last);
  return std::exclusive_scan(copy.begin(), copy.end(), span.first, initial);
}

constexpr Index wide = Index(1) << 40;

// clang-format off
AGREES(Reduce, reduce, (a), (ALL(a)))
AGREES(ReduceInWiderType, reduce, (a, wide), (ALL(a), wide))
AGREES(ReduceBy, reduce, (a, x, OffsetSum()), (ALL(a), x, OffsetSum()))
AGREES(InnerProduct, transform_reduce, (a, b, x), (ALL(a), begin(b), x))
AGREES(TransformReduce, transform_reduce, (a, x, OffsetSum(), Scramble()), (ALL(a), x, OffsetSum(), Scramble()))
AGREES(TransformReduceTwo, transform_reduce, (a, b, x, OffsetSum(), Lopsided()), (ALL(a), begin(b), x, OffsetSum(), Lopsided()))

AGREES(ExclusiveScan, exclusive_scan, (a, out, x), (ALL(a), begin(out), x))
AGREES(ExclusiveScanBy, exclusive_scan, (a, out, x, OffsetSum()), (ALL(a), begin(out), x, OffsetSum()))
AGREES_WITH(ExclusiveScanInPlace, exclusive_scan, (a, a, x), (ALL(a), begin(a), x), exclusive_scan_of_copy(a, x))
AGREES(InclusiveScanInPlace, inclusive_scan, (a, a), (ALL(a), begin(a)))
AGREES(InclusiveScanBy, inclusive_scan, (a, out, KeepLeft()), (ALL(a), begin(out), KeepLeft()))
AGREES(InclusiveScanFrom, inclusive_scan, (a, out, OffsetSum(), x), (ALL(a), begin(out), OffsetSum(), x))
AGREES(TransformExclusiveScan, transform_exclusive_scan, (a, out, x, Compose(), Scramble()), (ALL(a), begin(out), x, Compose(), Scramble()))
AGREES(TransformInclusiveScan, transform_inclusive_scan, (a, out, Compose(), Scramble()), (ALL(a), begin(out), Compose(), Scramble()))
AGREES(TransformInclusiveScanFrom, transform_inclusive_scan, (a, out, Compose(), Scramble(), x), (ALL(a), begin(out), Compose(), Scramble(), x))

AGREES(AdjacentDifference, adjacent_difference, (a, out), (ALL(a), begin(out)))
AGREES(AdjacentDifferenceInPlace, adjacent_difference, (a, a, Lopsided()), (ALL(a), begin(a), Lopsided()))
// clang-format on

}  // namespace std_test
