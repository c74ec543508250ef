// subview, deep_copy, resize and realloc for DualViews.
#pragma once

#include <sporos/containers/dual_view.hpp>

namespace Kokkos {

namespace Impl {

/// Copies to one side of `target`. If its other side is marked, both sides get the values and the mark stays:
/// `target` may be a subview, and the mark then also covers elements outside it.
template <class Dual, class Own, class Opposite, class Source, class... Instance>
void copy_to_side(Dual& target, Side side, const Own& own, const Opposite& opposite, const Source& source,
                  const Instance&... instance) {
  Kokkos::deep_copy(instance..., own, source);
  if (target.modified_flags.is_ahead(DualMarks::other(side))) return Kokkos::deep_copy(instance..., opposite, own);
  if (side == Side::host) {
    target.modify_host();
  } else {
    target.modify_device();
  }
}

template <class To, class From, class... Instance>
void copy_dual(To& to, const From& from, const Instance&... instance) {
  from.modified_flags.require_one_ahead(from.d_view.impl_label(), "deep_copy");
  if (from.need_sync_device()) {
    copy_to_side(to, Side::host, to.h_view, to.d_view, from.h_view, instance...);
  } else {
    copy_to_side(to, Side::device, to.d_view, to.h_view, from.d_view, instance...);
  }
}

}  // namespace Impl

/// A DualView of the same part of both sides. It shares the marks of `parent`.
template <class D, class... P, class... Slices>
KOKKOS_INLINE_FUNCTION auto subview(const DualView<D, P...>& parent, Slices... slices) {
  using Part = Subview<View<D, P...>, Slices...>;
  return DualView<typename Part::data_type, typename Part::array_layout, typename Part::device_type,
                  typename Part::memory_traits>(parent, slices...);
}

/// Copies the side of `from` that is ahead, or else its device side, and marks that side of `to`.
template <class... To, class... From>
void deep_copy(DualView<To...>& to, const DualView<From...>& from) {
  Impl::copy_dual(to, from);
}

/// Queues that copy on `space`.
template <class Space, class... To, class... From, Impl::IfExecutionSpace<Space> = 0>
void deep_copy(const Space& space, DualView<To...>& to, const DualView<From...>& from) {
  Impl::copy_dual(to, from, space);
}

template <class... P, class... Sizes>
void resize(DualView<P...>& dual, Sizes... sizes) {
  dual.resize(sizes...);
}
template <class Option, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void resize(const Option& option, DualView<P...>& dual, Sizes... sizes) {
  dual.resize(option, sizes...);
}

template <class... P, class... Sizes>
void realloc(DualView<P...>& dual, Sizes... sizes) {
  dual.realloc(sizes...);
}
template <class Option, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void realloc(const Option& option, DualView<P...>& dual, Sizes... sizes) {
  dual.realloc(option, sizes...);
}

}  // namespace Kokkos
