// Turns indices into an offset, for every layout and rank.
#pragma once

#include <sporos/view/data_type.hpp>
#include <sporos/view/shape.hpp>

namespace Kokkos::Impl {

template <class Layout, class Fixed, class Dimensions = std::make_index_sequence<Fixed::rank>>
class Mapping;

/// Stores the run-time extents, then the strides that do not follow from them. LayoutLeft and LayoutRight are free
/// in one of those, the pitch: a slice keeps its layout though its rows no longer touch. Their larger strides follow
/// from it, but are stored all the same, so that a kernel neither multiplies them out nor holds them in registers.
template <class Layout, std::size_t... Fixed, std::size_t... R>
class Mapping<Layout, Extents<Fixed...>, std::index_sequence<R...>> {
 public:
  using layout_type = Layout;
  using extents_type = Extents<Fixed...>;

  static constexpr int rank = sizeof...(R);
  static constexpr int rank_dynamic = Extents<Fixed...>::rank_dynamic;
  static constexpr bool is_strided = std::is_same_v<Layout, LayoutStride>;
  /// Rows of a static length beyond rank 2 always touch, since a slice of them may have no run-time extent at all.
  static constexpr bool has_pitch = !is_strided && rank > 1 && rank_dynamic > 0 &&
                                    (rank == 2 || rank_dynamic == rank || std::is_same_v<Layout, LayoutLeft>);

  static_assert(is_strided || std::is_same_v<Layout, LayoutLeft> || std::is_same_v<Layout, LayoutRight>,
                "A View's layout must be LayoutLeft, LayoutRight or LayoutStride.");

  KOKKOS_FUNCTION constexpr Mapping() noexcept {}  // if defaulted, nvcc can take it for a host function

  /// Keeps those of `extents` and `strides` that this type can hold. With no `strides`, rows touch.
  KOKKOS_FUNCTION explicit constexpr Mapping([[maybe_unused]] const Index* extents,
                                             [[maybe_unused]] const Index* strides = nullptr) {
    ((Fixed == 0 ? void(m_values[R * (Fixed == 0)] = extents[R]) : void()), ...);
    if constexpr (is_strided) {
      ((m_values[rank_dynamic + R] = strides != nullptr ? strides[R] : 0), ...);
    } else if constexpr (has_pitch) {
      const Index all_extents[] = {extent<R>()...};
      m_values[rank_dynamic] = strides != nullptr ? strides[by_speed(1)] : all_extents[by_speed(0)];
      for (int k = 1; k + 1 < rank; ++k) {
        m_values[rank_dynamic + k] = m_values[rank_dynamic + k - 1] * all_extents[by_speed(k)];
      }
    }
  }

  KOKKOS_FUNCTION static constexpr Mapping of(const Layout& layout) {
    const Index extents[] = {static_cast<Index>(layout.dimension[R])..., 0};
    if constexpr (is_strided) {
      const Index strides[] = {static_cast<Index>(layout.stride[R])..., 0};
      return Mapping(extents, strides);
    } else {
      const Index strides[] = {(void(R), static_cast<Index>(layout.stride))..., 0};
      return Mapping(extents, layout.stride == KOKKOS_INVALID_INDEX ? nullptr : strides);
    }
  }

  /// As much of another mapping of this rank as this type can hold.
  template <class Other>
  KOKKOS_FUNCTION static constexpr Mapping like([[maybe_unused]] const Other& other) {
    const Index extents[] = {other.template extent<R>()..., 0};
    const Index strides[] = {other.template stride<R>()..., 0};
    return Mapping(extents, strides);
  }

  /// The same extents with rows that touch. LayoutStride keeps its strides.
  KOKKOS_FUNCTION constexpr Mapping without_pitch() const {
    const Index extents[] = {extent<R>()..., 0};
    return is_strided ? *this : Mapping(extents);
  }

  /// Whether `other` has the same extents and reaches the same elements.
  template <class Other>
  KOKKOS_FUNCTION constexpr bool matches(const Other& other) const {
    return ((extent<R>() == other.template extent<R>()) && ...) &&
           (size() == 0 || ((extent<R>() == 1 || stride<R>() == other.template stride<R>()) && ...));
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
    if constexpr (is_strided) {
      return m_values[rank_dynamic + D];
    } else if constexpr (has_pitch && by_speed(D) > 0) {
      return m_values[rank_dynamic + by_speed(D) - 1];
    } else {
      return (Index(1) * ... * (by_speed(R) < by_speed(D) ? extent<R>() : 1));
    }
  }

  // A choice among values, not an array look-up, so that a kernel keeps the mapping in registers.
  KOKKOS_FUNCTION constexpr Index extent([[maybe_unused]] std::size_t d) const {
    return (Index(1) + ... + (d == R ? extent<R>() - 1 : 0));
  }
  KOKKOS_FUNCTION constexpr Index stride([[maybe_unused]] std::size_t d) const {
    return (Index(0) + ... + (d == R ? stride<R>() : 0));
  }

  KOKKOS_FUNCTION constexpr Index size() const { return (Index(1) * ... * extent<R>()); }
  KOKKOS_FUNCTION constexpr Index span() const { return size() == 0 ? 0 : 1 + offset((extent<R>() - 1)...); }

  KOKKOS_FUNCTION constexpr Layout layout() const {
    Layout result;
    ((result.dimension[R] = extent<R>()), ...);
    if constexpr (is_strided) {
      ((result.stride[R] = stride<R>()), ...);
    } else if constexpr (has_pitch) {
      if (stride<by_speed(1)>() > extent<by_speed(0)>()) result.stride = stride<by_speed(1)>();
    }
    return result;
  }

  Shape shape() const { return {rank, {extent<R>()...}, {stride<R>()...}}; }

 private:
  /// The dimension that is `k`th fastest. It is its own inverse.
  KOKKOS_FUNCTION static constexpr std::size_t by_speed(std::size_t k) {
    return std::is_same_v<Layout, LayoutRight> ? rank - 1 - k : k;
  }

  Index m_values[max_of(rank_dynamic + (is_strided ? rank : has_pitch * (rank - 1)), 1)] = {};
};

}  // namespace Kokkos::Impl
