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

template <
    class ViewType, class T = typename ViewType::value_type,
    class Accessor = std::conditional_t<ViewType::memory_traits::is_atomic, AtomicAccessor<T>, default_accessor<T>>>
KOKKOS_FUNCTION auto span_of(const ViewType& view, const Accessor& accessor = Accessor()) {
  using Span = NaturalSpan<typename ViewType::traits, Accessor>;
  Array<std::size_t, Span::rank()> sizes = {};
  std::size_t strides[Span::rank() + 1] = {};
  for (std::size_t r = 0; r != Span::rank(); ++r) {
    sizes[r] = view.extent(r);
    strides[r] = view.stride(r);
  }
  return Span(view.data(),
              typename Span::mapping_type(mdspan_non_standard_tag(), typename Span::extents_type(sizes), strides),
              accessor);
}

template <class ViewType, class Given>
KOKKOS_FUNCTION ViewType view_of(const Given& given) {
  using Span = NaturalSpan<typename ViewType::traits>;
  const Span span(given);
  Index sizes[Span::rank() + 1] = {};
  Index strides[Span::rank() + 1] = {};
  for (std::size_t r = 0; r != Span::rank(); ++r) {
    sizes[r] = static_cast<Index>(span.extent(r));
    strides[r] = static_cast<Index>(span.stride(r));
  }
  const typename ViewType::impl_mapping_type mapping(sizes, strides);
  for (std::size_t r = 0; r != Span::rank(); ++r) {
    if (sizes[r] == 1 || span.empty() || mapping.stride(r) == strides[r]) continue;
    fail_mdspan("An mdspan's stride does not fit a View whose extents are all static. Use run-time extents.",
                strides[r], mapping.stride(r));
  }
  return ViewType(Handle(), span.data_handle(), mapping);
}

}  // namespace Kokkos::Impl
