// The index space of an mdspan, and what all parts of mdspan share.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>
#include <sporos/numeric/array.hpp>

#include <array>

// C++17 cannot make a conversion explicit for some types only, so there it is implicit for all, as in Kokkos.
#if __cplusplus > 201703L
#define SPOROS_EXPLICIT_IF(...) explicit(__VA_ARGS__)
#else
#define SPOROS_EXPLICIT_IF(...)
#endif

namespace Kokkos {

/// In place of an extent: it is given at run time.
inline constexpr std::size_t dynamic_extent = ~std::size_t(0);

namespace Impl {

/// Throws on the host, and aborts in a kernel. `problem` is a sentence about the two values.
[[noreturn]] KOKKOS_INLINE_FUNCTION void fail_mdspan(const char* problem, [[maybe_unused]] Index given,
                                                     [[maybe_unused]] Index needed) {
#if !SPOROS_DEVICE_PASS
  if (!on_gpu()) fail({problem, " It has ", given, " against ", needed, "."});
#endif
  abort(problem);
}

/// The length of a built-in array, a std::array, a Kokkos::Array or a std::span, else dynamic_extent.
template <class List, class = void>
inline constexpr std::size_t list_length = dynamic_extent;
template <class T, std::size_t N>
inline constexpr std::size_t list_length<T[N]> = N;
template <template <class, std::size_t> class List, class T, std::size_t N>
inline constexpr std::size_t list_length<List<T, N>, std::void_t<typename List<T, N>::reference>> = N;

SPOROS_HOST_OR_DEVICE_CALLEE
template <class To, class List>
KOKKOS_FUNCTION constexpr To list_item(const List& list, std::size_t i) {
  return static_cast<To>(list[i]);
}
#if !SPOROS_CAN_CALL_HOST_CONSTEXPR
/// nvcc lets no kernel call a member of std::array.
template <class To, class T, std::size_t N>
KOKKOS_FUNCTION constexpr To list_item(const std::array<T, N>& list, std::size_t i) {
  static_assert(sizeof(Array<T, N>) == sizeof list);  // without which nvcc 12.0 takes the type for incomplete
  return static_cast<To>(__builtin_bit_cast(Array<T, N>, list)[i]);
}
#endif

/// The value of a type like std::integral_constant, and dynamic_extent for other types.
template <class T, class = void>
inline constexpr std::size_t static_value = dynamic_extent;
template <class T>
inline constexpr std::size_t
    static_value<T, std::enable_if_t<std::is_empty_v<T> && is_index_like<decltype(T::value)>>> = T::value;

/// nvcc lets no kernel call the conversion of std::integral_constant.
template <class T>
KOKKOS_FUNCTION constexpr Index to_index([[maybe_unused]] const T& value) {
  if constexpr (static_value<T> != dynamic_extent) {
    return static_cast<Index>(static_value<T>);
  } else {
    return static_cast<Index>(value);
  }
}

/// The bits of an integer type, less its sign.
template <class Integer>
inline constexpr std::size_t value_bits = 8 * sizeof(Integer) - (std::is_signed_v<Integer> ? 1 : 0);

template <class To, class... From>
inline constexpr bool are_indices = (std::is_convertible_v<From, To> && ...);

}  // namespace Impl

/// One extent for each dimension, fixed in the type or else `dynamic_extent`.
template <class IndexType, std::size_t... Fixed>
class extents {
  static constexpr std::size_t dynamic_count = (std::size_t(0) + ... + (Fixed == dynamic_extent));
  template <std::size_t N>
  static constexpr bool takes = N == sizeof...(Fixed) || N == dynamic_count;

 public:
  static_assert(std::is_integral_v<IndexType>, "The first template argument of extents is an integer type.");

  using index_type = IndexType;
  using size_type = std::make_unsigned_t<IndexType>;
  using rank_type = std::size_t;

  constexpr extents() = default;

  /// Takes all extents, or only the dynamic ones.
  template <class... Sizes,
            std::enable_if_t<Impl::are_indices<IndexType, Sizes...> && takes<sizeof...(Sizes)>, int> = 0>
  KOKKOS_FUNCTION constexpr explicit extents(Sizes... sizes) {
    [[maybe_unused]] std::size_t i = 0;
    (set(i++, sizeof...(Sizes), Impl::to_index(sizes)), ...);
  }

  /// The same from an array or a span.
  template <class List, std::enable_if_t<takes<Impl::list_length<List>>, int> = 0>
  SPOROS_EXPLICIT_IF(Impl::list_length<List> != dynamic_count)
  KOKKOS_FUNCTION constexpr extents(const List& sizes) {
    constexpr std::size_t count = Impl::list_length<List>;
    for (std::size_t i = 0; i != count; ++i) set(i, count, Impl::list_item<Impl::Index>(sizes, i));
  }

  template <class Other, std::size_t... Given,
            std::enable_if_t<((Fixed == Given || Fixed == dynamic_extent || Given == dynamic_extent) && ...), int> = 0>
  SPOROS_EXPLICIT_IF(((Fixed != dynamic_extent && Given == dynamic_extent) || ...) ||
                     Impl::value_bits<IndexType> < Impl::value_bits<Other>)
  KOKKOS_FUNCTION constexpr extents(const extents<Other, Given...>& other) {
    for (std::size_t r = 0; r != rank(); ++r) set(r, rank(), static_cast<Impl::Index>(other.extent(r)));
  }

  KOKKOS_FUNCTION static constexpr rank_type rank() noexcept { return sizeof...(Fixed); }
  KOKKOS_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return dynamic_count; }

  KOKKOS_FUNCTION static constexpr std::size_t static_extent([[maybe_unused]] rank_type r) noexcept {
    // A fold, because an array look-up would put the extents into a kernel's local memory.
    std::size_t fixed = 0;
    [[maybe_unused]] rank_type d = 0;
    ((fixed = d++ == r ? Fixed : fixed), ...);
    return fixed;
  }
  KOKKOS_FUNCTION constexpr index_type extent(rank_type r) const noexcept {
    return static_extent(r) == dynamic_extent ? m_dynamic[slot(r)] : static_cast<index_type>(static_extent(r));
  }

 private:
  /// How many dimensions before `r` are dynamic.
  KOKKOS_FUNCTION static constexpr std::size_t slot([[maybe_unused]] rank_type r) {
    std::size_t count = 0;
    for (rank_type d = 0; d != rank(); ++d) {
      if (d < r && static_extent(d) == dynamic_extent) ++count;
    }
    return count;
  }

  /// Takes the `i`th of `count` values.
  KOKKOS_FUNCTION constexpr void set(std::size_t i, std::size_t count, Impl::Index value) {
    const std::size_t fixed = count == rank() ? static_extent(i) : dynamic_extent;
    const auto kept = static_cast<index_type>(value);
    if (value < 0) Impl::fail_mdspan("An mdspan's extent is negative.", value, 0);
    if (static_cast<Impl::Index>(kept) != value) {
      Impl::fail_mdspan("An mdspan's extent does not fit its index type.", value, static_cast<Impl::Index>(kept));
    }
    if (fixed == dynamic_extent) {
      m_dynamic[count == rank() ? slot(i) : i] = kept;
    } else if (static_cast<Impl::Index>(fixed) != value) {
      Impl::fail_mdspan("An mdspan's extent differs from its static one.", value, static_cast<Impl::Index>(fixed));
    }
  }

  index_type m_dynamic[Impl::max_of(dynamic_count, 1)] = {};
};

template <class A, std::size_t... FixedA, class B, std::size_t... FixedB>
KOKKOS_FUNCTION constexpr bool operator==(const extents<A, FixedA...>& a, const extents<B, FixedB...>& b) noexcept {
  bool same = sizeof...(FixedA) == sizeof...(FixedB);
  for (std::size_t r = 0; same && r != sizeof...(FixedA); ++r) {
    same = static_cast<std::size_t>(a.extent(r)) == static_cast<std::size_t>(b.extent(r));
  }
  return same;
}
template <class A, std::size_t... FixedA, class B, std::size_t... FixedB>
KOKKOS_FUNCTION constexpr bool operator!=(const extents<A, FixedA...>& a, const extents<B, FixedB...>& b) noexcept {
  return !(a == b);
}

namespace Impl {

template <class IndexType, std::size_t Rank, std::size_t... Fixed>
struct DynamicExtents : DynamicExtents<IndexType, Rank - 1, dynamic_extent, Fixed...> {};
template <class IndexType, std::size_t... Fixed>
struct DynamicExtents<IndexType, 0, Fixed...> : TypeIs<extents<IndexType, Fixed...>> {};

/// static_value as a class, for deduction guides. Once a guide has named the variable template, nvcc treats every later
/// use of it as dependent.
template <class T>
struct DeducedExtent : std::integral_constant<std::size_t, static_value<T>> {};

/// The product of all extents.
template <class Extents>
KOKKOS_FUNCTION constexpr typename Extents::size_type element_count(const Extents& sizes) {
  typename Extents::size_type count = 1;
  for (std::size_t r = 0; r != Extents::rank(); ++r) count *= static_cast<typename Extents::size_type>(sizes.extent(r));
  return count;
}

}  // namespace Impl

/// `Rank` extents that are all given at run time.
template <class IndexType, std::size_t Rank>
using dextents = typename Impl::DynamicExtents<IndexType, Rank>::type;

template <class... Sizes, std::enable_if_t<Impl::are_indices<std::size_t, Sizes...>, int> = 0>
KOKKOS_DEDUCTION_GUIDE explicit extents(Sizes...) -> extents<std::size_t, Impl::DeducedExtent<Sizes>::value...>;

}  // namespace Kokkos
