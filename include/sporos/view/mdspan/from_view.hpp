// Converts between a View and its natural mdspan: the one with the same extents, offsets and elements.
#pragma once

#include <sporos/view/accessor.hpp>
#include <sporos/view/custom_mapping.hpp>

namespace Kokkos::Impl {

/// A subview may have gaps between its rows, so LayoutLeft and LayoutRight stand for the padded layouts.
template <class Layout>
struct NaturalLayout : TypeIs<Layout> {};
template <>
struct NaturalLayout<LayoutLeft> : TypeIs<Experimental::layout_left_padded<>> {};
template <>
struct NaturalLayout<LayoutRight> : TypeIs<Experimental::layout_right_padded<>> {};
template <>
struct NaturalLayout<LayoutStride> : TypeIs<layout_stride> {};

/// The other way: the layout of a View that is spelled as an mdspan. Any other argument stays as it is.
template <class Argument>
struct AsViewArgument : TypeIs<Argument> {};
template <>
struct AsViewArgument<layout_left> : TypeIs<LayoutLeft> {};
template <>
struct AsViewArgument<layout_right> : TypeIs<LayoutRight> {};
template <>
struct AsViewArgument<layout_stride> : TypeIs<LayoutStride> {};
template <>
struct AsViewArgument<Experimental::layout_left_padded<>> : TypeIs<LayoutLeft> {};
template <>
struct AsViewArgument<Experimental::layout_right_padded<>> : TypeIs<LayoutRight> {};

/// Converts between the mapping that a View stores and that of an mdspan.
template <class Map, class Dimensions = std::make_index_sequence<Map::rank>>
struct MappingConversion;

template <class Map, std::size_t... R>
struct MappingConversion<Map, std::index_sequence<R...>> {
  using SpanExtents = typename NaturalExtents<typename Map::extents_type>::type;
  using SpanMap = typename MappingOfLayout<typename NaturalLayout<typename Map::layout_type>::type, SpanExtents>::type;

  KOKKOS_FUNCTION static constexpr SpanExtents extents_of([[maybe_unused]] const Map& map) {
    return SpanExtents{map.template extent<R>()...};
  }

  KOKKOS_FUNCTION static constexpr SpanMap to_span(const Map& map) {
    if constexpr (Map::is_built_in) {
      const Index strides[] = {map.template stride<R>()..., 0};
      if constexpr (Map::has_free_slowest_stride) check_slowest_stride(map);
      return SpanMap(mdspan_non_standard_tag(), extents_of(map), strides);
    } else {
      return map.layout();
    }
  }

  /// Takes a mapping, or whatever else makes one, such as extents. The View takes the accessor.
  template <class Given, class... Accessor>
  KOKKOS_FUNCTION static constexpr Map from_span(const Given& given, const Accessor&... /*accessor*/) {
    static_assert(std::is_constructible_v<SpanMap, const Given&> && (is_accessor<Accessor>::value && ...),
                  "A View's size is given by integers, or by a layout or a mapping of its own type.");
    const SpanMap natural(given);
    if constexpr (Map::is_built_in) {
      const Index extents[] = {static_cast<Index>(natural.extents().extent(R))..., 0};
      const Index strides[] = {static_cast<Index>(natural.stride(R))..., 0};
      const Map map(extents, strides);
      if (map.size() != 0) (check_stride(extents[R], strides[R], map.stride(R)), ...);
      return map;
    } else {
      return Map(natural);
    }
  }

 private:
  KOKKOS_FUNCTION static constexpr void check_slowest_stride(const Map& map) {
    const Index implied = map.template stride<1>() * map.template extent<1>();
    if (map.template stride<0>() == implied || map.template extent<0>() < 2 || map.size() == 0) return;
    fail_mdspan("No mdspan has a first stride that was set through impl_map(). Assign the View to a LayoutStride one.",
                map.template stride<0>(), implied);
  }

  KOKKOS_FUNCTION static constexpr void check_stride(Index extent, Index given, Index kept) {
    if (extent == 1 || given == kept) return;
    fail_mdspan("An mdspan's stride does not fit a View whose extents are all static. Use run-time extents.", given,
                kept);
  }
};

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

/// The accessor through which a View converts to and from an mdspan that owns nothing.
template <class Traits>
using NaturalAccessor = std::conditional_t<has_custom_accessor<Traits>, typename Traits::impl_custom_accessor,
                                           default_accessor<typename Traits::value_type>>;

template <class Traits, class Accessor = NaturalAccessor<Traits>>
using NaturalSpan = mdspan<typename Accessor::element_type, typename NaturalExtents<typename Traits::dimension>::type,
                           typename NaturalLayout<typename Traits::array_layout>::type, Accessor>;

/// Whether a View with these traits converts from `Span`.
template <class Traits, class Span>
inline constexpr bool view_takes = std::is_constructible_v<NaturalSpan<Traits>, Span>;

/// The accessor through which `ViewType` converts to `Span`. Only its own `accessor_type` passes on the ownership.
template <class ViewType, class Span>
using AccessorTowards = std::conditional_t<is_data_handle<typename Span::data_handle_type>,
                                           typename ViewType::accessor_type, NaturalAccessor<ViewType>>;

template <class ViewType, class Span>
inline constexpr bool view_gives = std::is_convertible_v<NaturalSpan<ViewType, AccessorTowards<ViewType, Span>>, Span>;

template <class ViewType, class Accessor>
KOKKOS_FUNCTION auto span_of(const ViewType& view, const Accessor& accessor) {
  if constexpr (is_data_handle<typename Accessor::data_handle_type>) {
    return NaturalSpan<ViewType, Accessor>(view.data_handle(), view.mapping(), accessor);
  } else {
    return NaturalSpan<ViewType, Accessor>(view.data(), view.mapping(), accessor);
  }
}

/// The mdspan that indexes as the View does.
template <class ViewType>
KOKKOS_FUNCTION auto span_of(const ViewType& view) {
  if constexpr (ViewType::memory_traits::is_atomic) {
    return span_of(view, AtomicAccessor<typename ViewType::value_type>());
  } else {
    return span_of(view, NaturalAccessor<ViewType>(view.accessor()));
  }
}

}  // namespace Kokkos::Impl
