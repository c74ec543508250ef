// Converts between a View and its natural mdspan: the one with the same extents, strides and elements.
#pragma once

#include <sporos/runtime/handle.hpp>
#include <sporos/view/atomic_reference.hpp>
#include <sporos/view/data_type.hpp>
#include <sporos/view/layout.hpp>
#include <sporos/view/mdspan/mdspan.hpp>

namespace Kokkos::Impl {

template <class Fixed>
struct NaturalExtents;
template <std::size_t... Fixed>
struct NaturalExtents<Extents<Fixed...>> : TypeIs<extents<std::size_t, (Fixed == 0 ? dynamic_extent : Fixed)...>> {};

template <class Layout>
using NaturalLayout = std::conditional_t<
    std::is_same_v<Layout, LayoutLeft>, Experimental::layout_left_padded<>,
    std::conditional_t<std::is_same_v<Layout, LayoutRight>, Experimental::layout_right_padded<>, layout_stride>>;

template <class Traits, class Accessor = default_accessor<typename Traits::value_type>>
using NaturalSpan = mdspan<typename Accessor::element_type, typename NaturalExtents<typename Traits::dimension>::type,
                           NaturalLayout<typename Traits::array_layout>, Accessor>;

/// Whether a View with these traits converts from `Span`, and to it.
template <class Traits, class Span>
inline constexpr bool view_takes = std::is_constructible_v<NaturalSpan<Traits>, Span>;
template <class Traits, class Span>
inline constexpr bool view_gives = std::is_convertible_v<NaturalSpan<Traits>, Span>;

/// Keeps the updates through a View with the Atomic trait atomic.
template <class T>
struct AtomicAccessor {
  using offset_policy = AtomicAccessor;
  using element_type = T;
  using reference = AtomicReference<T>;
  using data_handle_type = T*;

  KOKKOS_FUNCTION reference access(T* data, std::size_t i) const { return data[i]; }
  KOKKOS_FUNCTION T* offset(T* data, std::size_t i) const { return data + i; }
};

template <class ViewType, class Dimensions = std::make_index_sequence<ViewType::traits::rank>>
struct ViewAsSpan;

template <class ViewType, std::size_t... R>
struct ViewAsSpan<ViewType, std::index_sequence<R...>> {
  using Traits = typename ViewType::traits;
  using T = typename Traits::value_type;
  using OwnAccessor = std::conditional_t<Traits::memory_traits::is_atomic, AtomicAccessor<T>, default_accessor<T>>;

  template <class Accessor = OwnAccessor>
  KOKKOS_FUNCTION static auto span(const ViewType& view, const Accessor& accessor = Accessor()) {
    using Span = NaturalSpan<Traits, Accessor>;
    const typename Span::extents_type sizes{view.extent(R)...};
    const std::size_t strides[] = {view.stride(R)..., 0};
    return Span(view.data(), typename Span::mapping_type(mdspan_non_standard_tag(), sizes, strides), accessor);
  }

  template <class Given>
  KOKKOS_FUNCTION static ViewType view(const Given& given) {
    const NaturalSpan<Traits> natural(given);
    const Index sizes[] = {static_cast<Index>(natural.extent(R))..., 0};
    const Index strides[] = {static_cast<Index>(natural.stride(R))..., 0};
    const typename ViewType::impl_mapping_type mapping(sizes, strides);
    if (!natural.empty()) (check_stride(sizes[R], strides[R], mapping.stride(R)), ...);
    return ViewType(Handle(), natural.data_handle(), mapping);
  }

 private:
  KOKKOS_FUNCTION static void check_stride(Index extent, Index given, Index kept) {
    if (extent == 1 || given == kept) return;
    fail_mdspan("An mdspan's stride does not fit a View whose extents are all static. Use run-time extents.", given,
                kept);
  }
};

}  // namespace Kokkos::Impl
