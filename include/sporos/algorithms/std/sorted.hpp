// Whether, and how far, a range is sorted.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/steps.hpp>

namespace Kokkos {

namespace Impl::Std {

/// The end of the longest sorted beginning of the range.
template <class On, class It, class Compare = Less>
KOKKOS_FUNCTION It is_sorted_until(const On& on, Range<It> range, Compare less = {}) {
  const It peak = Std::first_pair_where(on, range, Flipped<Compare>{less});
  return peak == range.last() ? peak : peak + 1;
}

/// Whether no element is less than the one before it.
template <class On, class It, class Compare = Less>
KOKKOS_FUNCTION bool is_sorted(const On& on, Range<It> range, Compare less = {}) {
  return Std::is_sorted_until(on, range, less) == range.last();
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(is_sorted_until, OneRange);
SPOROS_STD_ALGORITHM(is_sorted, OneRange);

}  // namespace Kokkos
