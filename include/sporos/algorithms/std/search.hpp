// Algorithms that compare two ranges, or look for one in another.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/steps.hpp>
#include <sporos/base/pair.hpp>

namespace Kokkos {

namespace Impl::Std {

/// The first two elements at the same position that differ, else where the shorter range ends.
template <class On, class A, class B, class Same = Equal>
KOKKOS_FUNCTION pair<A, B> mismatch(const On& on, Range<A> a, Range<B> b, Same same = {}) {
  const Index found = Std::first_where(on, min_of(a.size, b.size), Std::zipped(Not<Same>{same}, a.first, b.first));
  return {a.first + found, b.first + found};
}

/// Whether two ranges have the same length and the same elements.
template <class On, class A, class B, class Same = Equal>
KOKKOS_FUNCTION bool equal(const On& on, Range<A> a, Range<B> b, Same same = {}) {
  return a.size == b.size && Std::mismatch(on, a, b, same).first == a.last();
}

/// `a[0] < b[0]`, `b[0] < a[0]`, `a[1] < b[1]` and so on: the first that holds says both where and which way.
template <class A, class B, class Compare>
struct BothOrders {
  A a;
  B b;
  Compare less;

  KOKKOS_FUNCTION bool operator[](Index k) const {
    const Index i = k / 2;
    return k % 2 == 0 ? static_cast<bool>(less(a[i], b[i])) : static_cast<bool>(less(b[i], a[i]));
  }
};

/// Whether `a` comes before `b` in dictionary order.
template <class On, class A, class B, class Compare = Less>
KOKKOS_FUNCTION bool lexicographical_compare(const On& on, Range<A> a, Range<B> b, Compare less = {}) {
  const Index questions = 2 * min_of(a.size, b.size);
  const Index found = Std::first_where(on, questions, BothOrders<A, B, Compare>{a.first, b.first, less});
  return found < questions ? found % 2 == 0 : a.size < b.size;
}

/// Whether `pattern` starts at each position.
template <class It, class Pattern, class Same>
struct PatternStarts {
  It first;
  Range<Pattern> pattern;
  Same same;

  KOKKOS_FUNCTION bool operator[](Index i) const {
    Index matched = 0;
    while (matched < pattern.size && same(first[i + matched], pattern.first[matched])) ++matched;
    return matched == pattern.size;
  }
};

/// Where `pattern` first occurs, else the end.
template <class On, class It, class Pattern, class Same = Equal>
KOKKOS_FUNCTION It search(const On& on, Range<It> range, Range<Pattern> pattern, Same same = {}) {
  const Index starts = range.size - pattern.size + 1;
  const Index found = Std::first_where(on, starts, PatternStarts<It, Pattern, Same>{range.first, pattern, same});
  return found < starts ? range.first + found : range.last();
}

/// Where `pattern` last occurs, else the end.
template <class On, class It, class Pattern, class Same = Equal>
KOKKOS_FUNCTION It find_end(const On& on, Range<It> range, Range<Pattern> pattern, Same same = {}) {
  using Starts = PatternStarts<It, Pattern, Same>;
  const Index starts = range.size - pattern.size + 1;
  const Index found = Std::first_where(on, starts, Reversed<Starts>{{range.first, pattern, same}, starts});
  return found < starts ? range.first + (starts - 1 - found) : range.last();
}

/// Whether a run of at least `length` starts at each position. Only its start walks a run, so the work is linear.
template <class It, class T, class Same>
struct RunStarts {
  It first;
  Index length;
  T value;
  Same same;

  KOKKOS_FUNCTION bool operator[](Index i) const {
    if (i > 0 && same(first[i - 1], value)) return false;
    Index matched = 0;
    while (matched < length && same(first[i + matched], value)) ++matched;
    return matched == length;
  }
};

/// Where `count` elements in a row first equal `value`, else the end.
template <class On, class It, class Count, class T, class Same = Equal>
KOKKOS_FUNCTION It search_n(const On& on, Range<It> range, Count count, T value, Same same = {}) {
  if (!(count > 0)) return range.first;
  if (static_cast<std::size_t>(count) > static_cast<std::size_t>(range.size)) return range.last();
  const auto length = static_cast<Index>(count);
  const Index starts = range.size - length + 1;
  const Index found = Std::first_where(on, starts, RunStarts<It, T, Same>{range.first, length, value, same});
  return found < starts ? range.first + found : range.last();
}

template <class Wanted, class Same>
struct IsAmong {
  Range<Wanted> wanted;
  Same same;

  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& element) const {
    Index k = 0;
    while (k < wanted.size && !same(element, wanted.first[k])) ++k;
    return k < wanted.size;
  }
};

/// The first element that equals one of `wanted`, else the end.
template <class On, class It, class Wanted, class Same = Equal>
KOKKOS_FUNCTION It find_first_of(const On& on, Range<It> range, Range<Wanted> wanted, Same same = {}) {
  return range.first + Std::first_where(on, range.size, Std::mapped(IsAmong<Wanted, Same>{wanted, same}, range.first));
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(mismatch, PairedRanges);
SPOROS_STD_ALGORITHM(equal, PairedRanges);
SPOROS_STD_ALGORITHM(lexicographical_compare, TwoRanges);
SPOROS_STD_ALGORITHM(search, TwoRanges);
SPOROS_STD_ALGORITHM(find_end, TwoRanges);
SPOROS_STD_ALGORITHM(find_first_of, TwoRanges);
SPOROS_STD_ALGORITHM(search_n, OneRange);

}  // namespace Kokkos
