// Turns indices into an offset, for the three built-in layouts and every rank.
#pragma once

#include <sporos/view/data_type.hpp>
#include <sporos/view/shape.hpp>

namespace Kokkos::Impl {

template <class Layout, class Fixed, class Dimensions = std::make_index_sequence<Fixed::rank>>
class Mapping;

/// Stores the run-time extents, and then the strides that do not follow from them.
///
/// LayoutLeft and LayoutRight have one free stride, the pitch: the distance between the starts of two rows. It lets a
/// slice keep its layout though its rows no longer touch. The larger strides follow from the pitch, but are stored all
/// the same, so that a kernel neither multiplies them out nor holds them in registers.
template <class Layout, std::size_t... Fixed, std::size_t... R>
class Mapping<Layout, Extents<Fixed...>, std::index_sequence<R...>> {
 public:
  using layout_type = Layout;
  using extents_type = Extents<Fixed...>;

  static constexpr int rank = sizeof...(R);
  static constexpr int rank_dynamic = Extents<Fixed...>::rank_dynamic;
  static constexpr bool is_built_in = true;
  static constexpr bool has_strides = true;
  static constexpr bool is_layout_stride = std::is_same_v<Layout, LayoutStride>;

 private:
  /// Beyond rank 2, a LayoutRight View with static extents has no pitch. A slice of it can have static extents alone,
  /// and the type of that slice would have no room for one.
  static constexpr bool rows_always_touch = std::is_same_v<Layout, LayoutRight> && rank > 2 && rank_dynamic < rank;

 public:
  static constexpr bool has_pitch = !is_layout_stride && rank > 1 && rank_dynamic > 0 && !rows_always_touch;

  KOKKOS_FUNCTION constexpr Mapping() noexcept {}  // if defaulted, nvcc can take it for a host function

  /// Keeps those of `extents` and `strides` that this type can hold. With no `strides`, rows touch.
  KOKKOS_FUNCTION explicit constexpr Mapping([[maybe_unused]] const Index* extents,
                                             [[maybe_unused]] const Index* strides = nullptr) {
    // A data type lists its run-time extents first.
    for (int r = 0; r < rank_dynamic; ++r) m_values[r] = extents[r];
    if constexpr (is_layout_stride) {
      ((m_values[rank_dynamic + R] = strides != nullptr ? strides[R] : 0), ...);
    } else if constexpr (has_pitch) {
      const Index all_extents[] = {extent<R>()...};
      const Index pitch = strides != nullptr ? strides[by_speed(1)] : all_extents[by_speed(0)];
      m_values[rank_dynamic] = pitch;
      for (int k = 1; k + 1 < rank; ++k) {
        m_values[rank_dynamic + k] = m_values[rank_dynamic + k - 1] * all_extents[by_speed(k)];
      }
    }
  }

  // Here and below, an array ends with a spare 0 because at rank 0 it would otherwise be empty.
  KOKKOS_FUNCTION static constexpr Mapping of(const Layout& layout) {
    const Index extents[] = {static_cast<Index>(layout.dimension[R])..., 0};
    if constexpr (is_layout_stride) {
      const Index strides[] = {static_cast<Index>(layout.stride[R])..., 0};
      return Mapping(extents, strides);
    } else if constexpr (has_pitch) {
      Index strides[rank] = {};
      strides[by_speed(1)] = static_cast<Index>(layout.stride);
      return Mapping(extents, layout.stride == KOKKOS_INVALID_INDEX ? nullptr : strides);
    } else {
      return Mapping(extents);
    }
  }

  /// As much of another strided mapping of this rank as this type can hold.
  template <class Other>
  KOKKOS_FUNCTION static constexpr Mapping like([[maybe_unused]] const Other& other) {
    const Index extents[] = {other.template extent<R>()..., 0};
    const Index strides[] = {other.template stride<R>()..., 0};
    Mapping result(extents, strides);
    if constexpr (std::is_same_v<typename Other::layout_type, Layout>) result.keep_slowest_stride(strides);
    return result;
  }

  /// Beyond rank 2, impl_map() lets a library set the first stride of LayoutRight apart from the pitch.
  static constexpr bool has_free_slowest_stride = has_pitch && std::is_same_v<Layout, LayoutRight> && rank > 2;

  KOKKOS_FUNCTION constexpr void set_slowest_stride([[maybe_unused]] Index value) {
    if constexpr (has_pitch) m_values[rank_dynamic + rank - 2] = value;
  }

  /// For a mapping that was made from the `strides` of another with this layout.
  KOKKOS_FORCEINLINE_FUNCTION constexpr void keep_slowest_stride([[maybe_unused]] const Index* strides) {
    if constexpr (has_free_slowest_stride) set_slowest_stride(strides[0]);
  }

  /// The same extents with rows that touch. LayoutStride keeps its strides.
  KOKKOS_FUNCTION constexpr Mapping without_pitch() const {
    const Index extents[] = {extent<R>()..., 0};
    return is_layout_stride ? *this : Mapping(extents);
  }

  /// Whether the strided mapping `other` has the same extents, and gives every index the same offset.
  template <class Other>
  KOKKOS_FUNCTION constexpr bool matches(const Other& other) const {
    const bool same_extents = ((extent<R>() == other.template extent<R>()) && ...);
    if (!same_extents) return false;
    if (size() == 0) return true;
    // The stride of a dimension with one index is never used.
    return ((extent<R>() == 1 || stride<R>() == other.template stride<R>()) && ...);
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index offset(Indices... indices) const {
    return (Index(0) + ... + (indices * stride<R>()));
  }

  template <std::size_t D>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index extent() const {
    constexpr Index fixed = Extents<Fixed...>::static_extent(D);
    if constexpr (fixed == 0) {
      return m_values[D];
    } else {
      return fixed;
    }
  }

  template <std::size_t D>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index stride() const {
    if constexpr (is_layout_stride) {
      return m_values[rank_dynamic + D];
    } else if constexpr (has_pitch && by_speed(D) > 0) {
      return m_values[rank_dynamic + by_speed(D) - 1];
    } else {
      // The product of the extents of all faster dimensions.
      return (Index(1) * ... * (by_speed(R) < by_speed(D) ? extent<R>() : 1));
    }
  }

  // These sums have one term that is not 0. An array look-up would force a kernel's mapping out of its registers.
  KOKKOS_FUNCTION constexpr Index extent([[maybe_unused]] std::size_t d) const {
    return (Index(1) + ... + (d == R ? extent<R>() - 1 : 0));
  }
  KOKKOS_FUNCTION constexpr Index stride([[maybe_unused]] std::size_t d) const {
    return (Index(0) + ... + (d == R ? stride<R>() : 0));
  }

  KOKKOS_FUNCTION constexpr Index size() const { return (Index(1) * ... * extent<R>()); }
  /// One more than the offset of the last element.
  KOKKOS_FUNCTION constexpr Index span() const { return size() == 0 ? 0 : 1 + offset((extent<R>() - 1)...); }
  KOKKOS_FUNCTION constexpr bool is_contiguous() const { return span() == size(); }

  KOKKOS_FUNCTION constexpr Layout layout() const {
    Layout result;
    ((result.dimension[R] = extent<R>()), ...);
    if constexpr (is_layout_stride) {
      ((result.stride[R] = stride<R>()), ...);
    } else if constexpr (has_pitch) {
      const Index pitch = stride<by_speed(1)>();
      if (pitch > extent<by_speed(0)>()) result.stride = pitch;
    }
    return result;
  }

  Shape shape() const { return {rank, {extent<R>()...}, {stride<R>()...}}; }
  Shape shape_without_strides() const { return {rank, {extent<R>()...}}; }

 private:
  /// The dimension that is `k`th fastest. It is its own inverse: it also tells how fast dimension `k` is.
  KOKKOS_FUNCTION static constexpr std::size_t by_speed(std::size_t k) {
    return std::is_same_v<Layout, LayoutRight> ? rank - 1 - k : k;
  }

  static constexpr int stored_strides = is_layout_stride ? rank : (has_pitch ? rank - 1 : 0);

  Index m_values[max_of(rank_dynamic + stored_strides, 1)] = {};
};

}  // namespace Kokkos::Impl
