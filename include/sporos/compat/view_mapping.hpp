// What a View's impl_map() and impl_track() return. EKAT slices Views with them, and so does YAKL before Kokkos 4.7.
#pragma once

#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

/// Shares the ownership of a View's allocation.
class SharedAllocationTracker : public Handle {
 public:
  KOKKOS_FUNCTION explicit SharedAllocationTracker(const Handle& handle = Handle()) : Handle(handle) {}

  KOKKOS_FUNCTION bool has_record() const { return get() != nullptr; }
};

/// A View's offsets, with one stride that may be changed: that of the first dimension for LayoutRight, and that of
/// the second for LayoutLeft.
template <class Map>
class AdjustableOffset {
  static constexpr bool is_right = std::is_same_v<typename Map::layout_type, LayoutRight>;
  static constexpr bool is_left = std::is_same_v<typename Map::layout_type, LayoutLeft>;
  static constexpr bool has_free_stride = (is_left || is_right) && Map::rank > 1;
  static constexpr std::size_t free_dimension = is_left ? 1 : 0;

 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit AdjustableOffset(const Map& map) : m_map(map) {
    if constexpr (has_free_stride) m_stride = map.template stride<free_dimension>();
  }

  /// Indices beyond the rank are ignored.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION std::size_t operator()(Indices... indices) const {
    const Index padded[max_rank] = {static_cast<Index>(indices)...};
    return offset(padded, std::make_index_sequence<Map::rank>());
  }

  KOKKOS_FORCEINLINE_FUNCTION Map mapping() const {
    if constexpr (has_free_stride) {
      if (static_cast<Index>(m_stride) != m_map.template stride<free_dimension>()) return with_new_stride();
    }
    return m_map;
  }

  std::size_t m_stride = 0;

 private:
  template <std::size_t... R>
  KOKKOS_FORCEINLINE_FUNCTION Index offset([[maybe_unused]] const Index* indices, std::index_sequence<R...>) const {
    return mapping().offset(indices[R]...);
  }

  KOKKOS_FUNCTION Map with_new_stride() const {
    if constexpr (!Map::has_pitch) abort("The stride of a View with these static extents cannot change.");
    if constexpr (is_right) {
      Map changed = m_map;
      changed.set_slowest_stride(static_cast<Index>(m_stride));
      return changed;
    } else {
      LayoutLeft layout = m_map.layout();
      layout.stride = m_stride;
      return Map::of(layout);
    }
  }

  Map m_map;
};

/// A View without its ownership, and without any check of indices or of who can reach the memory.
template <class Traits>
class ViewMapping<Traits, void> {
  using Map = MappingFor<typename Traits::array_layout, typename Traits::dimension>;
  static_assert(!has_custom_accessor<Traits>, "impl_map() knows no accessors. Use mapping() and accessor().");

 public:
  using pointer_type = typename Traits::value_type*;
  using reference_type =
      typename ElementAccess<typename Traits::value_type, typename Traits::memory_traits, void>::reference;

  KOKKOS_FORCEINLINE_FUNCTION ViewMapping(pointer_type elements, const Map& map)
      : m_impl_handle(elements), m_impl_offset(map) {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type reference(Indices... indices) const {
    return m_impl_handle[m_impl_offset(indices...)];
  }

  KOKKOS_FUNCTION pointer_type data() const { return m_impl_handle; }
  KOKKOS_FUNCTION std::size_t extent(std::size_t r) const { return m_impl_offset.mapping().extent(r); }
  KOKKOS_FUNCTION std::size_t span() const { return m_impl_offset.mapping().span(); }
  KOKKOS_FUNCTION std::size_t stride_0() const { return m_impl_offset.mapping().stride(0); }
  KOKKOS_FUNCTION std::size_t stride_1() const { return m_impl_offset.mapping().stride(1); }
  KOKKOS_FUNCTION std::size_t stride_2() const { return m_impl_offset.mapping().stride(2); }
  KOKKOS_FUNCTION std::size_t stride_3() const { return m_impl_offset.mapping().stride(3); }
  KOKKOS_FUNCTION std::size_t stride_4() const { return m_impl_offset.mapping().stride(4); }
  KOKKOS_FUNCTION std::size_t stride_5() const { return m_impl_offset.mapping().stride(5); }
  KOKKOS_FUNCTION std::size_t stride_6() const { return m_impl_offset.mapping().stride(6); }
  KOKKOS_FUNCTION std::size_t stride_7() const { return m_impl_offset.mapping().stride(7); }

  pointer_type m_impl_handle;
  AdjustableOffset<Map> m_impl_offset;
};

/// Whether a View with the traits `To` can be assigned from one with the traits `From`. EKAT's tests ask.
template <class To, class From>
class ViewMapping<To, From, void> {
 public:
  static constexpr bool is_assignable = may_assign<To, From>;
};

}  // namespace Kokkos::Impl
