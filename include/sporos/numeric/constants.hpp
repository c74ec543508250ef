// The mathematical constants of C++20's <numbers>.
#pragma once

#include <sporos/numeric/promotion.hpp>

/// `name_v<T>` is the constant as a floating-point type T, and `name` is the constant as a double.
#define SPOROS_CONSTANT(name, digits)                                                       \
  template <class T>                                                                        \
  inline constexpr T name##_v = static_cast<std::enable_if_t<Impl::is_real<T>, T>>(digits); \
  inline constexpr double name = name##_v<double>

namespace Kokkos::numbers {

SPOROS_CONSTANT(e, 2.718281828459045235360287471352662498L);
SPOROS_CONSTANT(log2e, 1.442695040888963407359924681001892137L);
SPOROS_CONSTANT(log10e, 0.434294481903251827651128918916605082L);
SPOROS_CONSTANT(pi, 3.141592653589793238462643383279502884L);
SPOROS_CONSTANT(inv_pi, 0.318309886183790671537767526745028724L);
SPOROS_CONSTANT(inv_sqrtpi, 0.564189583547756286948079451560772586L);
SPOROS_CONSTANT(ln2, 0.693147180559945309417232121458176568L);
SPOROS_CONSTANT(ln10, 2.302585092994045684017991454684364208L);
SPOROS_CONSTANT(sqrt2, 1.414213562373095048801688724209698079L);
SPOROS_CONSTANT(sqrt3, 1.732050807568877293527446341505872367L);
SPOROS_CONSTANT(inv_sqrt3, 0.577350269189625764509148780501957456L);
SPOROS_CONSTANT(egamma, 0.577215664901532860606512090082402431L);
SPOROS_CONSTANT(phi, 1.618033988749894848204586834365638118L);

}  // namespace Kokkos::numbers

#undef SPOROS_CONSTANT
