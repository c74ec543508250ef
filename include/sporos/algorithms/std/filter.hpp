// Algorithms that keep some elements and drop the others, in place or in a copy. All keep the order.
#pragma once

#include <sporos/algorithms/std/in_place.hpp>
#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/base/pair.hpp>

namespace Kokkos {

namespace Impl::Std {

/// Copies the elements for which `flags[i]` holds. The destination need only have room for those.
template <class On, class It, class Destination, class Flags>
KOKKOS_FUNCTION auto copy_flagged(const On& on, Range<It> from, const Destination& destination, Flags flags) {
  const auto to = Std::range_from(on, destination);
  const Index copied = Std::select(on, from.size, to.first, to.size, from.first, flags);
  Std::require_room(on, destination, to.size, copied);
  return to.first + copied;
}

/// Copies the elements that satisfy `predicate`, and returns the end of the copy.
template <class On, class It, class Destination, class Predicate>
KOKKOS_FUNCTION auto copy_if(const On& on, Range<It> from, const Destination& destination, Predicate predicate) {
  return Std::copy_flagged(on, from, destination, Std::mapped(predicate, from.first));
}

/// Copies the elements that do not satisfy `predicate`, and returns the end of the copy.
template <class On, class It, class Destination, class Predicate>
KOKKOS_FUNCTION auto remove_copy_if(const On& on, Range<It> from, const Destination& destination, Predicate predicate) {
  return Std::copy_if(on, from, destination, Not<Predicate>{predicate});
}

/// Copies the elements that do not equal `value`, and returns the end of the copy.
template <class On, class It, class Destination, class T>
KOKKOS_FUNCTION auto remove_copy(const On& on, Range<It> from, const Destination& destination, T value) {
  return Std::remove_copy_if(on, from, destination, EqualTo<T>{value});
}

/// Moves the elements that do not satisfy `predicate` to the front, and returns their end.
template <class On, class It, class Predicate>
KOKKOS_FUNCTION It remove_if(const On& on, Range<It> range, Predicate predicate) {
  return range.first + Std::compact(on, range, Std::mapped(Not<Predicate>{predicate}, range.first));
}

/// Moves the elements that do not equal `value` to the front, and returns their end.
template <class On, class It, class T>
KOKKOS_FUNCTION It remove(const On& on, Range<It> range, T value) {
  return Std::remove_if(on, range, EqualTo<T>{value});
}

/// Whether a run of equal elements starts at each position.
template <class It, class Same>
struct FirstOfRun {
  It first;
  Same same;

  KOKKOS_FUNCTION bool operator[](Index i) const { return i == 0 || !same(first[i - 1], first[i]); }
};

/// Whether one ends there.
template <class It, class Same>
struct LastOfRun {
  Range<It> range;
  Same same;

  KOKKOS_FUNCTION bool operator[](Index i) const {
    return i + 1 == range.size || !same(range.first[i], range.first[i + 1]);
  }
};

/// Copies the first of each run of equal elements, and returns the end of the copy.
template <class On, class It, class Destination, class Same = Equal>
KOKKOS_FUNCTION auto unique_copy(const On& on, Range<It> from, const Destination& destination, Same same = {}) {
  return Std::copy_flagged(on, from, destination, FirstOfRun<It, Same>{from.first, same});
}

/// Moves one of each run of equal elements to the front, and returns their end. It is the last of its run, as Kokkos
/// documents, where std::unique keeps the first.
template <class On, class It, class Same = Equal>
KOKKOS_FUNCTION It unique(const On& on, Range<It> range, Same same = {}) {
  return range.first + Std::compact(on, range, LastOfRun<It, Same>{range, same});
}

template <class From, class Yes, class No, class Predicate>
struct PartitionKernel {
  using value_type = Index;
  From from;
  Range<Yes> yes;
  Range<No> no;
  Predicate predicate;

  KOKKOS_FUNCTION void operator()(Index i, Index& accepted, bool is_final) const {
    if (predicate(from[i])) {
      if (is_final && accepted < yes.size) yes.first[accepted] = from[i];
      ++accepted;
    } else if (is_final && i - accepted < no.size) {
      no.first[i - accepted] = from[i];
    }
  }
};

/// Copies the elements that satisfy `predicate` to one destination and the rest to the other, and returns both ends.
template <class On, class It, class IfTrue, class IfFalse, class Predicate>
KOKKOS_FUNCTION auto partition_copy(const On& on, Range<It> from, const IfTrue& if_true, const IfFalse& if_false,
                                    Predicate predicate) {
  const auto yes = Std::range_from(on, if_true);
  const auto no = Std::range_from(on, if_false);
  using Kernel = PartitionKernel<It, decltype(yes.first), decltype(no.first), Predicate>;
  const Index accepted = on.scan(from.size, Kernel{from.first, yes, no, predicate});
  Std::require_room(on, if_true, yes.size, accepted);
  Std::require_room(on, if_false, no.size, from.size - accepted);
  return Kokkos::make_pair(yes.first + accepted, no.first + (from.size - accepted));
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(copy_if, OneRange);
SPOROS_STD_ALGORITHM(remove_copy_if, OneRange);
SPOROS_STD_ALGORITHM(remove_copy, OneRange);
SPOROS_STD_ALGORITHM(remove_if, OneRange);
SPOROS_STD_ALGORITHM(remove, OneRange);
SPOROS_STD_ALGORITHM(unique_copy, OneRange);
SPOROS_STD_ALGORITHM(unique, OneRange);
SPOROS_STD_ALGORITHM(partition_copy, OneRange);

}  // namespace Kokkos
