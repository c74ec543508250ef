// deep_copy for DynamicViews, one contiguous run at a time.
#pragma once

#include <sporos/containers/dynamic_view.hpp>
#include <sporos/containers/view_like_mirror.hpp>

namespace Kokkos {

namespace Impl {

/// Calls `visit(first, run)` with Views that make up the elements [begin, end) of a View or a DynamicView.
template <class Array, class Visit>
void for_each_run(const Array& array, Index begin, Index end, const Visit& visit) {
  static_assert(Array::rank() == 1, "A DynamicView is copied to and from Views of rank 1.");
  if (begin == end) return;
  if constexpr (is_dynamic_view_v<Array>) {
    array.impl_storage()->for_each_run(begin, end, visit);
  } else {
    visit(begin, Kokkos::subview(array, pair<Index, Index>(begin, end)));
  }
}

template <class Space, class To, class From>
void copy_dynamic(const Space& space, const To& to, const From& from) {
  static_assert(!std::is_const_v<typename To::value_type>, "deep_copy cannot write to const elements.");
  if constexpr (is_view_v<From> || is_dynamic_view_v<From>) {
    for_each_run(to, 0, min_of(to.size(), from.size()), [&](Index start, const auto& target) {
      for_each_run(from, start, start + target.size(), [&](Index first, const auto& source) {
        const pair<Index, Index> part(first - start, first - start + source.size());
        Kokkos::deep_copy(space, Kokkos::subview(target, part), source);
      });
    });
  } else {
    for_each_run(to, 0, to.size(), [&](Index, const auto& target) { Kokkos::deep_copy(space, target, from); });
  }
}

template <class A, class B>
using IfEitherIsDynamic = std::enable_if_t<is_dynamic_view_v<A> || is_dynamic_view_v<B>, int>;

}  // namespace Impl

/// Fills a DynamicView with a value, or copies the elements that it and a View or a DynamicView both have. It waits.
template <class To, class From, Impl::IfEitherIsDynamic<To, From> = 0>
void deep_copy(const To& to, const From& from) {
  using Source = std::conditional_t<is_view_v<From> || is_dynamic_view_v<From>, From, To>;
  fence("Kokkos::deep_copy: before");
  Impl::copy_dynamic(Impl::CopySpace<To, Source>(), to, from);
  fence("Kokkos::deep_copy: after");
}

/// Queues that on `space`.
template <class Space, class To, class From, Impl::IfEitherIsDynamic<To, From> = 0>
void deep_copy(const Space& space, const To& to, const From& from) {
  Impl::copy_dynamic(space, to, from);
}

}  // namespace Kokkos
