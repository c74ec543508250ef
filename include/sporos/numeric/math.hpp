// <cmath> for kernels, with the standard overloads and promotions, and the same for half_t and bhalf_t.
//
// Every overload is a template, so it loses a tie with the C library's function. That keeps `sqrt(2.0)` unambiguous
// after `using namespace Kokkos;`.
#pragma once

#include <sporos/numeric/limits.hpp>
#include <sporos/numeric/math_library.hpp>

#define SPOROS_OLD_SPELLING(name) \
  namespace Experimental {        \
  using Kokkos::name;             \
  }

// The three floating-point overloads do not deduce their argument, so that they accept whatever converts to it.
#define SPOROS_UNARY_OVERLOAD(Result, name, Real)   \
  template <class = void>                           \
  KOKKOS_INLINE_FUNCTION Result name(Real x) {      \
    return Impl::Libm::name(Impl::Native<Real>(x)); \
  }
#define SPOROS_UNARY_SET(name, ForFloat, ForDouble, ForLongDouble, ForOthers) \
  SPOROS_UNARY_OVERLOAD(ForFloat, name, float)                                \
  SPOROS_UNARY_OVERLOAD(ForDouble, name, double)                              \
  SPOROS_UNARY_OVERLOAD(ForLongDouble, name, long double)                     \
  template <class T, class Real = Impl::IfConverted<T>>                       \
  KOKKOS_INLINE_FUNCTION ForOthers name(T x) {                                \
    return Impl::Libm::name(Impl::Native<Real>(x));                           \
  }                                                                           \
  SPOROS_OLD_SPELLING(name)

// Real f(Real), Integer f(Real) and bool f(Real).
#define SPOROS_UNARY(name)                                              \
  SPOROS_UNARY_SET(name, float, double, long double, Impl::Promoted<T>) \
  using ::name##f, ::name##l;
#define SPOROS_UNARY_RETURNING(Integer, name)                \
  SPOROS_UNARY_SET(name, Integer, Integer, Integer, Integer) \
  using ::name##f, ::name##l;
#define SPOROS_PREDICATE(name) SPOROS_UNARY_SET(name, bool, bool, bool, bool)

// Real f(Real, Real).
#define SPOROS_BINARY_OVERLOAD(name, Real)                                 \
  template <class = void>                                                  \
  KOKKOS_INLINE_FUNCTION Real name(Real x, Real y) {                       \
    return Impl::Libm::name(Impl::Native<Real>(x), Impl::Native<Real>(y)); \
  }
#define SPOROS_BINARY(name)                                                \
  SPOROS_BINARY_OVERLOAD(name, float)                                      \
  SPOROS_BINARY_OVERLOAD(name, double)                                     \
  SPOROS_BINARY_OVERLOAD(name, long double)                                \
  template <class T, class U, class Real = Impl::IfConverted<T, U>>        \
  KOKKOS_INLINE_FUNCTION Impl::Promoted<T, U> name(T x, U y) {             \
    return Impl::Libm::name(Impl::Native<Real>(x), Impl::Native<Real>(y)); \
  }                                                                        \
  SPOROS_OLD_SPELLING(name)                                                \
  using ::name##f, ::name##l;

// Real f(Real, Exponent).
#define SPOROS_WITH_EXPONENT(name, Exponent)                              \
  template <class T, class Real = Impl::Computed<T>>                      \
  KOKKOS_INLINE_FUNCTION Impl::Promoted<T> name(T x, Exponent exponent) { \
    return Impl::Libm::name(Impl::Native<Real>(x), exponent);             \
  }                                                                       \
  using ::name##f, ::name##l;

// bool f(Real, Real), which is false for a NaN and raises no floating-point exception.
#define SPOROS_COMPARISON(name, comparison)                                                    \
  template <class T, class U, class Real = Impl::Computed<T, U>>                               \
  KOKKOS_INLINE_FUNCTION bool name(T x, U y) {                                                 \
    return !Kokkos::isunordered(x, y) && static_cast<Real>(x) comparison static_cast<Real>(y); \
  }

// nvcc would warn that a GPU has no long double, even for a call on the host.
#if defined(__NVCC__) && defined(__CUDACC__)
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20208
#endif

namespace Kokkos {

namespace Impl {
/// What the standard library is given for a `Real`. A GPU has no long double, and computes in double.
template <class Real>
using Native = std::conditional_t<SPOROS_DEVICE_PASS != 0 && std::is_same_v<Real, long double>, double, Real>;

/// Computed, for arguments that have no overload of their own.
template <class T, class... Rest>
using IfConverted = std::enable_if_t<!(std::is_floating_point_v<T> && !is_quad<T> && (std::is_same_v<T, Rest> && ...)),
                                     Computed<T, Rest...>>;
}  // namespace Impl

// clang-format off
SPOROS_UNARY(fabs)   SPOROS_UNARY(sqrt)   SPOROS_UNARY(cbrt)
SPOROS_UNARY(exp)    SPOROS_UNARY(exp2)   SPOROS_UNARY(expm1)
SPOROS_UNARY(log)    SPOROS_UNARY(log2)   SPOROS_UNARY(log10)   SPOROS_UNARY(log1p)  SPOROS_UNARY(logb)
SPOROS_UNARY(sin)    SPOROS_UNARY(cos)    SPOROS_UNARY(tan)
SPOROS_UNARY(asin)   SPOROS_UNARY(acos)   SPOROS_UNARY(atan)
SPOROS_UNARY(sinh)   SPOROS_UNARY(cosh)   SPOROS_UNARY(tanh)
SPOROS_UNARY(asinh)  SPOROS_UNARY(acosh)  SPOROS_UNARY(atanh)
SPOROS_UNARY(erf)    SPOROS_UNARY(erfc)   SPOROS_UNARY(tgamma)  SPOROS_UNARY(lgamma)
SPOROS_UNARY(ceil)   SPOROS_UNARY(floor)  SPOROS_UNARY(trunc)
SPOROS_UNARY(round)  SPOROS_UNARY(rint)   SPOROS_UNARY(nearbyint)

SPOROS_UNARY_RETURNING(long, lround)  SPOROS_UNARY_RETURNING(long long, llround)
SPOROS_UNARY_RETURNING(long, lrint)   SPOROS_UNARY_RETURNING(long long, llrint)
SPOROS_UNARY_RETURNING(int, ilogb)

SPOROS_BINARY(pow)   SPOROS_BINARY(hypot)      SPOROS_BINARY(atan2)
SPOROS_BINARY(fmin)  SPOROS_BINARY(fmax)       SPOROS_BINARY(fdim)
SPOROS_BINARY(fmod)  SPOROS_BINARY(remainder)  SPOROS_BINARY(copysign)  SPOROS_BINARY(nextafter)

SPOROS_WITH_EXPONENT(frexp, int*)  SPOROS_WITH_EXPONENT(ldexp, int)
SPOROS_WITH_EXPONENT(scalbn, int)  SPOROS_WITH_EXPONENT(scalbln, long)

SPOROS_PREDICATE(isfinite)  SPOROS_PREDICATE(isinf)  SPOROS_PREDICATE(isnan)  SPOROS_PREDICATE(signbit)

/// Whether either number is a NaN.
template <class T, class U, class = Impl::Computed<T, U>>
KOKKOS_INLINE_FUNCTION bool isunordered(T x, U y) {
  return Kokkos::isnan(x) || Kokkos::isnan(y);
}

SPOROS_COMPARISON(isless, <)     SPOROS_COMPARISON(islessequal, <=)  SPOROS_COMPARISON(islessgreater, !=)
SPOROS_COMPARISON(isgreater, >)  SPOROS_COMPARISON(isgreaterequal, >=)

using ::fmaf, ::fmal, ::modff, ::modfl, ::remquof, ::remquol, ::nanl;
using std::nexttoward, ::nexttowardf, ::nexttowardl;
// clang-format on

/// A quiet NaN. A kernel ignores `payload`, since not every GPU's library can read it.
template <class = void>
KOKKOS_INLINE_FUNCTION double nan([[maybe_unused]] const char* payload) {
  KOKKOS_IF_ON_HOST((return ::nan(payload);))
  KOKKOS_IF_ON_DEVICE((return quiet_NaN_v<double>;))
}
template <class = void>
KOKKOS_INLINE_FUNCTION float nanf([[maybe_unused]] const char* payload) {
  KOKKOS_IF_ON_HOST((return ::nanf(payload);))
  KOKKOS_IF_ON_DEVICE((return quiet_NaN_v<float>;))
}

/// The absolute value. As in the standard library, there is none for unsigned int and wider.
#define SPOROS_ABS(specifier, T, expression) \
  template <class = void>                    \
  KOKKOS_FUNCTION specifier T abs(T x) {     \
    return expression;                       \
  }
SPOROS_ABS(constexpr, int, x < 0 ? -x : x)
SPOROS_ABS(constexpr, long, x < 0 ? -x : x)
SPOROS_ABS(constexpr, long long, x < 0 ? -x : x)
SPOROS_ABS(inline, float, Kokkos::fabs(x))
SPOROS_ABS(inline, double, Kokkos::fabs(x))
SPOROS_ABS(inline, long double, Kokkos::fabs(x))
template <class T, std::enable_if_t<Impl::is_quad<T>, int> = 0>
T abs(T x) {
  return Kokkos::fabs(x);
}
template <int FractionBits>
KOKKOS_INLINE_FUNCTION Impl::Float16<FractionBits> abs(Impl::Float16<FractionBits> x) {
  return Kokkos::fabs(x);
}

/// x * y + z, rounded once.
template <class T, class U, class V, class Real = Impl::Computed<T, U, V>>
KOKKOS_INLINE_FUNCTION Impl::Promoted<T, U, V> fma(T x, U y, V z) {
  // Rounding through float would be a second rounding.
  using Exact = std::conditional_t<Impl::is_float16<Impl::Promoted<T, U, V>>, double, Impl::Native<Real>>;
  return Impl::Libm::fma(static_cast<Exact>(x), static_cast<Exact>(y), static_cast<Exact>(z));
}

/// The length of (x, y, z), without needless overflow or underflow.
template <class T, class U, class V, class Real = Impl::Computed<T, U, V>>
KOKKOS_INLINE_FUNCTION Impl::Promoted<T, U, V> hypot(T x, U y, V z) {
  const Real square = Real(x) * Real(x) + Real(y) * Real(y) + Real(z) * Real(z);
  if (square >= norm_min_v<Real> / epsilon_v<Real> && square <= finite_max_v<Real>) return Kokkos::sqrt(square);
  return Kokkos::hypot(Kokkos::hypot(Real(x), Real(y)), Real(z));
}

/// The remainder of x / y, with the sign and low bits of the quotient in `*quotient`.
template <class T, class U, class Real = Impl::Computed<T, U>>
KOKKOS_INLINE_FUNCTION Impl::Promoted<T, U> remquo(T x, U y, int* quotient) {
  return Impl::Libm::remquo(Impl::Native<Real>(x), Impl::Native<Real>(y), quotient);
}

/// The fractional part of x, with the integral part in `*whole`.
template <class T, class Real = Impl::Computed<T>>
KOKKOS_INLINE_FUNCTION T modf(Impl::NotDeduced<T> x, T* whole) {
  Impl::Native<Real> integral = 0;
  const Real fraction = Impl::Libm::modf(Impl::Native<Real>(x), &integral);
  *whole = integral;
  return fraction;
}

/// FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL or FP_NORMAL.
template <class T, class Real = Impl::Computed<T>>
KOKKOS_INLINE_FUNCTION int fpclassify(T x) {
  constexpr auto least_normal = norm_min_v<Impl::Promoted<T>>;
  const Real magnitude = Kokkos::fabs(static_cast<Real>(x));
  if (Kokkos::isnan(magnitude)) return FP_NAN;
  if (Kokkos::isinf(magnitude)) return FP_INFINITE;
  if (magnitude == 0) return FP_ZERO;
  return magnitude < static_cast<Real>(least_normal) ? FP_SUBNORMAL : FP_NORMAL;
}

template <class T, class = Impl::Computed<T>>
KOKKOS_INLINE_FUNCTION bool isnormal(T x) {
  return Kokkos::fpclassify(x) == FP_NORMAL;
}

/// 1 / x.
template <class T, class Real = Impl::Computed<T>>
KOKKOS_INLINE_FUNCTION Impl::Promoted<T> rcp(T x) {
  return 1 / static_cast<Real>(x);
}

/// 1 / sqrt(x).
template <class T, class Real = Impl::Computed<T>>
KOKKOS_INLINE_FUNCTION Impl::Promoted<T> rsqrt(T x) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  if constexpr (std::is_same_v<Real, float>) {
    return ::rsqrtf(x);
  } else {
    return ::rsqrt(static_cast<double>(x));
  }
#else
  return 1 / Impl::Libm::sqrt(static_cast<Real>(x));
#endif
}

template <class = void>
KOKKOS_INLINE_FUNCTION float rcpf(float x) {
  return 1 / x;
}
template <class = void>
inline long double rcpl(long double x) {
  return 1 / x;
}
template <class = void>
KOKKOS_INLINE_FUNCTION float rsqrtf(float x) {
  return Kokkos::rsqrt(x);
}
template <class = void>
inline long double rsqrtl(long double x) {
  return 1 / ::sqrtl(x);
}

SPOROS_OLD_SPELLING(abs)

}  // namespace Kokkos

#if defined(__NVCC__) && defined(__CUDACC__)
#pragma nv_diagnostic pop
#endif

#undef SPOROS_ABS
#undef SPOROS_BINARY
#undef SPOROS_BINARY_OVERLOAD
#undef SPOROS_COMPARISON
#undef SPOROS_OLD_SPELLING
#undef SPOROS_PREDICATE
#undef SPOROS_UNARY
#undef SPOROS_UNARY_OVERLOAD
#undef SPOROS_UNARY_RETURNING
#undef SPOROS_UNARY_SET
#undef SPOROS_WITH_EXPONENT
