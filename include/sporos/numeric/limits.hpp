// std::numeric_limits as separate traits, whose values kernels can read.
#pragma once

#include <sporos/numeric/promotion.hpp>
#include <sporos/numeric/quad_limits.hpp>

/// `name<T>::value` and `name_v<T>`. Where the trait does not apply to T, `name<T>` has no value.
#define SPOROS_NUMERIC_TRAIT(name, applies, member)                 \
  namespace Impl {                                                  \
  template <class T, bool = applies<T>>                             \
  struct Limit_##name {};                                           \
  template <class T>                                                \
  struct Limit_##name<T, true> {                                    \
    static constexpr auto value = LimitsOf<T>::member;              \
  };                                                                \
  }                                                                 \
  namespace Experimental {                                          \
  template <class T>                                                \
  struct name : Kokkos::Impl::Limit_##name<std::remove_cv_t<T>> {}; \
  template <class T>                                                \
  inline constexpr auto name##_v = name<T>::value;                  \
  }                                                                 \
  using Experimental::name;                                         \
  using Experimental::name##_v

namespace Kokkos {

SPOROS_NUMERIC_TRAIT(finite_min, is_number, lowest());
SPOROS_NUMERIC_TRAIT(finite_max, is_number, max());
SPOROS_NUMERIC_TRAIT(infinity, is_real, infinity());
SPOROS_NUMERIC_TRAIT(epsilon, is_real, epsilon());
SPOROS_NUMERIC_TRAIT(round_error, is_real, round_error());
SPOROS_NUMERIC_TRAIT(norm_min, is_real, min());
SPOROS_NUMERIC_TRAIT(denorm_min, is_real, denorm_min());
SPOROS_NUMERIC_TRAIT(quiet_NaN, is_real, quiet_NaN());
SPOROS_NUMERIC_TRAIT(signaling_NaN, is_real, signaling_NaN());

SPOROS_NUMERIC_TRAIT(digits, is_number, digits);
SPOROS_NUMERIC_TRAIT(digits10, is_number, digits10);
SPOROS_NUMERIC_TRAIT(radix, is_number, radix);
SPOROS_NUMERIC_TRAIT(max_digits10, is_real, max_digits10);
SPOROS_NUMERIC_TRAIT(min_exponent, is_real, min_exponent);
SPOROS_NUMERIC_TRAIT(min_exponent10, is_real, min_exponent10);
SPOROS_NUMERIC_TRAIT(max_exponent, is_real, max_exponent);
SPOROS_NUMERIC_TRAIT(max_exponent10, is_real, max_exponent10);

}  // namespace Kokkos

#undef SPOROS_NUMERIC_TRAIT
