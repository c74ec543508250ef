// Gives a View a program's own layout, by putting the members of Impl::Mapping on that layout's mdspan mapping.
#pragma once

#include <sporos/view/mapping.hpp>
#include <sporos/view/mdspan/extents.hpp>

namespace Kokkos::Impl {

template <class Fixed>
struct NaturalExtents;
/// A View's extents, as an mdspan spells them.
template <std::size_t... Fixed>
struct NaturalExtents<Extents<Fixed...>> : TypeIs<extents<std::size_t, (Fixed == 0 ? dynamic_extent : Fixed)...>> {};

/// The mdspan mapping of a layout that is not built in. Specialise it for layouts that are described some other way.
template <class Layout, class SpanExtents, class = void>
struct MappingOfLayout : TypeIs<typename Layout::template mapping<SpanExtents>> {};

template <class Map>
using SaysStrided = std::bool_constant<Map::is_always_strided()>;
template <class Map>
using SaysUnique = std::bool_constant<Map::is_always_unique()>;
template <class Map>
using RequiredSpanOf = decltype(std::declval<const Map&>().required_span_size());

/// A mapping whose layout holds extents, as the built-in ones do, gives that layout by this member.
template <class Map>
using LayoutObjectOf = decltype(std::declval<const Map&>().impl_layout());

/// The indices of element `number` of an array with these extents, counted in the order of Fortran or of C.
template <int Rank, bool FirstIsFastest>
struct Unravelled {
  KOKKOS_FORCEINLINE_FUNCTION constexpr Unravelled(Index number, [[maybe_unused]] const Index* extents) {
    for (int k = 0; k + 1 < Rank; ++k) {
      const int r = FirstIsFastest ? k : Rank - 1 - k;
      indices[r] = number % extents[r];
      number /= extents[r];
    }
    if constexpr (Rank > 0) indices[FirstIsFastest ? Rank - 1 : 0] = number;
  }

  Index indices[Rank + 1] = {};
};

template <class Layout, class Fixed, class Dimensions = std::make_index_sequence<Fixed::rank>>
class CustomMapping;

template <class Layout, class Fixed, std::size_t... R>
class CustomMapping<Layout, Fixed, std::index_sequence<R...>> {
 public:
  using layout_type = Layout;
  using extents_type = Fixed;
  using span_extents = typename NaturalExtents<Fixed>::type;
  using span_mapping = typename MappingOfLayout<Layout, span_extents>::type;

  static_assert(compiles<RequiredSpanOf, span_mapping>,
                "A layout's mapping needs extents(), required_span_size() and operator()(indices...), as in mdspan.");

  static constexpr int rank = sizeof...(R);
  static constexpr int rank_dynamic = Fixed::rank_dynamic;
  static constexpr bool is_built_in = false;
  static constexpr bool is_layout_stride = false;
  static constexpr bool has_strides = DetectedOr<std::false_type, SaysStrided, span_mapping>::value;
  static constexpr bool is_unique = DetectedOr<std::true_type, SaysUnique, span_mapping>::value;

  KOKKOS_FUNCTION constexpr CustomMapping() : m_mapping(empty_mapping()) {}
  KOKKOS_FUNCTION explicit constexpr CustomMapping(const span_mapping& mapping) : m_mapping(mapping) {}

  CustomMapping(const Index* /*extents*/, const Index* /*strides*/) {
    static_assert(never<Layout>,
                  "Only a View with a built-in layout can be made from strides. Make one, and deep_copy it.");
  }

  /// Converts the mapping of the same layout with other static extents.
  template <class Other>
  KOKKOS_FUNCTION static constexpr CustomMapping like(const Other& other) {
    static_assert(
        std::is_constructible_v<span_mapping, const typename Other::span_mapping&>,
        "These Views differ in their static extents, so their layout's mapping needs a converting constructor.");
    return CustomMapping(span_mapping(other.layout()));
  }

  /// Only the layout knows what its gaps are for, so a mirror keeps them.
  KOKKOS_FUNCTION constexpr CustomMapping without_pitch() const { return *this; }

  /// Whether `other` has the same extents, and gives every index the same offset. Unless the two mappings have an
  /// operator==, that takes a pass over all indices.
  template <class Other>
  KOKKOS_FUNCTION constexpr bool matches(const Other& other) const {
    if constexpr (std::is_same_v<Other, CustomMapping> && compiles<EqualityOf, span_mapping, span_mapping>) {
      return m_mapping == other.layout();
    } else {
      if (((extent<R>() != other.template extent<R>()) || ...)) return false;
      const Index extents[] = {extent<R>()..., 0};
      for (Index number = 0; number < size(); ++number) {
        [[maybe_unused]] const Unravelled<rank, false> at(number, extents);
        if (offset(at.indices[R]...) != other.offset(at.indices[R]...)) return false;
      }
      return true;
    }
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index offset(Indices... indices) const {
    return static_cast<Index>(m_mapping(static_cast<std::size_t>(indices)...));
  }

  /// The offset of the element whose indices are all 0. A layout with a halo has one above 0.
  KOKKOS_FUNCTION constexpr Index origin() const { return size() == 0 ? 0 : offset((0 * R)...); }

  template <std::size_t D>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index extent() const {
    return static_cast<Index>(m_mapping.extents().extent(D));
  }
  KOKKOS_FUNCTION constexpr Index extent(std::size_t d) const {
    return static_cast<int>(d) < rank ? static_cast<Index>(m_mapping.extents().extent(d)) : 1;
  }

  /// Everything that works on strides gets them from here, so none of it can misread a layout that has none.
  KOKKOS_FUNCTION constexpr Index stride_from_origin([[maybe_unused]] std::size_t d) const {
    static_assert(
        has_strides,
        "This needs strides, and the View's layout has none: deep_copy it to a LayoutLeft or LayoutRight View.");
    if constexpr (has_strides && rank > 0) {
      if (d < sizeof...(R)) return static_cast<Index>(m_mapping.stride(d));
    }
    return 0;
  }

  /// For callers that add the strides to `data()`, which is right only if the first element is there.
  KOKKOS_FUNCTION constexpr Index stride(std::size_t d) const {
    if (origin() != 0) {
      fail_mdspan("A View has strides only if its first element is at data(). Take a subview with ALL.", origin(), 0);
    }
    return stride_from_origin(d);
  }
  template <std::size_t D>
  KOKKOS_FUNCTION constexpr Index stride() const {
    return stride(D);
  }

  KOKKOS_FUNCTION constexpr Index size() const { return (Index(1) * ... * extent<R>()); }
  KOKKOS_FUNCTION constexpr Index span() const { return static_cast<Index>(m_mapping.required_span_size()); }
  KOKKOS_FUNCTION constexpr bool is_contiguous() const { return is_unique && span() == size(); }

  /// What sizes another View like this one. A layout policy holds no extents, so here that is its mapping.
  KOKKOS_FUNCTION constexpr const span_mapping& layout() const { return m_mapping; }

  /// The same elements as a LayoutStride mapping, whose offsets count from origin().
  KOKKOS_FUNCTION constexpr Mapping<LayoutStride, Fixed> from_origin() const {
    const Index extents[] = {extent<R>()..., 0};
    const Index strides[] = {stride_from_origin(R)..., 0};
    return Mapping<LayoutStride, Fixed>(extents, strides);
  }

  Shape shape() const { return {rank, {extent<R>()...}, {stride(R)...}}; }
  Shape shape_without_strides() const { return {rank, {extent<R>()...}}; }

 private:
  KOKKOS_FUNCTION static constexpr span_mapping empty_mapping() {
    if constexpr (std::is_constructible_v<span_mapping, span_extents>) {
      return span_mapping(span_extents());
    } else {
      static_assert(std::is_default_constructible_v<span_mapping>,
                    "A layout's mapping needs a constructor from extents, or a default constructor, for empty Views.");
      return span_mapping();
    }
  }

  span_mapping m_mapping;
};

/// The mapping that a View with this layout stores.
template <class Layout, class Fixed>
using MappingFor = std::conditional_t<is_built_in_layout<Layout>, Mapping<Layout, Fixed>, CustomMapping<Layout, Fixed>>;

/// Whether any two mappings of one rank have the same extents, and give every index the same offset.
template <class A, class B>
KOKKOS_FUNCTION constexpr bool same_offsets(const A& a, const B& b) {
  if constexpr (A::is_built_in && !B::is_built_in) {
    return b.matches(a);
  } else {
    return a.matches(b);
  }
}

}  // namespace Kokkos::Impl
