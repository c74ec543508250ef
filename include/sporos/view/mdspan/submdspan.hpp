// Slices of an mdspan, as in C++26.
#pragma once

#include <sporos/view/mdspan/mdspan.hpp>

namespace Kokkos {

struct full_extent_t {
  explicit full_extent_t() = default;
};

/// As a slice, the whole of a dimension.
inline constexpr full_extent_t full_extent{};

/// As a slice, every `stride`th index of [offset, offset + extent).
template <class Offset, class Extent, class Stride>
struct strided_slice {
  using offset_type = Offset;
  using extent_type = Extent;
  using stride_type = Stride;

  Offset offset{};
  Extent extent{};
  Stride stride{};
};
template <class Offset, class Extent, class Stride>
KOKKOS_DEDUCTION_GUIDE strided_slice(Offset, Extent, Stride) -> strided_slice<Offset, Extent, Stride>;

/// What `submdspan_mapping` returns. A program gives that function for its own layouts.
template <class Map>
struct submdspan_mapping_result {
  Map mapping;
  std::size_t offset;
};

namespace Impl {

/// What a slice makes of its dimension, from the least that a layout can rely on to the most.
enum class Keeps { nothing, strided, contiguous, everything };

/// Every `step`th index of [first, first + length).
struct SpanCut {
  Index first, length, step;

  KOKKOS_FUNCTION constexpr Index count() const { return length == 0 ? 0 : divide_up(length, step); }
  /// A cut with fewer than two indices takes no step, so it leaves its dimension's stride as it is.
  KOKKOS_FUNCTION constexpr Index used_step() const { return count() > 1 ? step : 1; }
};

/// What a slice's type says about a dimension whose static extent is `Fixed`. This one is for an index.
template <class Slice, std::size_t Fixed, class = void>
struct SpanSlice {
  static_assert(is_index_like<Slice>, "A slice is an index, a pair, a strided_slice or full_extent.");
  static constexpr Keeps keeps = Keeps::nothing;
  static constexpr std::size_t fixed = 1;
  KOKKOS_FUNCTION static constexpr SpanCut cut(const Slice& slice, Index) { return {to_index(slice), 1, 1}; }
};

template <std::size_t Fixed>
struct SpanSlice<full_extent_t, Fixed> {
  static constexpr Keeps keeps = Keeps::everything;
  static constexpr std::size_t fixed = Fixed;
  KOKKOS_FUNCTION static constexpr SpanCut cut(full_extent_t, Index extent) { return {0, extent, 1}; }
};

template <class Offset, class Extent, class Stride, std::size_t Fixed>
struct SpanSlice<strided_slice<Offset, Extent, Stride>, Fixed> {
  static constexpr std::size_t length = static_value<Extent>, step = static_value<Stride>;
  static constexpr Keeps keeps = step == 1 ? Keeps::contiguous : Keeps::strided;
  static constexpr std::size_t fixed = length == 0                                          ? 0
                                       : length == dynamic_extent || step == dynamic_extent ? dynamic_extent
                                                                                            : 1 + (length - 1) / step;
  KOKKOS_FUNCTION static constexpr SpanCut cut(const strided_slice<Offset, Extent, Stride>& slice, Index) {
    return {to_index(slice.offset), to_index(slice.extent), to_index(slice.stride)};
  }
};

template <class Slice>
using FirstOfPair = typename Slice::first_type;

/// A pair or a tuple: [begin, end).
template <template <class...> class Pair, class Begin, class End, std::size_t Fixed>
struct SpanSlice<Pair<Begin, End>, Fixed, std::enable_if_t<!is_index_like<Pair<Begin, End>>>> {
  static constexpr std::size_t begin = static_value<Begin>, end = static_value<End>;
  static constexpr Keeps keeps = Keeps::contiguous;
  static constexpr std::size_t fixed = begin == dynamic_extent || end == dynamic_extent ? dynamic_extent : end - begin;
  KOKKOS_FUNCTION static constexpr SpanCut cut(const Pair<Begin, End>& slice, Index) {
    if constexpr (compiles<FirstOfPair, Pair<Begin, End>>) {  // nvcc keeps std::get out of kernels
      return {to_index(slice.first), to_index(slice.second) - to_index(slice.first), 1};
    } else {
      const auto& [first, last] = slice;
      return {to_index(first), to_index(last) - to_index(first), 1};
    }
  }
};

/// The slices of all dimensions, checked against the extents.
template <class Extents, class Dimensions, class... Slices>
struct SpanCuts;

template <class IndexType, std::size_t... Fixed, std::size_t... R, class... Slices>
struct SpanCuts<extents<IndexType, Fixed...>, std::index_sequence<R...>, Slices...> {
  static_assert(sizeof...(Slices) == sizeof...(R), "submdspan takes one slice for each dimension.");
  static constexpr std::size_t kept = (std::size_t(0) + ... + (SpanSlice<Slices, Fixed>::keeps != Keeps::nothing));

  KOKKOS_FUNCTION constexpr explicit SpanCuts([[maybe_unused]] const extents<IndexType, Fixed...>& whole,
                                              const Slices&... slices)
      : cuts{checked(SpanSlice<Slices, Fixed>::cut(slices, static_cast<Index>(whole.extent(R))),
                     static_cast<Index>(whole.extent(R)))...} {}

  KOKKOS_FUNCTION static constexpr Keeps keeps(std::size_t r) {
    constexpr Keeps all[] = {SpanSlice<Slices, Fixed>::keeps..., Keeps::nothing};
    return all[r];
  }

  /// The dimension that becomes the `k`th of the result.
  KOKKOS_FUNCTION static constexpr std::size_t source(std::size_t k) {
    for (std::size_t r = 0, found = 0;; ++r) {
      if (keeps(r) == Keeps::nothing) continue;
      if (found == k) return r;
      ++found;
    }
  }
  template <std::size_t K>
  static constexpr std::size_t source_of = source(K);

  template <std::size_t... K>
  KOKKOS_FUNCTION constexpr auto sub_extents(std::index_sequence<K...>) const {
    using All [[maybe_unused]] = extents<std::size_t, SpanSlice<Slices, Fixed>::fixed...>;
    return extents<IndexType, All::static_extent(source_of<K>)...>(cuts[source_of<K>].count()...);
  }

  /// The strictest layout that the types of the slices guarantee.
  template <class Map, class Layout = typename Map::layout_type>
  KOKKOS_FUNCTION static constexpr auto sub_layout() {
    constexpr bool is_left = Layout::impl_fastest == Fastest::first;
    if constexpr (sizeof...(R) == 0) {
      return Layout();
    } else if constexpr (Layout::impl_fastest == Fastest::any || !stays_ordered(is_left)) {
      return layout_stride();
    } else if constexpr (kept < 2 || (!Layout::impl_is_padded && leaves_no_gap(0, is_left))) {
      return std::conditional_t<is_left, layout_left, layout_right>();
    } else {
      constexpr std::size_t pitch = Map::impl_static_stride(by_speed(1, is_left));
      return std::conditional_t<is_left, Experimental::layout_left_padded<pitch>,
                                Experimental::layout_right_padded<pitch>>();
    }
  }

  template <class Map, std::size_t... K>
  KOKKOS_FUNCTION constexpr auto sub_mapping(const Map& map, std::index_sequence<K...> dimensions) const {
    const auto sizes = sub_extents(dimensions);
    using Result = typename decltype(sub_layout<Map>())::template mapping<Bare<decltype(sizes)>>;
    const Index strides[] = {static_cast<Index>(map.stride(source_of<K>)) * cuts[source_of<K>].used_step()..., 0};
    // An empty slice may start at the very end, where there is no element.
    const bool is_past_end = ((cuts[R].first == static_cast<Index>(map.extents().extent(R))) || ...);
    const auto offset = static_cast<std::size_t>(is_past_end ? map.required_span_size() : map(cuts[R].first...));
    return submdspan_mapping_result<Result>{Result(mdspan_non_standard_tag(), sizes, strides), offset};
  }

  SpanCut cuts[sizeof...(R) + 1];

 private:
  KOKKOS_FUNCTION static constexpr SpanCut checked(SpanCut cut, Index extent) {
    if (cut.first < 0) fail_mdspan("A slice of an mdspan starts below zero.", cut.first, 0);
    if (cut.length < 0) fail_mdspan("A slice of an mdspan ends before it starts.", cut.first + cut.length, cut.first);
    if (cut.length > extent - cut.first)
      fail_mdspan("A slice of an mdspan ends past its extent.", cut.first + cut.length, extent);
    if (cut.length > 0 && cut.step < 1) fail_mdspan("A slice of an mdspan needs a positive stride.", cut.step, 1);
    return cut;
  }

  /// The dimension that becomes the `k`th fastest of the result.
  KOKKOS_FUNCTION static constexpr std::size_t by_speed(std::size_t k, bool is_left) {
    return source(is_left ? k : kept - 1 - k);
  }

  /// Whether the `k`th fastest of the result is whole, and the next follows right after it.
  KOKKOS_FUNCTION static constexpr bool leaves_no_gap(std::size_t k, bool is_left) {
    const std::size_t r = by_speed(k, is_left);
    return keeps(r) == Keeps::everything && by_speed(k + 1, is_left) == (is_left ? r + 1 : r - 1);
  }

  /// Whether the fastest dimension stays so, with gaps only between its rows.
  KOKKOS_FUNCTION static constexpr bool stays_ordered(bool is_left) {
    const bool skips_none = ((keeps(R) != Keeps::strided) && ...);
    const std::size_t fastest = is_left ? 0 : sizeof...(R) - 1;
    const bool keeps_fastest = kept == 0 || by_speed(0, is_left) == fastest;
    bool ordered = skips_none && keeps_fastest;
    for (std::size_t k = 1; k + 1 < max_of(kept, 2); ++k) ordered = ordered && leaves_no_gap(k, is_left);
    return ordered;
  }
};

template <class Extents, class... Slices>
using SpanCutsOf = SpanCuts<Extents, std::make_index_sequence<Extents::rank()>, Slices...>;

/// Found by argument-dependent lookup, as the one for a program's own layout is.
template <class Layout, class Extents, class Dimensions, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan_mapping(const SpanMapping<Layout, Extents, Dimensions>& map,
                                                 Slices... slices) {
  using Cuts = SpanCutsOf<Extents, Slices...>;
  return Cuts(map.extents(), slices...).sub_mapping(map, std::make_index_sequence<Cuts::kept>());
}

}  // namespace Impl

/// The extents that these slices leave.
template <class IndexType, std::size_t... Fixed, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan_extents(const extents<IndexType, Fixed...>& whole, Slices... slices) {
  using Cuts = Impl::SpanCutsOf<extents<IndexType, Fixed...>, Slices...>;
  return Cuts(whole, slices...).sub_extents(std::make_index_sequence<Cuts::kept>());
}

/// A part of `whole`. Each dimension takes an index, a pair [begin, end), a strided_slice or full_extent.
template <class T, class Extents, class Layout, class Accessor, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan(const mdspan<T, Extents, Layout, Accessor>& whole, Slices... slices) {
  const auto part = submdspan_mapping(whole.mapping(), slices...);
  using Map = decltype(part.mapping);
  using Offset = typename Accessor::offset_policy;
  return mdspan<T, typename Map::extents_type, typename Map::layout_type, Offset>(
      whole.accessor().offset(whole.data_handle(), part.offset), part.mapping, Offset(whole.accessor()));
}

}  // namespace Kokkos
