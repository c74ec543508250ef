// Algorithms that look for, or count, single elements.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/steps.hpp>

namespace Kokkos {

namespace Impl::Std {

/// The first element that satisfies `predicate`, else the end.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION It find_if(const On& on, Range<It> range, Predicate predicate) {
  return range.first + Std::first_where(on, range.size, Std::mapped(predicate, range.first));
}

/// The first element that does not satisfy `predicate`, else the end.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION It find_if_not(const On& on, Range<It> range, Predicate predicate) {
  return Std::find_if(on, range, Not<Predicate>{predicate});
}

/// The first element that equals `value`, else the end.
template <class On, class It, class T>
KOKKOS_FUNCTION It find(const On& on, Range<It> range, T value) {
  return Std::find_if(on, range, EqualTo<T>{value});
}

/// The first element that equals the next, else the end.
template <class On, class It, class Same = Equal>
KOKKOS_FUNCTION It adjacent_find(const On& on, Range<It> range, Same same = {}) {
  return Std::first_pair_where(on, range, same);
}

/// Whether some element satisfies `predicate`.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION bool any_of(const On& on, Range<It> range, Predicate predicate) {
  return Std::find_if(on, range, predicate) != range.last();
}

/// Whether no element does.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION bool none_of(const On& on, Range<It> range, Predicate predicate) {
  return !Std::any_of(on, range, predicate);
}

/// Whether every element does.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION bool all_of(const On& on, Range<It> range, Predicate predicate) {
  return Std::find_if_not(on, range, predicate) == range.last();
}

template <class It, class Predicate>
struct CountKernel {
  using value_type = Index;
  It first;
  Predicate predicate;

  KOKKOS_FUNCTION void operator()(Index i, Index& count) const { count += predicate(first[i]) ? 1 : 0; }
};

/// How many elements satisfy `predicate`.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION std::ptrdiff_t count_if(const On& on, Range<It> range, Predicate predicate) {
  return on.reduce(0, range.size, CountKernel<It, Predicate>{range.first, predicate});
}

/// How many elements equal `value`.
template <class On, class It, class T>
KOKKOS_FUNCTION std::ptrdiff_t count(const On& on, Range<It> range, T value) {
  return Std::count_if(on, range, EqualTo<T>{value});
}

/// The end of the first part of a partitioned range.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION It partition_point(const On& on, Range<It> range, Predicate predicate) {
  return Std::find_if_not(on, range, predicate);
}

template <class Predicate>
struct StartsToHold {
  Predicate predicate;

  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& element, const T& next) const {
    return !predicate(element) && predicate(next);
  }
};

/// Whether the elements that satisfy `predicate` all come before those that do not.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION bool is_partitioned(const On& on, Range<It> range, Predicate predicate) {
  return Std::first_pair_where(on, range, StartsToHold<Predicate>{predicate}) == range.last();
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(find, OneRange);
SPOROS_STD_ALGORITHM(find_if, OneRange);
SPOROS_STD_ALGORITHM(find_if_not, OneRange);
SPOROS_STD_ALGORITHM(adjacent_find, OneRange);
SPOROS_STD_ALGORITHM(any_of, OneRange);
SPOROS_STD_ALGORITHM(none_of, OneRange);
SPOROS_STD_ALGORITHM(all_of, OneRange);
SPOROS_STD_ALGORITHM(count, OneRange);
SPOROS_STD_ALGORITHM(count_if, OneRange);
SPOROS_STD_ALGORITHM(partition_point, OneRange);
SPOROS_STD_ALGORITHM(is_partitioned, OneRange);

}  // namespace Kokkos
