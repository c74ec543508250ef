// Algorithms that copy or move a whole range, in its order. Source and destination may overlap.
#pragma once

#include <sporos/algorithms/std/in_place.hpp>
#include <sporos/algorithms/std/overloads.hpp>

namespace Kokkos {

namespace Impl::Std {

/// Copies the elements to `destination`, and returns the end of the copy.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto copy(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::starting_at(on, destination, from.size);
  Std::transfer(on, from, to, from.first);
  return to + from.size;
}

/// The same for the first `n` elements.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto copy_n(const On& on, Range<It> from, const Destination& destination) {
  return Std::copy(on, from, destination);
}

/// Copies the elements so that they end where `destination` does, and returns the start of the copy.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto copy_backward(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::ending_at(on, destination, from.size);
  Std::transfer(on, from, to, from.first);
  return to;
}

/// As copy, but moves.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto move(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::starting_at(on, destination, from.size);
  Std::transfer(on, from, to, Moved<It>{from.first});
  return to + from.size;
}

/// As copy_backward, but moves.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto move_backward(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::ending_at(on, destination, from.size);
  Std::transfer(on, from, to, Moved<It>{from.first});
  return to;
}

/// How far a shift by `places` takes the elements of a range: at most out of it.
template <class On, class It>
KOKKOS_FUNCTION Index shift_within(const On& on, Range<It> range, Index places) {
  if (places < 0) on.refuse("A shift must not be negative. Shift the other way.", "the shift is ", places);
  return min_of(places, range.size);
}

/// Moves the elements `places` towards the front, and returns their new end.
template <class On, class It>
KOKKOS_FUNCTION It shift_left(const On& on, Range<It> range, Index places) {
  const Index shift = Std::shift_within(on, range, places);
  if (shift == 0) return range.last();
  return Std::move(on, Range<It>{range.first + shift, range.size - shift}, range.first);
}

/// Moves the elements `places` towards the back, and returns their new start.
template <class On, class It>
KOKKOS_FUNCTION It shift_right(const On& on, Range<It> range, Index places) {
  const Index shift = Std::shift_within(on, range, places);
  if (shift == 0) return range.first;
  return Std::move_backward(on, Range<It>{range.first, range.size - shift}, range.last());
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(copy, OneRange);
SPOROS_STD_ALGORITHM(copy_backward, OneRange);
SPOROS_STD_ALGORITHM(move, OneRange);
SPOROS_STD_ALGORITHM(move_backward, OneRange);
SPOROS_STD_ALGORITHM(shift_left, OneRange);
SPOROS_STD_ALGORITHM(shift_right, OneRange);
SPOROS_STD_ALGORITHM(copy_n, CountedRange);

}  // namespace Kokkos
