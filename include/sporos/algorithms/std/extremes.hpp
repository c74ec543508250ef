// The positions of the least and the greatest element.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/sequences.hpp>
#include <sporos/base/pair.hpp>

namespace Kokkos {

namespace Impl::Std {

template <class T>
struct Candidate {
  T value{};
  Index position = -1;  // none yet
};

enum class Tie { first_wins, last_wins };

/// Finds an element that no other `beats`. Ties go by position, so the order of joins does not matter.
template <class It, class Beats, Tie Rule>
struct BestKernel {
  using value_type = Candidate<typename It::value_type>;
  It first;
  Beats beats;

  KOKKOS_FUNCTION void init(value_type& best) const { best = value_type(); }

  KOKKOS_FUNCTION void join(value_type& best, const value_type& other) const {
    if (other.position >= 0 && (best.position < 0 || displaces(other, best))) best = other;
  }

  KOKKOS_FUNCTION void operator()(Index i, value_type& best) const { join(best, {first[i], i}); }

 private:
  KOKKOS_FUNCTION bool displaces(const value_type& other, const value_type& best) const {
    const bool wins_tie = (other.position < best.position) == (Rule == Tie::first_wins);
    return wins_tie ? !beats(best.value, other.value) : static_cast<bool>(beats(other.value, best.value));
  }
};

template <class It, class Compare>
struct MinMaxKernel {
  struct value_type {
    Candidate<typename It::value_type> least;
    Candidate<typename It::value_type> greatest;
  };
  BestKernel<It, Compare, Tie::first_wins> least;
  BestKernel<It, Flipped<Compare>, Tie::last_wins> greatest;

  KOKKOS_FUNCTION void init(value_type& both) const { both = value_type(); }

  KOKKOS_FUNCTION void join(value_type& both, const value_type& other) const {
    least.join(both.least, other.least);
    greatest.join(both.greatest, other.greatest);
  }

  KOKKOS_FUNCTION void operator()(Index i, value_type& both) const {
    least(i, both.least);
    greatest(i, both.greatest);
  }
};

/// The first of the least elements, or the end of an empty range.
template <class On, class It, class Compare = Less>
KOKKOS_FUNCTION It min_element(const On& on, Range<It> range, Compare less = {}) {
  if (range.size == 0) return range.first;
  return range.first + on.reduce(0, range.size, BestKernel<It, Compare, Tie::first_wins>{range.first, less}).position;
}

/// The first of the greatest elements, or the end of an empty range.
template <class On, class It, class Compare = Less>
KOKKOS_FUNCTION It max_element(const On& on, Range<It> range, Compare less = {}) {
  return Std::min_element(on, range, Flipped<Compare>{less});
}

/// The first of the least elements, and the last of the greatest.
template <class On, class It, class Compare = Less>
KOKKOS_FUNCTION pair<It, It> minmax_element(const On& on, Range<It> range, Compare less = {}) {
  if (range.size == 0) return {range.first, range.first};
  const auto both = on.reduce(0, range.size, MinMaxKernel<It, Compare>{{range.first, less}, {range.first, {less}}});
  return {range.first + both.least.position, range.first + both.greatest.position};
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(min_element, OneRange);
SPOROS_STD_ALGORITHM(max_element, OneRange);
SPOROS_STD_ALGORITHM(minmax_element, OneRange);

}  // namespace Kokkos
