// C++23's std::mdspan, for C++17 and for kernels.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/view/mdspan/layouts.hpp>

namespace Kokkos {

/// Reaches elements through a plain pointer.
template <class T>
struct default_accessor {
  using offset_policy = default_accessor;
  using element_type = T;
  using reference = T&;
  using data_handle_type = T*;

  constexpr default_accessor() = default;
  template <class Other, std::enable_if_t<std::is_convertible_v<Other (*)[], T (*)[]>, int> = 0>
  KOKKOS_FUNCTION constexpr default_accessor(default_accessor<Other>) noexcept {}

  KOKKOS_FORCEINLINE_FUNCTION constexpr T& access(T* data, std::size_t i) const noexcept { return data[i]; }
  KOKKOS_FUNCTION constexpr T* offset(T* data, std::size_t i) const noexcept { return data + i; }
};

/// A multi-dimensional array in memory that something else owns.
template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>>
class mdspan {
 public:
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  using mapping_type = typename Layout::template mapping<Extents>;
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = std::size_t;
  using data_handle_type = typename Accessor::data_handle_type;
  using reference = typename Accessor::reference;

  static_assert(std::is_same_v<T, typename Accessor::element_type>, "An mdspan's accessor must have its element type.");

  constexpr mdspan() = default;

  /// Takes all extents, or only the dynamic ones.
  template <
      class... Sizes,
      std::enable_if_t<Impl::are_indices<index_type, Sizes...> && std::is_constructible_v<Extents, Sizes...>, int> = 0>
  KOKKOS_FUNCTION constexpr explicit mdspan(data_handle_type data, Sizes... sizes) : mdspan(data, Extents(sizes...)) {}

  /// The same from an array or a span.
  template <
      class List,
      std::enable_if_t<Impl::list_length<List> != dynamic_extent && std::is_constructible_v<Extents, List>, int> = 0>
  SPOROS_EXPLICIT_IF(Impl::list_length<List> != Extents::rank_dynamic())
  KOKKOS_FUNCTION constexpr mdspan(data_handle_type data, const List& sizes) : mdspan(data, Extents(sizes)) {}

  KOKKOS_FUNCTION constexpr mdspan(data_handle_type data, const Extents& sizes) : mdspan(data, mapping_type(sizes)) {
    static_assert(Impl::fastest_of<Layout> != Impl::Fastest::any, "With layout_stride, give an mdspan a mapping.");
  }
  KOKKOS_FUNCTION constexpr mdspan(data_handle_type data, const mapping_type& map, const Accessor& access = Accessor())
      : m_data(std::move(data)), m_mapping(map), m_accessor(access) {}

  template <class U, class E, class L, class A,
            std::enable_if_t<std::is_constructible_v<mapping_type, const typename L::template mapping<E>&> &&
                                 std::is_constructible_v<Accessor, const A&>,
                             int> = 0>
  SPOROS_EXPLICIT_IF(!std::is_convertible_v<const typename L::template mapping<E>&, mapping_type> ||
                     !std::is_convertible_v<const A&, Accessor>)
  KOKKOS_FUNCTION constexpr mdspan(const mdspan<U, E, L, A>& other)
      : m_data(other.data_handle()), m_mapping(other.mapping()), m_accessor(other.accessor()) {}

  /// The element at these indices, which may also come in an array or a span. Only a checked build checks them.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator()(const Indices&... indices) const {
    if constexpr (Impl::are_indices<index_type, Indices...>) {
      static_assert(sizeof...(Indices) == Extents::rank(), "An mdspan takes one index for each of its dimensions.");
      SPOROS_IF_BOUNDS_CHECKED(Impl::check_indices_of("an mdspan", extents(), static_cast<index_type>(indices)...);)
      return m_accessor.access(m_data, static_cast<std::size_t>(m_mapping(static_cast<index_type>(indices)...)));
    } else {
      return at(indices..., std::make_index_sequence<Extents::rank()>());
    }
  }

#if defined(__cpp_multidimensional_subscript)
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator[](const Indices&... indices) const {
    return (*this)(indices...);
  }
#else
  template <class Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator[](const Indices& indices) const {
    return (*this)(indices);
  }
#endif

  KOKKOS_FUNCTION static constexpr rank_type rank() noexcept { return Extents::rank(); }
  KOKKOS_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return Extents::rank_dynamic(); }
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(rank_type r) noexcept { return Extents::static_extent(r); }
  KOKKOS_FUNCTION constexpr index_type extent(rank_type r) const noexcept { return extents().extent(r); }
  KOKKOS_FUNCTION constexpr index_type stride(rank_type r) const { return m_mapping.stride(r); }
  KOKKOS_FUNCTION constexpr size_type size() const noexcept { return Impl::element_count(extents()); }
  KOKKOS_FUNCTION constexpr bool empty() const noexcept { return size() == 0; }

  KOKKOS_FUNCTION constexpr const Extents& extents() const noexcept { return m_mapping.extents(); }
  KOKKOS_FUNCTION constexpr const data_handle_type& data_handle() const noexcept { return m_data; }
  KOKKOS_FUNCTION constexpr const mapping_type& mapping() const noexcept { return m_mapping; }
  KOKKOS_FUNCTION constexpr const Accessor& accessor() const noexcept { return m_accessor; }

  KOKKOS_FUNCTION static constexpr bool is_always_unique() { return mapping_type::is_always_unique(); }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() { return mapping_type::is_always_exhaustive(); }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() { return mapping_type::is_always_strided(); }
  KOKKOS_FUNCTION constexpr bool is_unique() const { return m_mapping.is_unique(); }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const { return m_mapping.is_exhaustive(); }
  KOKKOS_FUNCTION constexpr bool is_strided() const { return m_mapping.is_strided(); }

  KOKKOS_FUNCTION friend constexpr void swap(mdspan& a, mdspan& b) noexcept {
    const mdspan first = a;
    a = b;
    b = first;
  }

 private:
  template <class List, std::size_t... R>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference at([[maybe_unused]] const List& indices,
                                                     std::index_sequence<R...>) const {
    static_assert(Impl::list_length<List> == sizeof...(R),
                  "An mdspan takes integers, or one array of as many as its rank.");
    return (*this)(Impl::list_item<index_type>(indices, R)...);
  }

  data_handle_type m_data = {};
  mapping_type m_mapping = {};
  Accessor m_accessor = Accessor();
};

template <class Given, std::enable_if_t<std::rank_v<Given> == 1, int> = 0>
KOKKOS_DEDUCTION_GUIDE mdspan(Given&)
    -> mdspan<std::remove_extent_t<Given>, extents<std::size_t, std::extent_v<Given>>>;
template <class Given, std::enable_if_t<std::is_pointer_v<std::remove_reference_t<Given>>, int> = 0>
KOKKOS_DEDUCTION_GUIDE mdspan(Given&&)
    -> mdspan<std::remove_pointer_t<std::remove_reference_t<Given>>, extents<std::size_t>>;
template <class T, class... Sizes,
          std::enable_if_t<sizeof...(Sizes) != 0 && Impl::are_indices<std::size_t, Sizes...>, int> = 0>
KOKKOS_DEDUCTION_GUIDE explicit mdspan(T*, Sizes...)
    -> mdspan<T, extents<std::size_t, Impl::DeducedExtent<Sizes>::value...>>;
template <class T, template <class, std::size_t> class List, class Size, std::size_t N,
          class = typename List<Size, N>::reference>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const List<Size, N>&) -> mdspan<T, dextents<std::size_t, N>>;
template <class T, class IndexType, std::size_t... Fixed>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const extents<IndexType, Fixed...>&) -> mdspan<T, extents<IndexType, Fixed...>>;
template <class T, class Map>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const Map&) -> mdspan<T, typename Map::extents_type, typename Map::layout_type>;
template <class Map, class Accessor>
KOKKOS_DEDUCTION_GUIDE mdspan(const typename Accessor::data_handle_type&, const Map&, const Accessor&)
    -> mdspan<typename Accessor::element_type, typename Map::extents_type, typename Map::layout_type, Accessor>;

}  // namespace Kokkos
