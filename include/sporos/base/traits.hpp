// Small tools for types and integers that every layer uses.
#pragma once

#include <sporos/base/macros.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace Kokkos::Impl {

/// The type of extents, strides, offsets and default loop indices.
using Index = std::int64_t;

/// For a static_assert that fires only when its template is used.
template <class...>
inline constexpr bool never = false;

template <class T>
struct TypeIs {
  using type = T;
};

/// Keeps a function parameter out of template argument deduction.
template <class T>
using NotDeduced = typename TypeIs<T>::type;

template <class T>
using Bare = std::remove_cv_t<std::remove_reference_t<T>>;

template <class...>
struct TypeList {};

template <class Void, class Fallback, template <class...> class Expression, class... Args>
struct Detect : std::false_type {
  using type = Fallback;
};
template <class Fallback, template <class...> class Expression, class... Args>
struct Detect<std::void_t<Expression<Args...>>, Fallback, Expression, Args...> : std::true_type {
  using type = Expression<Args...>;
};

/// Whether `Expression<Args...>` is a type.
template <template <class...> class Expression, class... Args>
inline constexpr bool compiles = Detect<void, void, Expression, Args...>::value;

/// `Expression<Args...>` where that is a type, else `Fallback`.
template <class Fallback, template <class...> class Expression, class... Args>
using DetectedOr = typename Detect<void, Fallback, Expression, Args...>::type;

template <class A, class B>
using EqualityOf = decltype(std::declval<const A&>() == std::declval<const B&>());

template <template <class> class Matches, class Fallback, class... Types>
struct FindFirst : TypeIs<Fallback> {};
template <template <class> class Matches, class Fallback, class First, class... Rest>
struct FindFirst<Matches, Fallback, First, Rest...>
    : std::conditional_t<Matches<First>::value, TypeIs<First>, FindFirst<Matches, Fallback, Rest...>> {};

/// The first of `Types` that `Matches`, else `Fallback`.
template <template <class> class Matches, class Fallback, class... Types>
using FirstOr = typename FindFirst<Matches, Fallback, Types...>::type;

/// Whether a value can serve as an index or an extent: integers, enumerators, and what converts to them.
template <class T>
inline constexpr bool is_index_like = std::is_enum_v<T> || std::is_convertible_v<T, Index>;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T min_of(T a, NotDeduced<T> b) {
  return b < a ? b : a;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T max_of(T a, NotDeduced<T> b) {
  return a < b ? b : a;
}

template <class T>
KOKKOS_FUNCTION constexpr T divide_up(T count, NotDeduced<T> divisor) {
  return count / divisor + (count % divisor > 0 ? 1 : 0);
}

template <class T>
KOKKOS_FUNCTION constexpr T round_up(T count, NotDeduced<T> multiple) {
  return divide_up(count, multiple) * multiple;
}

/// Whether the integer `value` keeps its value as a `To`.
template <class To, class From>
KOKKOS_FUNCTION constexpr bool fits_in(From value) {
  const To converted = static_cast<To>(value);
  return static_cast<From>(converted) == value && (converted > To(0)) == (value > From(0));
}

/// The bytes of `from` as a `To`, cut short or padded with zeros to its size.
template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION To copy_bits(const From& from) {
  union Storage {
    KOKKOS_FUNCTION Storage() : bytes{} {}
    KOKKOS_FUNCTION ~Storage() {}
    unsigned char bytes[sizeof(To)];
    To value;
  } storage;
  __builtin_memcpy(storage.bytes, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
  return storage.value;
}

}  // namespace Kokkos::Impl
