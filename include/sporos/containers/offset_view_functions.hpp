// subview, deep_copy and comparison for OffsetViews.
#pragma once

#include <sporos/containers/offset_view.hpp>
#include <sporos/containers/view_like_mirror.hpp>
#include <sporos/view/subview.hpp>

namespace Kokkos {

namespace Impl {

/// A slice of dimension `r`, counted from 0. It is checked where a View's would be.
template <class Parent, class Slice>
KOKKOS_FUNCTION auto from_zero(const Parent& parent, [[maybe_unused]] int r, const Slice& slice) {
  if constexpr (slice_kind<Slice> == SliceKind::all) {
    return slice;
  } else {
    const Index begin = parent.begin(r);
    const Cut part = cut(slice, 0);
    SPOROS_IF_BOUNDS_CHECKED(check_slice(parent.impl_view().impl_handle(), r, part, begin, parent.end(r));)
#if !SPOROS_DEVICE_PASS
    const bool is_outside = part.begin < begin || part.end < part.begin || part.end > parent.end(r);
    if (is_outside && !parent.impl_view().impl_handle().borrows() && !on_gpu() && !in_unchecked_kernel()) {
      fail({"A subview of ", parent.impl_view().impl_label(), " asks for [", part.begin, ", ", part.end,
            ") of dimension ", r, ". Keep it within [", begin, ", ", parent.end(r), ")."});
    }
#endif
    if constexpr (slice_kind<Slice> == SliceKind::index) {
      return part.begin - begin;
    } else {
      return pair<Index, Index>(part.begin - begin, part.end - begin);
    }
  }
}

template <class Parent, std::size_t... R, class... Slices>
KOKKOS_FUNCTION auto slice_offset_view(const Parent& parent, std::index_sequence<R...>, const Slices&... slices) {
  const auto part = Kokkos::subview(parent.impl_view(), from_zero(parent, R, slices)...);
  IndexList begins;
  // A dimension that is taken whole keeps its begin, and a range of one starts at 0.
  const SliceKind kinds[] = {slice_kind<Slices>..., SliceKind::index};
  for (int r = 0; r < int(sizeof...(Slices)); ++r) {
    if (kinds[r] == SliceKind::index) continue;
    begins.values[begins.count++] = kinds[r] == SliceKind::all ? parent.begin(r) : 0;
  }
  using Part = decltype(part);
  return Kokkos::Experimental::OffsetView<typename Part::data_type, typename Part::array_layout,
                                          typename Part::device_type, typename Part::memory_traits>(part, begins);
}

/// An OffsetView's View, and anything else as it is.
template <class T>
KOKKOS_FUNCTION decltype(auto) without_offsets(T& operand) {
  if constexpr (Kokkos::Experimental::is_offset_view_v<T>) {
    return operand.impl_view();
  } else {
    return operand;
  }
}

template <class A, class B>
using IfEitherHasOffsets =
    std::enable_if_t<Kokkos::Experimental::is_offset_view_v<Bare<A>> || Kokkos::Experimental::is_offset_view_v<Bare<B>>,
                     int>;

template <class T>
inline constexpr bool is_view_or_offset_view = is_view_v<T> || Kokkos::Experimental::is_offset_view_v<T>;

template <class A, class B>
using IfComparableOffsets =
    std::enable_if_t<is_view_or_offset_view<A> && is_view_or_offset_view<B>, IfEitherHasOffsets<A, B>>;

}  // namespace Impl

namespace Experimental {

/// Takes slices in the indices of `parent`. ALL keeps a dimension's first index, and a pair starts it at 0.
template <class D, class... P, class... Slices>
KOKKOS_INLINE_FUNCTION auto subview(const OffsetView<D, P...>& parent, Slices... slices) {
  return Kokkos::Impl::slice_offset_view(parent, std::index_sequence_for<Slices...>(), slices...);
}

/// Compares as Views do. Two OffsetViews must also have the same begins.
template <class A, class B, Kokkos::Impl::IfComparableOffsets<A, B> = 0>
KOKKOS_FUNCTION bool operator==(const A& a, const B& b) {
  if constexpr (is_offset_view_v<A> && is_offset_view_v<B>) {
    for (unsigned r = 0; r != A::Rank; ++r) {
      if (a.begin(r) != b.begin(r)) return false;
    }
  }
  return Kokkos::operator==(Kokkos::Impl::without_offsets(a), Kokkos::Impl::without_offsets(b));
}
template <class A, class B, Kokkos::Impl::IfComparableOffsets<A, B> = 0>
KOKKOS_FUNCTION bool operator!=(const A& a, const B& b) {
  return !(a == b);
}

}  // namespace Experimental

using Experimental::subview;

/// Every deep_copy of Views takes OffsetViews too. The extents must agree, but the begins need not.
template <class To, class From, Impl::IfEitherHasOffsets<To, From> = 0>
void deep_copy(To&& to, const From& from) {
  Kokkos::deep_copy(Impl::without_offsets(to), Impl::without_offsets(from));
}
template <class Space, class To, class From, Impl::IfEitherHasOffsets<To, From> = 0>
void deep_copy(const Space& space, To&& to, const From& from) {
  Kokkos::deep_copy(space, Impl::without_offsets(to), Impl::without_offsets(from));
}

}  // namespace Kokkos
