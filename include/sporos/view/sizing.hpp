// Turns the extents, layout or mapping given to a View's constructor into a mapping, and rejects impossible ones.
#pragma once

#include <sporos/view/mdspan/from_view.hpp>

namespace Kokkos::Impl {

/// Only a checked build checks what a kernel wraps or slices, on the host as on a GPU. Kokkos Kernels' merge SpMV
/// wraps a negative extent there, and does not use it.
inline bool in_unchecked_kernel() {
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  return false;
#else
  return this_thread.in_host_kernel;
#endif
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_extents(Label label, Numbers given, Numbers fixed) {
  const Numbers within_rank{given.values, min_of(given.count, fixed.count)};
  for (int r = 0; r < within_rank.count; ++r) {
    if (given.values[r] >= 0 || fixed.values[r] != 0) continue;
    fail({"View ", label, " was given extents ", within_rank,
          ". An extent cannot be negative: check how it was computed."});
  }
  fail({"View ", label, " was given extents ", given, ", but its type has ", fixed,
        ", where 0 stands for a run-time extent. Give one value for each of those."});
}

/// Fails unless the size and span of `shape`, in bytes, fit in an Index. Strides count only if `strided`.
SPOROS_UNOPTIMIZED inline void check_size(Label label, const Shape& shape, bool strided, std::size_t element_size) {
  auto size = static_cast<Index>(element_size);
  Index span = 1;
  bool overflow = false;
  for (int r = 0; r < shape.rank; ++r) {
    if (shape.stride[r] < 0) fail({"View ", label, " was given strides ", shape.strides(), ". None can be negative."});
    Index reach = 0;
    overflow |= __builtin_mul_overflow(size, max_of(shape.extent[r], 1), &size);
    overflow |= strided && __builtin_mul_overflow(shape.extent[r], shape.stride[r], &reach);
    overflow |= __builtin_add_overflow(span, reach, &span);
  }
  if (overflow || __builtin_mul_overflow(span, static_cast<Index>(element_size), &span)) {
    fail({"View ", label, " with extents ", shape.extents(), " and ", element_size,
          "-byte elements overflows a 64-bit size. Check the extents."});
  }
}

/// Fails if rows that start `pitch` apart would overlap, would span too much, or would have gaps that the View's type
/// cannot hold. They run along dimension `fastest`.
SPOROS_NOINLINE inline void check_pitch(Label label, Shape shape, int fastest, std::size_t pitch, bool may_have_gaps,
                                        std::size_t element_size) {
  const Index row = shape.extent[fastest];
  if (pitch == KOKKOS_INVALID_INDEX || static_cast<Index>(pitch) == row) return;
  if (static_cast<Index>(pitch) < row || !may_have_gaps) {
    fail({"View ", label, " has rows of ", row, " elements, but its layout has a stride of ", static_cast<Index>(pitch),
          may_have_gaps ? ". Give it at least the length of a row."
                        : ". Its static extents allow no gaps: use run-time ones."});
  }
  shape.extent[fastest] = static_cast<Index>(pitch);
  check_size(label, shape, false, element_size);
}

template <class Map, class Fixed = typename Map::extents_type, bool IsBuiltIn = Map::is_built_in>
struct Sizing;

template <class Map, std::size_t... Fixed>
struct Sizing<Map, Extents<Fixed...>, true> {
  using Layout = typename Map::layout_type;

  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr Map unchecked(const Sizes&... sizes) {
    if constexpr ((is_index_like<Sizes> && ...)) {
      static_assert(sizeof...(Sizes) <= max_rank, "A View has at most 8 extents.");
      static_assert(!Map::is_layout_stride || Map::rank == 0 || sizeof...(Sizes) == 0,
                    "The size of a LayoutStride View is given by a LayoutStride object.");
      const Index extents[max_rank] = {static_cast<Index>(sizes)...};
      return Map(extents);
    } else {
      return MappingConversion<Map>::from_span(sizes...);
    }
  }
  KOKKOS_FUNCTION static constexpr Map unchecked(const Layout& layout) { return Map::of(layout); }

  template <class... Sizes>
  KOKKOS_FUNCTION static Map to_wrap(const Sizes&... sizes) {
#if !SPOROS_DEVICE_PASS
    if (!on_gpu()) {
      check<true>("(unmanaged)", sizes...);
      check_rows("(unmanaged)", 1, sizes...);
    }
#endif
    return unchecked(sizes...);
  }

  template <class... Sizes>
  static Map to_allocate(Label label, std::size_t element_size, const Sizes&... sizes) {
    check<false>(label, sizes...);
    const Map mapping = unchecked(sizes...);
    Shape shape{Map::rank};
    for (int r = 0; r < Map::rank; ++r) {
      shape.extent[r] = mapping.extent(r);
      if constexpr (Map::is_layout_stride) shape.stride[r] = mapping.stride(r);
    }
    check_size(label, shape, Map::is_layout_stride, element_size);
    check_rows(label, element_size, sizes...);
    return mapping;
  }

 private:
  template <class... Sizes>
  static void check_rows([[maybe_unused]] Label label, [[maybe_unused]] std::size_t element_size,
                         [[maybe_unused]] const Sizes&... sizes) {
    if constexpr (!Map::is_layout_stride && Map::rank > 1 && (std::is_same_v<Sizes, Layout> || ...)) {
      const Map mapping = unchecked(sizes...);
      Shape shape{Map::rank};
      for (int r = 0; r < Map::rank; ++r) shape.extent[r] = mapping.extent(r);
      check_pitch(label, shape, std::is_same_v<Layout, LayoutLeft> ? 0 : Map::rank - 1, sizes.stride..., Map::has_pitch,
                  element_size);
    }
  }

  /// Every run-time extent needs a value, unless the View is empty anyway. After those may come the static
  /// extents again, and then 0, 1 or KOKKOS_INVALID_INDEX: code for any rank passes `extent(0)` to `extent(7)`.
  template <bool Wraps, std::size_t... R, class... Given>
  static void check_each([[maybe_unused]] Label label, std::index_sequence<R...>, Given... given) {
    constexpr int count = sizeof...(Given);
    const bool enough = count >= Map::rank_dynamic || count == 0 || ((given == 0) || ...);
    if (enough && (fits(given, Extents<Fixed...>::static_extent(R)) && ...)) return;
    if (Wraps && in_unchecked_kernel()) return;
    const Index values[] = {given..., 0};
    [[maybe_unused]] const Index fixed[] = {Index(Fixed)..., 0};
    fail_extents(label, {values, count}, {fixed, Map::rank});
  }

  static constexpr bool fits(Index given, Index fixed) {
    return fixed == 0 ? given >= 0 : given == fixed || given == 0 || given == static_cast<Index>(KOKKOS_INVALID_INDEX);
  }

  template <bool Wraps, class... N>
  static void check([[maybe_unused]] Label label, const N&... extents) {
    if constexpr ((is_index_like<N> && ...)) {
      check_each<Wraps>(label, std::index_sequence_for<N...>(), static_cast<Index>(extents)...);
    }
  }
  template <bool Wraps>
  static void check(Label label, const Layout& layout) {
    const auto& n = layout.dimension;
    check<Wraps>(label, n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
  }
};

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_span(Label label, const Shape& shape, Index span) {
  fail({"The layout of View ", label, " with extents ", shape.extents(), " asks for a span of ", span,
        " elements. Check its mapping's required_span_size()."});
}

/// For a program's own layout. Extents are checked as they are for a built-in one.
template <class Map, class Fixed>
struct Sizing<Map, Fixed, false> {
  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr Map unchecked(const Sizes&... sizes) {
    if constexpr ((is_index_like<Sizes> && ...)) {
      return with_extents_of(Sizing<Dense>::unchecked(sizes...));
    } else {
      return MappingConversion<Map>::from_span(sizes...);
    }
  }

  template <class... Sizes>
  KOKKOS_FUNCTION static Map to_wrap(const Sizes&... sizes) {
    if constexpr ((is_index_like<Sizes> && ...)) Sizing<Dense>::to_wrap(sizes...);
    return unchecked(sizes...);
  }

  template <class... Sizes>
  static Map to_allocate(Label label, std::size_t element_size, const Sizes&... sizes) {
    if constexpr ((is_index_like<Sizes> && ...)) Sizing<Dense>::to_allocate(label, element_size, sizes...);
    const Map mapping = unchecked(sizes...);
    const Index least = Map::is_unique ? mapping.size() : 0;
    const Index most = INT64_MAX / static_cast<Index>(element_size);
    if (mapping.span() < least || mapping.span() > most) {
      fail_span(label, mapping.shape_without_strides(), mapping.span());
    }
    return mapping;
  }

 private:
  using Dense = Mapping<LayoutRight, Fixed>;

  KOKKOS_FUNCTION static constexpr Map with_extents_of(const Dense& dense) {
    static_assert(std::is_constructible_v<typename Map::span_mapping, typename Map::span_extents>,
                  "This layout's mapping has no constructor from extents alone, so give the View a mapping.");
    return Map(typename Map::span_mapping(MappingConversion<Dense>::extents_of(dense)));
  }
};

}  // namespace Kokkos::Impl
