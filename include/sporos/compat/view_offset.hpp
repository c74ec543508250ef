// A layout that is described by specialising Impl::ViewOffset, as Cabana's slices are.
#pragma once

#include <sporos/space/concepts.hpp>
#include <sporos/view/custom_mapping.hpp>

namespace Kokkos::Impl {

/// Holds the member `N0`, `N1` and so on. A static extent takes no room, and `Fixed` is 0 for any other.
template <int R, std::size_t Fixed>
struct NamedExtent;

#define SPOROS_NAMED_EXTENT(R)                                                         \
  template <std::size_t Fixed>                                                         \
  struct NamedExtent<R, Fixed> {                                                       \
    KOKKOS_FUNCTION explicit constexpr NamedExtent(std::size_t /*given*/) {}           \
    static constexpr std::size_t N##R = Fixed;                                         \
  };                                                                                   \
  template <>                                                                          \
  struct NamedExtent<R, 0> {                                                           \
    KOKKOS_FUNCTION explicit constexpr NamedExtent(std::size_t given) : N##R(given) {} \
    std::size_t N##R;                                                                  \
  }
SPOROS_NAMED_EXTENT(0);
SPOROS_NAMED_EXTENT(1);
SPOROS_NAMED_EXTENT(2);
SPOROS_NAMED_EXTENT(3);
SPOROS_NAMED_EXTENT(4);
SPOROS_NAMED_EXTENT(5);
SPOROS_NAMED_EXTENT(6);
SPOROS_NAMED_EXTENT(7);
#undef SPOROS_NAMED_EXTENT

template <class Fixed, class Dimensions = std::make_index_sequence<max_rank>>
struct NamedExtents;
template <class Fixed, std::size_t... R>
struct NamedExtents<Fixed, std::index_sequence<R...>> : NamedExtent<R, Fixed::static_extent(R)>... {
  KOKKOS_FUNCTION constexpr NamedExtents() : NamedExtent<R, Fixed::static_extent(R)>(0)... {}
  /// Takes all eight extents, and keeps the run-time ones.
  KOKKOS_FUNCTION constexpr NamedExtents(decltype(R)... given) : NamedExtent<R, Fixed::static_extent(R)>(given)... {}
};

/// The extents that a ViewOffset stores, as `N0` to `N7`. Those beyond the rank are 1.
template <std::size_t... Fixed>
struct ViewDimension : NamedExtents<Extents<Fixed...>>, Extents<Fixed...> {
  using NamedExtents<Extents<Fixed...>>::NamedExtents;

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    const std::size_t all[] = {this->N0, this->N1, this->N2, this->N3, this->N4, this->N5, this->N6, this->N7, 1};
    return all[min_of(r, max_rank)];
  }
};

/// A library specialises it for its layout.
template <class Dimension, class Layout, class Enable = void>
struct ViewOffset {
  using is_mapping_plugin = std::false_type;
};

/// Named by the constructor that a ViewOffset has for subviews. That is never called: a subview is a LayoutStride View.
template <unsigned ParentRank, unsigned Rank>
struct SubviewExtents;

template <class Offset>
using SaysRegular = std::bool_constant<Offset::is_regular::value>;
template <class Layout>
using SaysExtentConstructible = std::bool_constant<bool(Layout::is_extent_constructible)>;

template <class Layout, class SpanExtents, class Dimensions = std::make_index_sequence<SpanExtents::rank()>>
class OffsetMapping;

/// The mdspan mapping that a ViewOffset amounts to.
template <class Layout, std::size_t... Fixed, std::size_t... R>
class OffsetMapping<Layout, Kokkos::extents<std::size_t, Fixed...>, std::index_sequence<R...>> {
  using Offset = ViewOffset<ViewDimension<(Fixed == dynamic_extent ? 0 : Fixed)...>, Layout, void>;
  static_assert(Offset::is_mapping_plugin::value,
                "A layout needs a member template mapping<Extents>, as in mdspan, or an Impl::ViewOffset of its own.");

 public:
  using extents_type = Kokkos::extents<std::size_t, Fixed...>;
  using index_type = std::size_t;
  using size_type = std::size_t;
  using rank_type = std::size_t;
  using layout_type = Layout;

  KOKKOS_FUNCTION constexpr OffsetMapping() : m_offset() {}
  KOKKOS_FUNCTION explicit constexpr OffsetMapping(const Layout& layout) : m_offset(NoPadding(), layout) {}
  template <class L = Layout, std::enable_if_t<DetectedOr<std::false_type, SaysExtentConstructible, L>::value, int> = 0>
  KOKKOS_FUNCTION explicit constexpr OffsetMapping([[maybe_unused]] const extents_type& sizes)
      : OffsetMapping(Layout(sizes.extent(R)...)) {}
  /// From the mapping of other static extents.
  template <class Other, class SameDimensions>
  KOKKOS_FUNCTION explicit constexpr OffsetMapping(const OffsetMapping<Layout, Other, SameDimensions>& other)
      : OffsetMapping(other.impl_layout()) {
    (check_extent(other.extents().extent(R), extent<R>()), ...);
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t operator()([[maybe_unused]] Indices... indices) const {
    if constexpr (sizeof...(R) == 0) {
      return 0;
    } else {
      return m_offset(indices...);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr extents_type extents() const { return extents_type{extent<R>()...}; }
  KOKKOS_FUNCTION constexpr std::size_t required_span_size() const { return m_offset.span(); }
  KOKKOS_FUNCTION constexpr std::size_t stride([[maybe_unused]] std::size_t r) const {
    return (std::size_t(0) + ... + (r == R ? stride_of<R>() : 0));
  }
  KOKKOS_FUNCTION constexpr Layout impl_layout() const { return m_offset.layout(); }

  KOKKOS_FUNCTION static constexpr bool is_always_unique() { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() { return false; }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() {
    return DetectedOr<std::false_type, SaysRegular, Offset>::value;
  }
  KOKKOS_FUNCTION constexpr bool is_unique() const { return true; }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const { return m_offset.span_is_contiguous(); }
  KOKKOS_FUNCTION constexpr bool is_strided() const { return is_always_strided(); }

  /// Strides settle it. Without them, a View compares the offset of each index.
  template <class O = Offset, std::enable_if_t<SaysRegular<O>::value, int> = 0>
  KOKKOS_FUNCTION constexpr bool operator==([[maybe_unused]] const OffsetMapping& other) const {
    return ((extent<R>() == other.extent<R>() && stride_of<R>() == other.stride_of<R>()) && ...);
  }

 private:
  using NoPadding = std::integral_constant<unsigned, 0>;

  KOKKOS_FUNCTION static constexpr void check_extent(Index given, Index kept) {
    if (given != kept) fail_mdspan("A View was assigned to one whose static extent it does not fit.", given, kept);
  }

  template <std::size_t D>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent() const {
    if constexpr (D == 0) return m_offset.dimension_0();
    if constexpr (D == 1) return m_offset.dimension_1();
    if constexpr (D == 2) return m_offset.dimension_2();
    if constexpr (D == 3) return m_offset.dimension_3();
    if constexpr (D == 4) return m_offset.dimension_4();
    if constexpr (D == 5) return m_offset.dimension_5();
    if constexpr (D == 6) return m_offset.dimension_6();
    if constexpr (D == 7) return m_offset.dimension_7();
  }

  template <std::size_t D>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t stride_of() const {
    if constexpr (D == 0) return m_offset.stride_0();
    if constexpr (D == 1) return m_offset.stride_1();
    if constexpr (D == 2) return m_offset.stride_2();
    if constexpr (D == 3) return m_offset.stride_3();
    if constexpr (D == 4) return m_offset.stride_4();
    if constexpr (D == 5) return m_offset.stride_5();
    if constexpr (D == 6) return m_offset.stride_6();
    if constexpr (D == 7) return m_offset.stride_7();
  }

  Offset m_offset;
};

/// A layout that names itself `array_layout`, and is no mdspan layout policy, is described by its ViewOffset.
template <class Layout, class SpanExtents>
struct MappingOfLayout<Layout, SpanExtents,
                       std::enable_if_t<std::is_class_v<ArrayLayoutOf<Layout>> && !compiles<MappingTemplateOf, Layout>>>
    : TypeIs<OffsetMapping<Layout, SpanExtents>> {};

}  // namespace Kokkos::Impl
