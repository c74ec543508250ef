// The one mapping behind all five layouts of an mdspan, which differ only in the strides that it has to store.
#pragma once

#include <sporos/view/mdspan/extents.hpp>

namespace Kokkos {

/// Selects the constructor of a mapping that takes its strides in a built-in array.
struct mdspan_non_standard_tag {};
inline constexpr mdspan_non_standard_tag mdspan_non_standard;

namespace Impl {

/// Which dimension is contiguous.
enum class Fastest { first, last, any, unknown };

template <class Layout, class = void>
inline constexpr Fastest fastest_of = Fastest::unknown;
template <class Layout>
inline constexpr Fastest fastest_of<Layout, std::void_t<decltype(Layout::impl_fastest)>> = Layout::impl_fastest;

template <class Layout, class Extents, class = std::make_index_sequence<Extents::rank()>>
class SpanMapping;

template <class Layout, class Extents, std::size_t... R>
class SpanMapping<Layout, Extents, std::index_sequence<R...>> {
  static constexpr std::size_t rank = sizeof...(R);
  static constexpr bool is_layout_stride = Layout::impl_fastest == Fastest::any;
  static constexpr bool stores_pitch = Layout::impl_padding == dynamic_extent && rank > 1;

  /// Whether a mapping converts to this one. A program's own layouts convert only to layout_stride.
  template <class Other, Fastest From>
  static constexpr bool converts_from = std::is_constructible_v<Extents, typename Other::extents_type> &&
                                        (is_layout_stride ? Other::is_always_unique() && Other::is_always_strided()
                                                          : From == Layout::impl_fastest || From == Fastest::any ||
                                                                (rank < 2 && From != Fastest::unknown));

  /// Whether the standard makes that conversion implicit.
  template <class Other, Fastest From = fastest_of<typename Other::layout_type>>
  static constexpr bool converts_implicitly =
      std::is_convertible_v<typename Other::extents_type, Extents> &&
      (is_layout_stride ? From != Fastest::unknown : rank == 0 || From != Fastest::any);

 public:
  using extents_type = Extents;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = std::size_t;
  using layout_type = Layout;

  KOKKOS_FUNCTION constexpr SpanMapping() : SpanMapping(Extents()) {}

  /// With no more gaps than the layout's padding. layout_stride starts as layout_right.
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& sizes) : m_extents(sizes) {
    if constexpr (is_layout_stride) {
      ((m_strides[R] = product_before(by_speed(R), 0)), ...);
    } else if constexpr (stores_pitch) {
      m_strides[0] = sizes.extent(by_speed(0));
    }
  }

  /// Pads the fastest extent to a multiple of `padding`.
  template <class Size, std::enable_if_t<are_indices<index_type, Size> && Layout::impl_is_padded, int> = 0>
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& sizes, const Size& padding) : m_extents(sizes) {
    const auto multiple = static_cast<Index>(padding);
    const auto fixed = static_cast<Index>(Layout::impl_padding);
    if (fixed >= 0 && multiple != fixed)
      fail_mdspan("An mdspan's padding differs from its static one.", multiple, fixed);
    if (multiple < 0) fail_mdspan("An mdspan's padding is negative.", multiple, 0);
    if constexpr (stores_pitch) m_strides[0] = padded(sizes.extent(by_speed(0)), static_cast<index_type>(multiple));
  }

  /// Takes one stride for each dimension, in an array or a span.
  template <class List, std::enable_if_t<list_length<List> == rank && is_layout_stride, int> = 0>
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& sizes, const List& steps)
      : SpanMapping(mdspan_non_standard_tag(), sizes, steps) {}

  /// Keeps those of `steps` that the layout leaves free.
  template <class List>
  KOKKOS_FUNCTION constexpr SpanMapping(mdspan_non_standard_tag, const Extents& sizes,
                                        [[maybe_unused]] const List& steps)
      : m_extents(sizes) {
    if constexpr (is_layout_stride) {
      ((m_strides[R] = list_item<index_type>(steps, R)), ...);
    } else if constexpr (stores_pitch) {
      m_strides[0] = list_item<index_type>(steps, by_speed(1));
    }
  }

  /// Fails unless it can reach the same elements as `other`.
  template <class Other, class = decltype(std::declval<const Other&>().required_span_size()),
            std::enable_if_t<converts_from<Other, fastest_of<typename Other::layout_type>>, int> = 0>
  SPOROS_EXPLICIT_IF(!converts_implicitly<Other>)
  KOKKOS_FUNCTION constexpr SpanMapping(const Other& other)
      : SpanMapping(mdspan_non_standard_tag(), Extents(other.extents()),
                    Array<Index, rank + 1>{static_cast<Index>(other.stride(R))..., 0}) {
    if (is_layout_stride || element_count(m_extents) == 0) return;
    (check_stride(R, static_cast<Index>(other.stride(R))), ...);
  }

  KOKKOS_FUNCTION constexpr const Extents& extents() const noexcept { return m_extents; }

  template <class... Indices,
            std::enable_if_t<sizeof...(Indices) == rank && are_indices<index_type, Indices...>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type operator()(Indices... indices) const noexcept {
    return static_cast<index_type>((index_type(0) + ... + (static_cast<index_type>(indices) * stride(R))));
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type stride(rank_type r) const noexcept {
    if constexpr (is_layout_stride) {
      return m_strides[r];
    } else {
      return by_speed(r) == 0 ? 1 : static_cast<index_type>(pitch() * product_before(by_speed(r), 1));
    }
  }
  KOKKOS_FUNCTION constexpr std::array<index_type, rank> strides() const noexcept { return {stride(R)...}; }

  /// The elements from the first to the last, gaps included.
  KOKKOS_FUNCTION constexpr index_type required_span_size() const noexcept {
    if (element_count(m_extents) == 0) return 0;
    const index_type last = (*this)((m_extents.extent(R) - 1)...);
    return static_cast<index_type>(last + 1);
  }

  KOKKOS_FUNCTION static constexpr bool is_always_unique() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() noexcept {
    if (is_layout_stride) return rank == 0;
    const std::size_t fixed = impl_static_stride(by_speed(1));
    return rank < 2 || !Layout::impl_is_padded ||
           (fixed != dynamic_extent && fixed == Extents::static_extent(by_speed(0)));
  }
  KOKKOS_FUNCTION static constexpr bool is_unique() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_strided() noexcept { return true; }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const noexcept {
    return static_cast<size_type>(required_span_size()) == element_count(m_extents);
  }

  /// The stride of any but the fastest dimension if the type tells it, else dynamic_extent.
  KOKKOS_FUNCTION static constexpr std::size_t impl_static_stride([[maybe_unused]] rank_type r) {
    if (is_layout_stride || stores_pitch) return dynamic_extent;
    if (((by_speed(R) < by_speed(r) && Extents::static_extent(R) == dynamic_extent) || ...)) return dynamic_extent;
    return static_cast<std::size_t>(SpanMapping().stride(r));
  }

 private:
  /// The dimension that is `k`th fastest. It is its own inverse.
  KOKKOS_FUNCTION static constexpr std::size_t by_speed(std::size_t k) {
    return Layout::impl_fastest == Fastest::first ? k : rank - 1 - k;
  }

  KOKKOS_FUNCTION static constexpr index_type padded(index_type size, index_type multiple) {
    return multiple > 1 ? round_up(size, multiple) : size;
  }

  /// The stride of the second fastest dimension.
  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type pitch() const {
    if constexpr (stores_pitch || rank < 2) {
      return m_strides[0];
    } else {
      return padded(m_extents.extent(by_speed(0)), static_cast<index_type>(Layout::impl_padding));
    }
  }

  /// The product of the extents from the `from`th fastest to just before the `k`th.
  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type product_before([[maybe_unused]] std::size_t k,
                                                                  [[maybe_unused]] std::size_t from) const {
    return static_cast<index_type>(
        (index_type(1) * ... * (from <= by_speed(R) && by_speed(R) < k ? m_extents.extent(R) : index_type(1))));
  }

  KOKKOS_FUNCTION constexpr void check_stride(rank_type r, Index given) const {
    const auto own = static_cast<Index>(stride(r));
    if (m_extents.extent(r) == 1 || given == own) return;
    fail_mdspan("An mdspan's stride does not fit the layout that it is converted to. Use layout_stride.", given, own);
  }

  Extents m_extents;
  index_type m_strides[is_layout_stride && rank > 0 ? rank : 1] = {};
};

template <class LayoutA, class A, class LayoutB, class B, std::size_t... R>
KOKKOS_FUNCTION constexpr bool operator==(const SpanMapping<LayoutA, A, std::index_sequence<R...>>& a,
                                          const SpanMapping<LayoutB, B, std::index_sequence<R...>>& b) noexcept {
  return a.extents() == b.extents() && ((static_cast<Index>(a.stride(R)) == static_cast<Index>(b.stride(R))) && ...);
}
template <class LayoutA, class A, class LayoutB, class B, class Dimensions>
KOKKOS_FUNCTION constexpr bool operator!=(const SpanMapping<LayoutA, A, Dimensions>& a,
                                          const SpanMapping<LayoutB, B, Dimensions>& b) noexcept {
  return !(a == b);
}

}  // namespace Impl
}  // namespace Kokkos
