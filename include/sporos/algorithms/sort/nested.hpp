// Sorts inside a kernel, by a team or by the vector lanes of a thread. They work in place, and are not stable.
#pragma once

#include <sporos/algorithms/sort/first_index.hpp>
#include <sporos/algorithms/sort/order.hpp>
#include <sporos/dispatch/nested.hpp>

namespace Kokkos {

namespace Impl::Sorting {

struct NoValues {};

/// Keys and values that can be compared and exchanged by position.
template <class Keys, class Values, class Compare>
struct InPlace {
  const Keys& keys;
  const Values& values;
  const Compare& compare;

  KOKKOS_FUNCTION bool precedes(Index i, Index j) const {
    const typename Keys::non_const_value_type& a = keys(i);
    const typename Keys::non_const_value_type& b = keys(j);
    return compare(a, b);
  }

  /// Puts two positions in order, and says whether they were not.
  KOKKOS_FUNCTION bool order(Index low, Index high) const {
    if (!precedes(high, low)) return false;
    exchange(low, high);
    return true;
  }

  KOKKOS_FUNCTION void exchange(Index i, Index j) const {
    exchange_in(keys, i, j);
    if constexpr (!std::is_same_v<Values, NoValues>) exchange_in(values, i, j);
  }

  template <class ViewType>
  KOKKOS_FUNCTION static void exchange_in(const ViewType& view, Index i, Index j) {
    const typename ViewType::non_const_value_type first = view(i);
    const typename ViewType::non_const_value_type second = view(j);
    view(i) = second;
    view(j) = first;
  }
};

/// For one thread without lanes: insertion for a few items, and otherwise a heap sort, which needs no stack.
template <class Items>
KOKKOS_FUNCTION void heap_sort(const Items& items, Index count) {
  if (count <= 32) {
    for (Index next = 1; next < count; ++next) {
      for (Index i = next; i > 0 && items.order(i - 1, i);) --i;
    }
    return;
  }
  const auto sift_down = [&](Index parent, Index size) {
    for (Index child = 2 * parent + 1; child < size; parent = child, child = 2 * child + 1) {
      const bool sibling_is_greater = child + 1 < size && items.precedes(child, child + 1);
      child += sibling_is_greater ? 1 : 0;
      if (!items.order(child, parent)) return;
    }
  };
  for (Index parent = count / 2; parent > 0; --parent) sift_down(parent - 1, count);
  for (Index size = count - 1; size > 0; --size) {
    items.exchange(0, size);
    sift_down(0, size);
  }
}

/// A bitonic network in which every exchange puts the lesser key first. Positions past the end then act as keys that
/// are greater than all others and never move, so the count need be no power of two.
template <Level L, class Member, class Items>
KOKKOS_FUNCTION void bitonic_sort(const Member& team, const Items& items, Index count) {
  for (Index run = 1; run < count; run *= 2) {
    for (Index gap = run; gap > 0; gap /= 2) {
      const Index flipped_bits = gap == run ? 2 * gap - 1 : gap;
      const Index padded_count = (count + 2 * gap - 1) & -(2 * gap);  // a multiple of 2 * gap
      const Index pairs = padded_count / 2;
      share_out(NestedRange<L, Member, Index>(team, 0, pairs), [&](Index pair) {
        const Index low = pair + (pair & -gap);  // `pair`, with a zero put in at the bit of `gap`
        const Index high = low ^ flipped_bits;
        if (high < count) items.order(low, high);
      });
      team.template impl_group<L>().sync();
    }
  }
}

template <Level L, class Member, class Keys, class Values, class Compare>
KOKKOS_FUNCTION void sort_nested(const Member& team, const Keys& keys, const Values& values, const Compare& compare) {
  static_assert(Keys::traits::rank == 1, "A team or a thread sorts a View of rank 1. Give it a subview.");
  if constexpr (!std::is_same_v<Values, NoValues>) {
    if (keys.extent(0) != values.extent(0)) {
      Kokkos::abort("sort_by_key_team and sort_by_key_thread need as many values as keys.");
    }
  }
  if (first_index(keys) != 0 || first_index(values) != 0) {
    Kokkos::abort("A team or a thread sorts an OffsetView only if it starts at 0. Give it the OffsetView's view().");
  }
  const InPlace<Keys, Values, Compare> items{keys, values, compare};
  const auto count = static_cast<Index>(keys.extent(0));
  const auto group = team.template impl_group<L>();
  if (group.size() == 1) return heap_sort(items, count);
  group.sync();  // the caller's last loop may have shared out the same elements in another way
  bitonic_sort<L>(team, items, count);
}

}  // namespace Impl::Sorting

namespace Experimental {

/// Sorts a rank-1 View with the whole team, all of which must call it. It starts and ends with a barrier.
template <class Member, class Keys, class Compare = Impl::Sorting::Ascending>
KOKKOS_FUNCTION void sort_team(const Member& team, const Keys& keys, const Compare& compare = Compare()) {
  Impl::Sorting::sort_nested<Impl::Level::team_lanes>(team, keys, Impl::Sorting::NoValues(), compare);
}

/// As sort_team, and moves each value with its key.
template <class Member, class Keys, class Values, class Compare = Impl::Sorting::Ascending>
KOKKOS_FUNCTION void sort_by_key_team(const Member& team, const Keys& keys, const Values& values,
                                      const Compare& compare = Compare()) {
  Impl::Sorting::sort_nested<Impl::Level::team_lanes>(team, keys, values, compare);
}

/// Sorts a rank-1 View with the vector lanes of the calling thread.
template <class Member, class Keys, class Compare = Impl::Sorting::Ascending>
KOKKOS_FUNCTION void sort_thread(const Member& team, const Keys& keys, const Compare& compare = Compare()) {
  Impl::Sorting::sort_nested<Impl::Level::thread_lanes>(team, keys, Impl::Sorting::NoValues(), compare);
}

/// As sort_thread, and moves each value with its key.
template <class Member, class Keys, class Values, class Compare = Impl::Sorting::Ascending>
KOKKOS_FUNCTION void sort_by_key_thread(const Member& team, const Keys& keys, const Values& values,
                                        const Compare& compare = Compare()) {
  Impl::Sorting::sort_nested<Impl::Level::thread_lanes>(team, keys, values, compare);
}

}  // namespace Experimental
}  // namespace Kokkos
