// The layouts of an mdspan.
#pragma once

#include <sporos/view/mdspan/mapping.hpp>

namespace Kokkos {

namespace Impl {

template <class Self, Fastest Contiguous, bool IsPadded = false, std::size_t Padding = 1>
struct SpanLayout {
  static constexpr Fastest impl_fastest = Contiguous;
  static constexpr bool impl_is_padded = IsPadded;
  static constexpr std::size_t impl_padding = Padding;

  /// A class with constructors of its own, so that `mapping(extents)` deduces its argument.
  template <class Extents>
  class mapping : public SpanMapping<Self, Extents> {
    using Base = SpanMapping<Self, Extents>;

   public:
    static constexpr std::size_t padding_value = Padding;

    using Base::Base;
    constexpr mapping() = default;
    KOKKOS_FUNCTION constexpr mapping(const Extents& sizes) : Base(sizes) {}
    template <class Steps, class = decltype(Base(Extents(), std::declval<const Steps&>()))>
    KOKKOS_FUNCTION constexpr mapping(const Extents& sizes, const Steps& steps) : Base(sizes, steps) {}
  };
};

}  // namespace Impl

/// The first index is contiguous, as in Fortran.
struct layout_left : Impl::SpanLayout<layout_left, Impl::Fastest::first> {};

/// The last index is contiguous, as in C.
struct layout_right : Impl::SpanLayout<layout_right, Impl::Fastest::last> {};

/// Each dimension has a stride of its own.
struct layout_stride : Impl::SpanLayout<layout_stride, Impl::Fastest::any> {};

namespace Experimental {

/// As layout_left, with room for the first extent to be a multiple of `Padding`.
template <std::size_t Padding = dynamic_extent>
struct layout_left_padded : Impl::SpanLayout<layout_left_padded<Padding>, Impl::Fastest::first, true, Padding> {};

/// As layout_right, with room for the last extent to be a multiple of `Padding`.
template <std::size_t Padding = dynamic_extent>
struct layout_right_padded : Impl::SpanLayout<layout_right_padded<Padding>, Impl::Fastest::last, true, Padding> {};

}  // namespace Experimental

using Experimental::layout_left_padded;
using Experimental::layout_right_padded;

}  // namespace Kokkos
