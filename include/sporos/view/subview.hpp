// Slices of Views.
#pragma once

#include <sporos/base/pair.hpp>
#include <sporos/view/view.hpp>

namespace Kokkos {

struct ALL_t {
  KOKKOS_FUNCTION constexpr ALL_t operator()() const { return {}; }
  KOKKOS_FUNCTION constexpr bool operator==(ALL_t) const { return true; }
};

/// As a subview argument, the whole of a dimension. `ALL()` works too.
inline constexpr ALL_t ALL;

namespace Impl {

enum class SliceKind { index, range, all };

template <class Slice>
inline constexpr SliceKind slice_kind =
    std::is_same_v<Slice, ALL_t> ? SliceKind::all : (is_index_like<Slice> ? SliceKind::index : SliceKind::range);

/// The part [begin, end) of one dimension.
struct Cut {
  Index begin;
  Index end;
};

template <class Slice>
KOKKOS_FORCEINLINE_FUNCTION Cut cut([[maybe_unused]] const Slice& slice, [[maybe_unused]] Index extent) {
  if constexpr (slice_kind<Slice> == SliceKind::all) {
    return {0, extent};
  } else if constexpr (slice_kind<Slice> == SliceKind::index) {
    return {static_cast<Index>(slice), static_cast<Index>(slice) + 1};
  } else {
    return {static_cast<Index>(slice.first), static_cast<Index>(slice.second)};
  }
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_slice(Label label, int dimension, SliceKind kind, Cut part,
                                                       Index extent) {
  const std::string asked = kind == SliceKind::index ? message({"index ", part.begin})
                                                     : message({"the range [", part.begin, ", ", part.end, ")"});
  fail({"A subview of ", label, " asks for ", asked, " of dimension ", dimension, ", whose extent is ", extent,
        ". Keep it within [0, ", extent, ")."});
}

/// What follows from the types of the slices alone.
template <class Layout, class Fixed, SliceKind... Kind>
struct SlicePattern {
  static constexpr int parent_rank = sizeof...(Kind);
  static constexpr int rank = (0 + ... + int(Kind != SliceKind::index));

  KOKKOS_FUNCTION static constexpr SliceKind kind(int r) {
    constexpr SliceKind kinds[] = {Kind..., SliceKind::index};
    return kinds[r];
  }

  /// The parent's dimension that becomes dimension `k`.
  KOKKOS_FUNCTION static constexpr int source(int k) {
    for (int r = 0, kept = 0;; ++r) {
      if (kind(r) == SliceKind::index) continue;
      if (kept == k) return r;
      ++kept;
    }
  }

  static constexpr SliceKind kind_by_speed(int k) {
    return kind(std::is_same_v<Layout, LayoutLeft> ? k : parent_rank - 1 - k);
  }

  /// Whether the slices take whole fast dimensions, then a part of one, then single indices.
  static constexpr bool is_contiguous() {
    for (int k = 0; k + 1 < rank; ++k) {
      if (kind_by_speed(k) != SliceKind::all) return false;
    }
    return rank == 0 || kind_by_speed(rank - 1) != SliceKind::index;
  }

  /// LayoutLeft and LayoutRight survive in a contiguous block, and in a matrix whose rows are contiguous.
  static constexpr bool keeps_layout() {
    return is_contiguous() || (rank == 2 && kind_by_speed(0) != SliceKind::index);
  }

  /// A data type ends with its static extents, so one survives only if all after it do. A matrix with gaps keeps a
  /// run-time extent, because only then does its type have room for a pitch.
  static constexpr std::size_t static_extent(int k) {
    for (int later = k; later < rank; ++later) {
      if (kind(source(later)) != SliceKind::all) return 0;
    }
    const bool needs_pitch = keeps_layout() && !is_contiguous();
    return k == 0 && needs_pitch ? 0 : Fixed::static_extent(source(k));
  }
};

template <class Accessor>
using OffsetPolicyOf = typename Accessor::offset_policy;

template <class Parent, class... Slices>
struct Slicing {
  using Traits = typename Parent::traits;
  static_assert(sizeof...(Slices) == Traits::rank, "subview takes one argument for each dimension of the View.");

  static_assert(Parent::impl_mapping_type::has_strides,
                "subview needs a layout with strides. Use submdspan on to_mdspan(), or deep_copy to another layout.");

  /// A slice of a program's own layout is a LayoutStride View.
  static constexpr bool is_built_in = is_built_in_layout<typename Traits::array_layout>;
  using ParentLayout = std::conditional_t<is_built_in, typename Traits::array_layout, LayoutStride>;
  using Accessor = DetectedOr<void, OffsetPolicyOf, typename Traits::impl_custom_accessor>;
  static_assert(has_custom_accessor<Traits> != std::is_void_v<Accessor>,
                "subview needs the accessor's offset_policy and offset(), as submdspan does.");
  using Pattern = SlicePattern<ParentLayout, typename Traits::dimension, slice_kind<Slices>...>;
  using Kept = std::make_index_sequence<Pattern::rank>;

  template <std::size_t... K>
  static Extents<Pattern::static_extent(K)...> extents_of(std::index_sequence<K...>);

  using type =
      ViewWith<Accessor, DataTypeOf<typename Traits::value_type, decltype(extents_of(Kept()))>,
               std::conditional_t<Pattern::keeps_layout(), ParentLayout, LayoutStride>, typename Traits::device_type,
               MemoryTraits<Traits::memory_traits::impl_value & ~unsigned(Aligned)>>;

  KOKKOS_FORCEINLINE_FUNCTION static type apply(const Parent& parent, const Slices&... slices) {
    const std::index_sequence_for<Slices...> dimensions{};
    if constexpr (is_built_in) {
      return apply(parent, parent.impl_mapping(), 0, dimensions, Kept(), slices...);
    } else {
      const auto& custom = parent.impl_mapping();
      return apply(parent, custom.from_origin(), custom.origin(), dimensions, Kept(), slices...);
    }
  }

 private:
  /// The offsets of `whole` count from `origin`.
  template <class Map, std::size_t... R, std::size_t... K>
  KOKKOS_FORCEINLINE_FUNCTION static type apply(const Parent& parent, const Map& whole, Index origin,
                                                std::index_sequence<R...>, std::index_sequence<K...>,
                                                const Slices&... slices) {
    [[maybe_unused]] const Cut cuts[] = {cut(slices, whole.template extent<R>())..., Cut{}};
    (check<R>(parent, cuts[R]), ...);
    const Index extents[] = {(cuts[source<K>].end - cuts[source<K>].begin)..., 0};
    const Index strides[] = {whole.template stride<source<K>>()..., 0};
    typename type::impl_mapping_type part(extents, strides);
    part.keep_slowest_stride(strides);
    const Index start = origin + whole.offset(cuts[R].begin...);
    if constexpr (has_custom_accessor<Traits>) {
      type result(parent.impl_handle(), parent.accessor().offset(parent.data(), start), part);
      result.impl_set_accessor(Accessor(parent.accessor()));
      return result;
    } else {
      return type(parent.impl_handle(), parent.data() + start, part);
    }
  }

  template <std::size_t K>
  static constexpr int source = Pattern::source(K);

  /// Inside a kernel a slice is checked only if indices are.
  template <std::size_t R>
  KOKKOS_FORCEINLINE_FUNCTION static void check([[maybe_unused]] const Parent& parent, [[maybe_unused]] Cut part) {
    SPOROS_IF_BOUNDS_CHECKED(check_slice(parent.impl_handle(), R, part, 0, parent.impl_mapping().template extent<R>());)
#if !SPOROS_DEVICE_PASS
    if (is_scratch<typename Traits::memory_space> || parent.impl_handle().borrows() || on_gpu()) return;
    const Index extent = parent.impl_mapping().template extent<R>();
    const bool is_inside = 0 <= part.begin && part.begin <= part.end && part.end <= extent;
    if (!is_inside && !in_unchecked_kernel()) fail_slice(parent.impl_label(), R, Pattern::kind(R), part, extent);
#endif
  }
};

}  // namespace Impl

/// The type that `subview` returns.
template <class Parent, class... Slices>
using Subview = typename Impl::Slicing<std::remove_cv_t<Parent>, std::remove_cv_t<Slices>...>::type;

/// A View of part of `parent`. Each dimension gets an index (and is dropped), a pair [first, second), or ALL.
template <class DataType, class... Properties, class... Slices>
KOKKOS_INLINE_FUNCTION auto subview(const View<DataType, Properties...>& parent, Slices... slices) {
  return Impl::Slicing<View<DataType, Properties...>, Slices...>::apply(parent, slices...);
}

}  // namespace Kokkos
