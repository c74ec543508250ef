// Turns the Views and iterators that an algorithm is given into checked ranges.
#pragma once

#include <sporos/view/iterator.hpp>

namespace Kokkos::Impl::Std {

template <class It>
struct Range {
  It first;
  Index size;

  KOKKOS_FUNCTION It last() const { return first + size; }
};

/// A place is a View or an iterator. This is all that lies from the place to the end of its View.
template <class On, class Place>
KOKKOS_FUNCTION auto range_from(const On& on, const Place& place) {
  if constexpr (is_view_v<Place>) {
    return Std::range_from(on, Experimental::begin(place));
  } else {
    static_assert(is_view_iterator<Place>,
                  "An algorithm takes rank-1 Views, or iterators from Kokkos::Experimental::begin and end.");
    static_assert(can_access<typename On::execution_space, typename Place::impl_memory_space>,
                  "The execution space or team of an algorithm cannot reach the memory of one of its Views.");
    if (place.impl_position() < 0 || place.impl_position() > place.impl_extent()) {
      on.refuse("An algorithm's iterators must lie between begin and end.", place, " has ", place.impl_extent(),
                " element(s)");
    }
    return Range<Place>{place, place.impl_extent() - place.impl_position()};
  }
}

/// [first, last).
template <class On, class First, class Last>
KOKKOS_FUNCTION Range<First> range_between(const On& on, const First& first, const Last& last) {
  const Index size = Std::range_from(on, last).first - Std::range_from(on, first).first;
  if (first.impl_data() != last.impl_data() || first.impl_stride() != last.impl_stride()) {
    on.refuse("The iterators of an algorithm's range must come from one View.", "a range spans two Views");
  }
  if (size < 0) {
    on.refuse("The iterators of an algorithm's range are reversed. Pass the earlier one first.",
              "a range runs from position ", first.impl_position(), " to ", last.impl_position());
  }
  return {first, size};
}

template <class On, class Place>
KOKKOS_FUNCTION void require_room(const On& on, const Place& place, Index room, Index needed) {
  if (needed <= room) return;
  on.refuse("A View is too short for an algorithm. Give it a longer View, or a shorter range.", needed,
            " element(s) are needed, but ", place, " offers ", room);
}

/// The start of `count` elements that begin at a place.
template <class On, class Place>
KOKKOS_FUNCTION auto starting_at(const On& on, const Place& place, Index count) {
  const auto range = Std::range_from(on, place);
  Std::require_room(on, place, range.size, count);
  return range.first;
}

/// The start of `count` elements that end at an iterator, or at the end of a View.
template <class On, class Place>
KOKKOS_FUNCTION auto ending_at(const On& on, const Place& place, Index count) {
  const auto range = Std::range_from(on, place);
  const auto last = is_view_v<Place> ? range.last() : range.first;
  Std::require_room(on, place, last.impl_position(), count);
  return last - count;
}

/// Whether elements of these two kinds of iterator can be the same objects.
template <class A, class B>
inline constexpr bool may_alias = std::is_same_v<typename A::value_type, typename B::value_type>;

/// How many elements `b` lies after `a` in memory.
template <class A, class B>
KOKKOS_FUNCTION Index elements_apart(A a, B b) {
  const auto bytes = reinterpret_cast<std::intptr_t>(b.operator->()) - reinterpret_cast<std::intptr_t>(a.operator->());
  return bytes / static_cast<Index>(sizeof(typename A::value_type));
}

/// Whether `count` elements from `a` and from `b` have one in common. With unlike strides, whether they might.
template <class A, class B>
KOKKOS_FUNCTION bool overlap(A a, B b, Index count) {
  if (!may_alias<A, B> || count == 0) return false;
  const Index apart = Std::elements_apart(a, b);
  if (apart > (count - 1) * a.impl_stride() || -apart > (count - 1) * b.impl_stride()) return false;
  return apart == 0 || a.impl_stride() != b.impl_stride() || apart % a.impl_stride() == 0;
}

}  // namespace Kokkos::Impl::Std
