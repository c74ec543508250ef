// Loads, stores, gathers and scatters. A lane that a mask leaves out touches no memory, and loads as zero.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/numeric/simd/simd.hpp>

namespace Kokkos::Impl::Simd {

/// The simd type that the caller named, or else the one that the arguments suggest.
template <class Named, class T, class Abi>
using NamedOr = std::conditional_t<std::is_void_v<Named>, Experimental::basic_simd<Bare<T>, Abi>, Named>;

template <class Range>
using SpanIsContiguous = decltype(std::declval<Range&>().span_is_contiguous());

/// The first element of a pointer, an array, a View, or anything else with data().
SPOROS_HOST_OR_DEVICE_CALLEE
template <class Range>
KOKKOS_FUNCTION auto* first_of(Range& range) {
  if constexpr (std::is_class_v<Range>) {
    if constexpr (compiles<SpanIsContiguous, Range>) {
      if (!range.span_is_contiguous())
        Kokkos::abort("A simd gather or scatter needs a contiguous View: copy it to one.");
    }
    return range.data();
  } else {
    return &range[0];
  }
}

template <class Range>
using ElementOf = Bare<decltype(*Simd::first_of(std::declval<Range&>()))>;

/// The lanes whose index lies inside `range`. A pointer has no known end.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class Range, class I, class Abi>
KOKKOS_FUNCTION auto inside([[maybe_unused]] Range& range, const Experimental::basic_simd<I, Abi>& indices) {
  if constexpr (std::is_pointer_v<Range>) {
    return Experimental::basic_simd_mask<I, Abi>(true);
  } else {
    std::size_t size = std::extent_v<Range>;
    if constexpr (std::is_class_v<Range>) size = range.size();
    return fits_in<I>(size) ? indices >= 0 && indices < size : indices >= 0;
  }
}

}  // namespace Kokkos::Impl::Simd

namespace Kokkos::Experimental {

/// Loads a whole `Simd`, which is by default the native simd of T.
template <class Simd = void, class T, class... Flags>
KOKKOS_FUNCTION auto simd_unchecked_load(const T* from, simd_flags<Flags...> = {}) {
  return Kokkos::Impl::Simd::NamedOr<Simd, T, simd_abi::native<T>>(from);
}
template <class Simd = void, class T, class M, class Abi, class... Flags>
KOKKOS_FUNCTION auto simd_unchecked_load(const T* from, const basic_simd_mask<M, Abi>& mask,
                                         simd_flags<Flags...> = {}) {
  return Kokkos::Impl::Simd::NamedOr<Simd, T, Abi>(from, mask);
}

/// Stores the lanes of `x` one after another.
template <class T, class Abi, class U, class... Flags>
KOKKOS_FUNCTION void simd_unchecked_store(const basic_simd<T, Abi>& x, U* to, simd_flags<Flags...> = {}) {
  x.copy_to(to);
}
template <class T, class Abi, class U, class... Flags>
KOKKOS_FUNCTION void simd_unchecked_store(const basic_simd<T, Abi>& x, U* to,
                                          const typename basic_simd<T, Abi>::mask_type& mask,
                                          simd_flags<Flags...> = {}) {
  namespace Simd = Kokkos::Impl::Simd;
  if constexpr (std::is_same_v<U, T> && Simd::has_instruction<Simd::masked_memory, T, Abi::width>) {
    Simd::masked_store(reinterpret_cast<Simd::RealLike<T>*>(to), mask.impl_bits().impl_register(), x.impl_register());
  } else {
    for (int lane = 0; lane < Abi::width; ++lane) {
      if (mask[lane]) to[lane] = static_cast<U>(x[lane]);
    }
  }
}

// A pointer has no end to stop at, so only the mask makes these partial.
template <class Simd = void, class T, class... MaskAndFlags>
KOKKOS_FUNCTION auto simd_partial_load(const T* from, MaskAndFlags... rest) {
  return Experimental::simd_unchecked_load<Simd>(from, rest...);
}
template <class T, class Abi, class U, class... MaskAndFlags>
KOKKOS_FUNCTION void simd_partial_store(const basic_simd<T, Abi>& x, U* to, MaskAndFlags... rest) {
  Experimental::simd_unchecked_store(x, to, rest...);
}

/// Lane i is `range[indices[i]]`.
template <class Named = void, class Range, class M, class I, class Abi, class... Flags>
KOKKOS_FUNCTION auto unchecked_gather_from(Range&& range, const basic_simd_mask<M, Abi>& mask,
                                           const basic_simd<I, Abi>& indices, simd_flags<Flags...> = {}) {
  namespace Simd = Kokkos::Impl::Simd;
  using T = Simd::ElementOf<Range>;
  const T* from = Simd::first_of(range);
  basic_simd<T, Abi> values;
  if constexpr (std::is_same_v<I, std::int32_t> && Simd::has_instruction<Simd::gather, T, Abi::width>) {
    const auto* reals = reinterpret_cast<const Simd::RealLike<T>*>(from);
    const auto selected = basic_simd_mask<T, Abi>(mask).impl_bits().impl_register();
    values = values.impl_from_bits(Simd::masked_gather(reals, selected, indices.impl_register()));
  } else {
    for (int lane = 0; lane < Abi::width; ++lane) values[lane] = mask[lane] ? from[indices[lane]] : T();
  }
  return Simd::NamedOr<Named, T, Abi>(values);
}
template <class Named = void, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION auto unchecked_gather_from(Range&& range, const basic_simd<I, Abi>& indices,
                                           simd_flags<Flags...> = {}) {
  return Experimental::unchecked_gather_from<Named>(range, basic_simd_mask<I, Abi>(true), indices);
}

/// The same, but an index outside the range gives zero.
template <class Named = void, class Range, class M, class I, class Abi, class... Flags>
KOKKOS_FUNCTION auto partial_gather_from(Range&& range, const basic_simd_mask<M, Abi>& mask,
                                         const basic_simd<I, Abi>& indices, simd_flags<Flags...> = {}) {
  const basic_simd_mask<M, Abi> inside = Kokkos::Impl::Simd::inside(range, indices);
  return Experimental::unchecked_gather_from<Named>(range, mask && inside, indices);
}
template <class Named = void, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION auto partial_gather_from(Range&& range, const basic_simd<I, Abi>& indices, simd_flags<Flags...> = {}) {
  return Experimental::unchecked_gather_from<Named>(range, Kokkos::Impl::Simd::inside(range, indices), indices);
}

/// Sets `range[indices[i]]` to lane i. Of lanes with one index, the last wins.
template <class Simd, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION void unchecked_scatter_to(const Simd& x, Range&& range, const typename Simd::mask_type& mask,
                                          const basic_simd<I, Abi>& indices, simd_flags<Flags...> = {}) {
  static_assert(Simd::size() == Abi::width, "A scatter needs one index for each lane: give both simd types one width.");
  auto* to = Kokkos::Impl::Simd::first_of(range);
  for (int lane = 0; lane < Abi::width; ++lane) {
    if (mask[lane]) to[indices[lane]] = x[lane];
  }
}
template <class Simd, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION void unchecked_scatter_to(const Simd& x, Range&& range, const basic_simd<I, Abi>& indices,
                                          simd_flags<Flags...> = {}) {
  Experimental::unchecked_scatter_to(x, range, typename Simd::mask_type(true), indices);
}

/// The same, but an index outside the range is skipped.
template <class Simd, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION void partial_scatter_to(const Simd& x, Range&& range, const typename Simd::mask_type& mask,
                                        const basic_simd<I, Abi>& indices, simd_flags<Flags...> = {}) {
  const typename Simd::mask_type inside = Kokkos::Impl::Simd::inside(range, indices);
  Experimental::unchecked_scatter_to(x, range, mask && inside, indices);
}
template <class Simd, class Range, class I, class Abi, class... Flags>
KOKKOS_FUNCTION void partial_scatter_to(const Simd& x, Range&& range, const basic_simd<I, Abi>& indices,
                                        simd_flags<Flags...> = {}) {
  Experimental::unchecked_scatter_to(x, range, Kokkos::Impl::Simd::inside(range, indices), indices);
}

}  // namespace Kokkos::Experimental
