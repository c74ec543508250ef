// `Impl::Libm`, the library behind the math functions: <cmath>, and for __float128 GCC's libquadmath if it is enabled.
#pragma once

#include <cmath>

#if defined(__SYCL_DEVICE_ONLY__) && defined(__SPIR__)
// DPC++'s device library lacks these few.
namespace Kokkos::Impl::Libm {
using namespace std;

// clang-format off
template <class Real> long lround(Real x) { return static_cast<long>(std::round(x)); }
template <class Real> long long llround(Real x) { return static_cast<long long>(std::round(x)); }
template <class Real> long lrint(Real x) { return static_cast<long>(std::rint(x)); }
template <class Real> long long llrint(Real x) { return static_cast<long long>(std::rint(x)); }
template <class Real> Real nearbyint(Real x) { return std::rint(x); }
// clang-format on

template <class Real>
Real scalbln(Real x, long exponent) {
  constexpr long beyond_any = 1 << 16;
  return std::ldexp(x, static_cast<int>(exponent < -beyond_any  ? -beyond_any
                                        : exponent > beyond_any ? beyond_any
                                                                : exponent));
}
}  // namespace Kokkos::Impl::Libm
#elif !defined(KOKKOS_ENABLE_LIBQUADMATH)
namespace Kokkos::Impl {
namespace Libm = std;
}  // namespace Kokkos::Impl
#else
#include <quadmath.h>

#include <type_traits>

// The standard overloads of `name`, and one that takes nothing but a __float128 as its first argument.
#define SPOROS_WITH_QUAD(name)                                                                \
  using std::name;                                                                            \
  template <class T, class... Rest, std::enable_if_t<std::is_same_v<T, __float128>, int> = 0> \
  auto name(T x, Rest... rest) {                                                              \
    return ::name##q(x, rest...);                                                             \
  }

namespace Kokkos::Impl::Libm {

using std::isfinite;
template <class T, std::enable_if_t<std::is_same_v<T, __float128>, int> = 0>
bool isfinite(T x) {
  return ::finiteq(x) != 0;
}

// clang-format off
SPOROS_WITH_QUAD(fabs)    SPOROS_WITH_QUAD(sqrt)     SPOROS_WITH_QUAD(cbrt)       SPOROS_WITH_QUAD(hypot)
SPOROS_WITH_QUAD(exp)     SPOROS_WITH_QUAD(exp2)     SPOROS_WITH_QUAD(expm1)      SPOROS_WITH_QUAD(pow)
SPOROS_WITH_QUAD(log)     SPOROS_WITH_QUAD(log2)     SPOROS_WITH_QUAD(log10)      SPOROS_WITH_QUAD(log1p)
SPOROS_WITH_QUAD(sin)     SPOROS_WITH_QUAD(cos)      SPOROS_WITH_QUAD(tan)        SPOROS_WITH_QUAD(atan2)
SPOROS_WITH_QUAD(asin)    SPOROS_WITH_QUAD(acos)     SPOROS_WITH_QUAD(atan)
SPOROS_WITH_QUAD(sinh)    SPOROS_WITH_QUAD(cosh)     SPOROS_WITH_QUAD(tanh)
SPOROS_WITH_QUAD(asinh)   SPOROS_WITH_QUAD(acosh)    SPOROS_WITH_QUAD(atanh)
SPOROS_WITH_QUAD(erf)     SPOROS_WITH_QUAD(erfc)     SPOROS_WITH_QUAD(tgamma)     SPOROS_WITH_QUAD(lgamma)
SPOROS_WITH_QUAD(ceil)    SPOROS_WITH_QUAD(floor)    SPOROS_WITH_QUAD(trunc)      SPOROS_WITH_QUAD(nearbyint)
SPOROS_WITH_QUAD(round)   SPOROS_WITH_QUAD(lround)   SPOROS_WITH_QUAD(llround)
SPOROS_WITH_QUAD(rint)    SPOROS_WITH_QUAD(lrint)    SPOROS_WITH_QUAD(llrint)
SPOROS_WITH_QUAD(fmin)    SPOROS_WITH_QUAD(fmax)     SPOROS_WITH_QUAD(fdim)       SPOROS_WITH_QUAD(fma)
SPOROS_WITH_QUAD(fmod)    SPOROS_WITH_QUAD(modf)     SPOROS_WITH_QUAD(remainder)  SPOROS_WITH_QUAD(remquo)
SPOROS_WITH_QUAD(frexp)   SPOROS_WITH_QUAD(ldexp)    SPOROS_WITH_QUAD(scalbn)     SPOROS_WITH_QUAD(scalbln)
SPOROS_WITH_QUAD(logb)    SPOROS_WITH_QUAD(ilogb)    SPOROS_WITH_QUAD(copysign)   SPOROS_WITH_QUAD(nextafter)
SPOROS_WITH_QUAD(isinf)   SPOROS_WITH_QUAD(isnan)    SPOROS_WITH_QUAD(signbit)

}  // namespace Kokkos::Impl::Libm
// clang-format on

#undef SPOROS_WITH_QUAD
#endif
