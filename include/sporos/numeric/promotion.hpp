// Which types count as numbers, and the type that a math function of them returns.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

template <int FractionBits>
class Float16;

template <class T>
inline constexpr bool is_float16 = false;
template <int FractionBits>
inline constexpr bool is_float16<Float16<FractionBits>> = true;

template <class T>
inline constexpr bool is_quad = false;
#if defined(KOKKOS_ENABLE_LIBQUADMATH)
template <>
inline constexpr bool is_quad<__float128> = true;
#endif

template <class T>
inline constexpr bool is_real = std::is_floating_point_v<T> || is_float16<T> || is_quad<T>;

template <class T>
inline constexpr bool is_number = std::is_integral_v<T> || is_real<T>;

template <class T>
using AtLeastFloat = std::conditional_t<std::is_integral_v<T>, double, std::conditional_t<is_float16<T>, float, T>>;

template <bool AllNumbers, class... T>
struct Promotion {};
template <class T, class... Rest>
struct Promotion<true, T, Rest...> {
  using computed = std::common_type_t<AtLeastFloat<T>, AtLeastFloat<Rest>...>;
  using result = std::conditional_t<is_float16<T> && (std::is_same_v<T, Rest> && ...), T, computed>;
};

template <class... T>
struct PromotionOf : Promotion<(is_number<T> && ...), T...> {};

/// The type in which a math function of these numbers is computed: as in <cmath>, and float for the 16-bit types.
template <class... T>
using Computed = typename PromotionOf<T...>::computed;

/// The type that it returns: Computed, unless all of the arguments have one 16-bit type.
template <class... T>
using Promoted = typename PromotionOf<T...>::result;

}  // namespace Kokkos::Impl
