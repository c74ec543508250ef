// How indices map to memory, and how elements are accessed.
#pragma once

#include <sporos/base/traits.hpp>

/// In place of an extent: this dimension is not given.
#define KOKKOS_INVALID_INDEX (~std::size_t(0))

namespace Kokkos {

inline constexpr std::size_t ARRAY_LAYOUT_MAX_RANK = 8;

namespace Impl {

inline constexpr int max_rank = ARRAY_LAYOUT_MAX_RANK;

KOKKOS_FUNCTION constexpr bool same_values(const std::size_t (&a)[max_rank], const std::size_t (&b)[max_rank]) {
  for (int r = 0; r < max_rank; ++r) {
    if (a[r] != b[r]) return false;
  }
  return true;
}

/// What LayoutLeft and LayoutRight share: the extents that size a View.
template <class Self>
struct OrderedLayout {
  using array_layout = Self;
  static constexpr bool is_extent_constructible = true;

  std::size_t dimension[max_rank];
  /// The stride of the second fastest dimension, where that is more than the fastest extent.
  std::size_t stride = KOKKOS_INVALID_INDEX;

  KOKKOS_FUNCTION explicit constexpr OrderedLayout(std::size_t n0 = 0, std::size_t n1 = 0, std::size_t n2 = 0,
                                                   std::size_t n3 = 0, std::size_t n4 = 0, std::size_t n5 = 0,
                                                   std::size_t n6 = 0, std::size_t n7 = 0)
      : dimension{n0, n1, n2, n3, n4, n5, n6, n7} {}

  KOKKOS_FUNCTION friend constexpr bool operator==(const Self& a, const Self& b) {
    return same_values(a.dimension, b.dimension);
  }
  KOKKOS_FUNCTION friend constexpr bool operator!=(const Self& a, const Self& b) { return !(a == b); }
};

}  // namespace Impl

/// The first index is contiguous, as in Fortran. The default on GPUs.
struct LayoutLeft : Impl::OrderedLayout<LayoutLeft> {
  using OrderedLayout::OrderedLayout;
};

/// The last index is contiguous, as in C. The default on hosts.
struct LayoutRight : Impl::OrderedLayout<LayoutRight> {
  using OrderedLayout::OrderedLayout;
};

/// Each dimension has a stride of its own.
struct LayoutStride {
  using array_layout = LayoutStride;
  static constexpr bool is_extent_constructible = false;

  std::size_t dimension[Impl::max_rank];
  std::size_t stride[Impl::max_rank];

  /// Takes an extent and a stride for each dimension.
  KOKKOS_FUNCTION explicit constexpr LayoutStride(std::size_t n0 = 0, std::size_t s0 = 0, std::size_t n1 = 0,
                                                  std::size_t s1 = 0, std::size_t n2 = 0, std::size_t s2 = 0,
                                                  std::size_t n3 = 0, std::size_t s3 = 0, std::size_t n4 = 0,
                                                  std::size_t s4 = 0, std::size_t n5 = 0, std::size_t s5 = 0,
                                                  std::size_t n6 = 0, std::size_t s6 = 0, std::size_t n7 = 0,
                                                  std::size_t s7 = 0)
      : dimension{n0, n1, n2, n3, n4, n5, n6, n7}, stride{s0, s1, s2, s3, s4, s5, s6, s7} {}

  /// A layout without gaps, in which dimension `order[0]` is the fastest, `order[1]` the next, and so on.
  template <class Order, class Extent>
  KOKKOS_FUNCTION static LayoutStride order_dimensions(int rank, const Order* order, const Extent* extents) {
    LayoutStride layout;
    std::size_t step = 1;
    for (int k = 0; k < rank; ++k) {
      layout.dimension[order[k]] = static_cast<std::size_t>(extents[order[k]]);
      layout.stride[order[k]] = step;
      step *= layout.dimension[order[k]];
    }
    return layout;
  }

  KOKKOS_FUNCTION friend constexpr bool operator==(const LayoutStride& a, const LayoutStride& b) {
    return Impl::same_values(a.dimension, b.dimension) && Impl::same_values(a.stride, b.stride);
  }
  KOKKOS_FUNCTION friend constexpr bool operator!=(const LayoutStride& a, const LayoutStride& b) { return !(a == b); }
};

namespace Impl {

/// Any other layout is a program's own, and is an mdspan layout policy.
template <class Layout>
inline constexpr bool is_built_in_layout =
    std::is_same_v<Layout, LayoutLeft> || std::is_same_v<Layout, LayoutRight> || std::is_same_v<Layout, LayoutStride>;

}  // namespace Impl

enum MemoryTraitsFlags { Unmanaged = 0x01, RandomAccess = 0x02, Atomic = 0x04, Restrict = 0x08, Aligned = 0x10 };

/// A View's last template argument: MemoryTraitsFlags joined with `|`.
template <unsigned Flags = 0>
struct MemoryTraits {
  using memory_traits = MemoryTraits;

  static constexpr unsigned impl_value = Flags;
  static constexpr bool is_unmanaged = (Flags & Unmanaged) != 0;
  static constexpr bool is_random_access = (Flags & RandomAccess) != 0;
  static constexpr bool is_atomic = (Flags & Atomic) != 0;
  static constexpr bool is_restrict = (Flags & Restrict) != 0;
  static constexpr bool is_aligned = (Flags & Aligned) != 0;
};

using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<RandomAccess>;

}  // namespace Kokkos
