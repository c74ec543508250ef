// The algorithms that only read, against the standard library.
#include "std_support.hpp"

namespace std_test {

// clang-format off
AGREES(Find, find, (a, x), (ALL(a), x))
AGREES(FindIf, find_if, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(FindIfNot, find_if_not, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(AdjacentFind, adjacent_find, (a), (ALL(a)))
AGREES(AdjacentFindBy, adjacent_find, (a, HalfIsGreater()), (ALL(a), HalfIsGreater()))
AGREES(AnyOf, any_of, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(NoneOf, none_of, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(AllOf, all_of, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(Count, count, (a, x), (ALL(a), x))
AGREES(CountIf, count_if, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES(IsPartitioned, is_partitioned, (a, IsOdd()), (ALL(a), IsOdd()))
AGREES_WITH(PartitionPoint, partition_point, (a, IsOdd()), (ALL(a), IsOdd()), std::find_if_not(ALL(a), IsOdd()))

AGREES(Mismatch, mismatch, (a, b), (ALL(a), ALL(b)))
AGREES(MismatchBy, mismatch, (a, pattern, SameHalf()), (ALL(a), ALL(pattern), SameHalf()))
AGREES(Equal, equal, (a, b), (ALL(a), begin(b)))
AGREES(EqualBy, equal, (a, b, SameHalf()), (ALL(a), begin(b), SameHalf()))
AGREES(EqualOfAnyLength, equal, (a, pattern), (ALL(a), ALL(pattern)))
AGREES(Lexicographical, lexicographical_compare, (a, b), (ALL(a), ALL(b)))
AGREES(LexicographicalBy, lexicographical_compare, (a, pattern, HalfIsGreater()), (ALL(a), ALL(pattern), HalfIsGreater()))
AGREES(Search, search, (a, pattern), (ALL(a), ALL(pattern)))
AGREES(SearchBy, search, (a, pattern, HalfIsGreater()), (ALL(a), ALL(pattern), HalfIsGreater()))
AGREES(FindEnd, find_end, (a, pattern), (ALL(a), ALL(pattern)))
AGREES(FindFirstOf, find_first_of, (a, pattern, HalfIsGreater()), (ALL(a), ALL(pattern), HalfIsGreater()))
// A negative count is as good as 0, but crashes the search_n of libc++ 22.
AGREES_WITH(SearchN, search_n, (a, k % 6 - 1, x), (ALL(a), k % 6 - 1, x),
            std::search_n(ALL(a), std::max<long>(k % 6 - 1, 0), x))
AGREES(SearchNBy, search_n, (a, k, x, HalfIsGreater()), (ALL(a), k, x, HalfIsGreater()))

AGREES(IsSorted, is_sorted, (a), (ALL(a)))
AGREES(IsSortedUntil, is_sorted_until, (a), (ALL(a)))
AGREES(IsSortedUntilBy, is_sorted_until, (a, HalfIsGreater()), (ALL(a), HalfIsGreater()))
AGREES(MinElement, min_element, (a), (ALL(a)))
AGREES(MaxElementBy, max_element, (a, HalfIsGreater()), (ALL(a), HalfIsGreater()))
AGREES(MinMaxElement, minmax_element, (a), (ALL(a)))
// clang-format on

}  // namespace std_test
