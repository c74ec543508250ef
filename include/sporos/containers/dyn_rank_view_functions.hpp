// subview, deep_copy, resize, realloc and comparison for DynRankViews.
#pragma once

#include <sporos/containers/dyn_rank_view.hpp>
#include <sporos/containers/view_like_mirror.hpp>
#include <sporos/copy/resize.hpp>

namespace Kokkos {

namespace Impl {

/// A DynRankView that any DynRankView or View like `Source` converts to.
template <class Source>
using StridedDynRank = DynRankView<typename Source::value_type, LayoutStride, typename Source::device_type,
                                   MemoryTraits<Source::memory_traits::impl_value & ~unsigned(Aligned)>>;

/// A slice is checked where a View's would be.
template <class Parent>
KOKKOS_FUNCTION void check_dyn_slices([[maybe_unused]] const Parent& parent, [[maybe_unused]] int count,
                                      [[maybe_unused]] const SliceKind* kinds, [[maybe_unused]] const Cut* cuts) {
#if !SPOROS_DEVICE_PASS
  const auto& view = parent.impl_view();
  if (is_scratch<typename Parent::memory_space> || view.impl_handle().borrows() || on_gpu()) return;
  if (in_unchecked_kernel()) return;
  if (count < int(parent.rank())) {
    fail({"A subview of ", view.impl_label(), ", whose rank is ", parent.rank(), ", was given ", count,
          " slice(s). Give one for each dimension."});
  }
  for (int r = 0; r < int(parent.rank()); ++r) {
    const auto extent = static_cast<Index>(view.extent(r));
    if (cuts[r].begin < 0 || cuts[r].end < cuts[r].begin || cuts[r].end > extent) {
      fail_slice(view.impl_label(), r, kinds[r], cuts[r], extent);
    }
  }
#endif
}

template <class Parent, std::size_t... R, class... Slices>
KOKKOS_FUNCTION auto slice_dyn_rank(const Parent& parent, std::index_sequence<R...>, const Slices&... slices) {
  static_assert(sizeof...(R) <= max_dyn_rank, "A DynRankView has at most 7 dimensions to slice.");
  constexpr int count = sizeof...(R);
  const SliceKind kinds[] = {slice_kind<Slices>..., SliceKind::index};
  const Cut cuts[] = {cut(slices, static_cast<Index>(parent.extent(R)))..., Cut{}};
  check_dyn_slices(parent, count, kinds, cuts);

  DynShape<LayoutStride> shape;
  auto* first = parent.data();
  for (int r = 0; r < count && r < int(parent.rank()); ++r) {
    SPOROS_IF_BOUNDS_CHECKED(check_slice(parent.impl_view().impl_handle(), r, cuts[r], 0, parent.extent(r));)
    first += cuts[r].begin * static_cast<Index>(parent.stride(r));
    if (kinds[r] == SliceKind::index) continue;
    shape.padded.dimension[shape.rank] = cuts[r].end - cuts[r].begin;
    shape.padded.stride[shape.rank++] = parent.stride(r);
  }
  shape.pad();
  return StridedDynRank<Parent>(parent.impl_view().impl_handle(), first, shape);
}

template <class T, unsigned N>
struct WithPointers : WithPointers<T*, N - 1> {};
template <class T>
struct WithPointers<T, 0> : TypeIs<T> {};

/// The same elements as a View of rank `N`, which must be the rank of `source`.
template <unsigned N, class T, class... P>
auto as_view_of_rank_n(const DynRankView<T, P...>& source) {
  using Data = typename WithPointers<T, N>::type;
  if (source.rank() != N) {
    fail({"DynRankView ", source.impl_view().impl_label(), " has rank ", source.rank(), ", but ", N, " is needed."});
  }
  using Part = View<Data, LayoutStride, typename DynRankView<T, P...>::device_type>;
  const auto& inner = source.impl_view();
  return View<Data, P...>(Part(inner.impl_handle(), inner.data(), Part::impl_mapping_type::of(inner.layout())));
}

template <class T>
inline constexpr bool is_view_or_dyn_rank = is_view_v<T> || is_dyn_rank_view_v<T>;

template <class A, class B>
using IfEitherHasDynRank = std::enable_if_t<is_dyn_rank_view_v<Bare<A>> || is_dyn_rank_view_v<Bare<B>>, int>;

/// A View or a DynRankView as a View of rank 7, and a value as it is.
template <class T>
decltype(auto) at_rank_7(const T& operand) {
  if constexpr (is_view_or_dyn_rank<T>) {
    return typename StridedDynRank<T>::impl_view_type(StridedDynRank<T>(operand).impl_view());
  } else {
    return operand;
  }
}

template <class To, class From, class... Instance>
void copy_dyn_rank(To& to, const From& from, const Instance&... instance) {
  if constexpr (is_view_or_dyn_rank<To>) {
    Kokkos::deep_copy(instance..., at_rank_7(to), at_rank_7(from));
  } else {
    Kokkos::deep_copy(instance..., to, as_view_of_rank_n<0>(from));
  }
}

}  // namespace Impl

/// A LayoutStride DynRankView of part of `parent`. Slices beyond the rank are ignored.
template <class T, class... P, class... Slices>
KOKKOS_INLINE_FUNCTION auto subdynrankview(const DynRankView<T, P...>& parent, Slices... slices) {
  return Impl::slice_dyn_rank(parent, std::index_sequence_for<Slices...>(), slices...);
}
template <class T, class... P, class... Slices>
KOKKOS_INLINE_FUNCTION auto subview(const DynRankView<T, P...>& parent, Slices... slices) {
  return subdynrankview(parent, slices...);
}

template <class T, class... P>
KOKKOS_FUNCTION constexpr unsigned rank(const DynRankView<T, P...>& view) {
  return view.rank();
}

/// Whether two DynRankViews are the same kind of handle to the same elements.
template <class... A, class... B>
KOKKOS_FUNCTION bool operator==(const DynRankView<A...>& a, const DynRankView<B...>& b) {
  return std::is_same_v<typename DynRankView<A...>::array_layout, typename DynRankView<B...>::array_layout> &&
         a.rank() == b.rank() && a.impl_view() == b.impl_view();
}
template <class... A, class... B>
KOKKOS_FUNCTION bool operator!=(const DynRankView<A...>& a, const DynRankView<B...>& b) {
  return !(a == b);
}

/// Every deep_copy of Views takes DynRankViews too. The extents must agree, where those beyond the rank are 1.
template <class To, class From, Impl::IfEitherHasDynRank<To, From> = 0>
void deep_copy(To&& to, const From& from) {
  Impl::copy_dyn_rank(to, from);
}
template <class Space, class To, class From, Impl::IfEitherHasDynRank<To, From> = 0>
void deep_copy(const Space& space, To&& to, const From& from) {
  Impl::copy_dyn_rank(to, from, space);
}

/// As for a View, but the rank may change too.
template <class Option, class T, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void resize(const Option& option, DynRankView<T, P...>& view, Sizes... sizes) {
  view.impl_reshape([&](auto& inner, const LayoutStride& layout) { Kokkos::resize(option, inner, layout); }, sizes...);
}
template <class T, class... P, class... Sizes>
void resize(DynRankView<T, P...>& view, Sizes... sizes) {
  Kokkos::resize(view_alloc(), view, sizes...);
}

template <class Option, class T, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void realloc(const Option& option, DynRankView<T, P...>& view, Sizes... sizes) {
  view.impl_reshape([&](auto& inner, const LayoutStride& layout) { Kokkos::realloc(option, inner, layout); }, sizes...);
}
template <class T, class... P, class... Sizes>
void realloc(DynRankView<T, P...>& view, Sizes... sizes) {
  Kokkos::realloc(view_alloc(), view, sizes...);
}

}  // namespace Kokkos
