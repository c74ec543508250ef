// The rank, extents and strides of a DynRankView, which keeps them as a strided array of rank 7.
#pragma once

#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

inline constexpr int max_dyn_rank = 7;

/// The dimension that is `k`th fastest.
template <class Layout>
KOKKOS_FUNCTION constexpr int dimension_by_speed(int rank, int k) {
  return std::is_same_v<Layout, LayoutRight> ? rank - 1 - k : k;
}

/// Dimensions beyond the rank have extent 1, and the strides that they would have in `Layout`.
template <class Layout>
struct DynShape {
  static constexpr bool is_layout_stride = std::is_same_v<Layout, LayoutStride>;

  int rank = 0;
  LayoutStride padded;

  /// The rank is the number of extents, up to the first KOKKOS_INVALID_INDEX.
  template <class... N>
  KOKKOS_FUNCTION explicit constexpr DynShape(N... extents) {
    static_assert((is_index_like<N> && ...), "A DynRankView's size is given by integers, or by a layout of its type.");
    static_assert(sizeof...(N) <= max_rank, "A DynRankView has at most 7 dimensions.");
    static_assert(!is_layout_stride || sizeof...(N) == 0,
                  "A LayoutStride DynRankView is sized by a LayoutStride object.");
    const std::size_t given[max_rank] = {static_cast<std::size_t>(extents)...};
    // Only an unsigned extent can be KOKKOS_INVALID_INDEX. A signed -1 is a mistake, which the allocation reports.
    const bool is_given[max_rank + 1] = {
        (!std::is_unsigned_v<N> || static_cast<std::size_t>(extents) != KOKKOS_INVALID_INDEX)...};
    for (; is_given[rank]; ++rank) padded.dimension[rank] = given[rank];
    complete(KOKKOS_INVALID_INDEX);
  }

  /// In a layout without KOKKOS_INVALID_INDEX, trailing zeros are dimensions that were not given.
  KOKKOS_FUNCTION explicit constexpr DynShape(const Layout& layout) {
    while (rank < max_rank && layout.dimension[rank] != KOKKOS_INVALID_INDEX) ++rank;
    if (rank == max_rank) {
      while (rank > 0 && is_blank(layout, rank - 1)) --rank;
    }
    for (int r = 0; r < rank; ++r) padded.dimension[r] = layout.dimension[r];
    if constexpr (is_layout_stride) {
      for (int r = 0; r < rank; ++r) padded.stride[r] = layout.stride[r];
      complete(KOKKOS_INVALID_INDEX);
    } else {
      complete(layout.stride);
    }
  }

  /// The shape of the first `count` dimensions of a View, whatever their strides.
  template <class ViewType>
  KOKKOS_FUNCTION static constexpr DynShape of(const ViewType& view, int count) {
    DynShape shape;
    shape.rank = count;
    for (int r = 0; r < count; ++r) {
      shape.padded.dimension[r] = view.extent(r);
      shape.padded.stride[r] = view.stride(r);
    }
    shape.pad();
    return shape;
  }

  /// A new allocation has no gaps between rows.
  KOKKOS_FUNCTION constexpr DynShape to_allocate() const {
    DynShape shape = *this;
    shape.complete(KOKKOS_INVALID_INDEX);
    return shape;
  }

  KOKKOS_FUNCTION constexpr Layout layout() const {
    Layout result;
    for (int r = 0; r < max_rank; ++r) result.dimension[r] = r < rank ? padded.dimension[r] : KOKKOS_INVALID_INDEX;
    if constexpr (is_layout_stride) {
      for (int r = 0; r < rank; ++r) result.stride[r] = padded.stride[r];
    } else if (rank > 1) {
      const std::size_t pitch = padded.stride[dimension_by_speed<Layout>(rank, 1)];
      if (pitch != padded.dimension[dimension_by_speed<Layout>(rank, 0)]) result.stride = pitch;
    }
    return result;
  }

  /// Whether the strides are such as `Layout` can have.
  KOKKOS_FUNCTION constexpr bool fits_layout() const {
    const DynShape needed(layout());
    bool fits = true;
    for (int r = 0; r < rank; ++r) {
      if (padded.dimension[r] == 0) return true;
      fits = fits && (padded.dimension[r] == 1 || padded.stride[r] == needed.padded.stride[r]);
    }
    return fits;
  }

  /// Fills in the dimensions beyond the rank.
  KOKKOS_FUNCTION constexpr void pad() {
    const bool grows = rank > 0 && !std::is_same_v<Layout, LayoutRight>;
    const std::size_t next = grows ? padded.stride[rank - 1] * padded.dimension[rank - 1] : 1;
    for (int r = rank; r < max_dyn_rank; ++r) {
      padded.dimension[r] = 1;
      padded.stride[r] = next;
    }
  }

 private:
  KOKKOS_FUNCTION static constexpr bool is_blank(const Layout& layout, int r) {
    if constexpr (is_layout_stride) {
      return layout.dimension[r] == 0 && layout.stride[r] == 0;
    } else {
      return layout.dimension[r] == 0;
    }
  }

  /// Works out the strides that the layout implies.
  KOKKOS_FUNCTION constexpr void complete(std::size_t pitch) {
    if (rank > max_dyn_rank) fail_rank();
    std::size_t step = 1;
    for (int k = 0; k < rank && !is_layout_stride; ++k) {
      const int r = dimension_by_speed<Layout>(rank, k);
      padded.stride[r] = step;
      const bool uses_pitch = k == 0 && pitch != KOKKOS_INVALID_INDEX;
      step *= uses_pitch ? pitch : padded.dimension[r];
    }
    pad();
  }

  KOKKOS_FUNCTION static void fail_rank() {
#if !SPOROS_DEVICE_PASS
    if (!on_gpu()) fail({"A DynRankView was given 8 extents, but has at most 7 dimensions."});
#endif
    abort("A DynRankView has at most 7 dimensions.");
  }
};

template <class ViewType>
KOKKOS_FUNCTION void fail_dyn_layout([[maybe_unused]] const ViewType& view, [[maybe_unused]] int rank) {
#if !SPOROS_DEVICE_PASS
  if (!on_gpu()) {
    Shape shape = view.impl_mapping().shape();
    shape.rank = rank;
    fail({"View ", view.impl_label(), " with extents ", shape.extents(), " and strides ", shape.strides(),
          " does not fit the layout of the DynRankView that it was assigned to. Use LayoutStride, or deep_copy."});
  }
#endif
  abort("A View was assigned to a DynRankView whose layout it does not fit.");
}

}  // namespace Kokkos::Impl
