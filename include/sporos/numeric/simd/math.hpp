// Math functions of simd values. Each gives, in every lane, exactly what the scalar function does. Those with a vector
// instruction use it, and the rest call the scalar function lane by lane.
#pragma once

#include <sporos/numeric/math.hpp>
#include <sporos/numeric/min_max.hpp>
#include <sporos/numeric/simd/simd.hpp>

namespace Kokkos {

namespace Impl::Simd {

/// What a math function of a simd of T returns. As in <cmath>, integers become doubles.
template <class T, class Abi>
using Real = Experimental::basic_simd<Promoted<T>, Abi>;

/// Integers or a plain number as doubles, so that the 0.5 of `pow(integers, 0.5)` does not become an integer first.
template <class T, class Abi>
struct Widened : Real<T, Abi> {
  template <class U, std::enable_if_t<std::is_convertible_v<U, Experimental::basic_simd<T, Abi>>, int> = 0>
  KOKKOS_FUNCTION Widened(const U& value) : Real<T, Abi>(value) {}
};

/// A further argument, which may also be a plain number.
template <class T, class Abi>
using Operand = std::conditional_t<std::is_integral_v<T>, Widened<T, Abi>, Experimental::basic_simd<T, Abi>>;

}  // namespace Impl::Simd

#define SPOROS_LANE_BY_LANE(name, ...)                                                    \
  Impl::Simd::Real<T, Abi> result;                                                        \
  for (int lane = 0; lane < Abi::width; ++lane) result[lane] = Kokkos::name(__VA_ARGS__); \
  return result;

// The using-declarations let an unqualified call find each function.
#define SPOROS_SIMD_UNARY(name)                                                              \
  template <class T, class Abi>                                                              \
  KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> name(const Experimental::basic_simd<T, Abi>& x) { \
    SPOROS_LANE_BY_LANE(name, x[lane])                                                       \
  }                                                                                          \
  namespace Experimental {                                                                   \
  using Kokkos::name;                                                                        \
  }
#define SPOROS_SIMD_BINARY(name)                                                           \
  template <class T, class Abi>                                                            \
  KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> name(const Experimental::basic_simd<T, Abi>& x, \
                                                const Impl::Simd::Operand<T, Abi>& y) {    \
    SPOROS_LANE_BY_LANE(name, x[lane], y[lane])                                            \
  }                                                                                        \
  namespace Experimental {                                                                 \
  using Kokkos::name;                                                                      \
  }
#define SPOROS_SIMD_INSTRUCTION(name, instruction)                                           \
  template <class T, class Abi>                                                              \
  KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> name(const Experimental::basic_simd<T, Abi>& x) { \
    if constexpr (std::is_floating_point_v<T> &&                                             \
                  Impl::Simd::has_instruction<Impl::Simd::instruction, T, Abi::width>) {     \
      return x.impl_from_bits(Impl::Simd::name(x.impl_register()));                          \
    } else {                                                                                 \
      SPOROS_LANE_BY_LANE(name, x[lane])                                                     \
    }                                                                                        \
  }

// clang-format off
SPOROS_SIMD_INSTRUCTION(sqrt, square_root)  SPOROS_SIMD_INSTRUCTION(trunc, rounding)
SPOROS_SIMD_INSTRUCTION(floor, rounding)    SPOROS_SIMD_INSTRUCTION(ceil, rounding)

SPOROS_SIMD_UNARY(exp)    SPOROS_SIMD_UNARY(exp2)   SPOROS_SIMD_UNARY(expm1)   SPOROS_SIMD_UNARY(cbrt)
SPOROS_SIMD_UNARY(log)    SPOROS_SIMD_UNARY(log2)   SPOROS_SIMD_UNARY(log10)   SPOROS_SIMD_UNARY(log1p)
SPOROS_SIMD_UNARY(sin)    SPOROS_SIMD_UNARY(cos)    SPOROS_SIMD_UNARY(tan)
SPOROS_SIMD_UNARY(asin)   SPOROS_SIMD_UNARY(acos)   SPOROS_SIMD_UNARY(atan)
SPOROS_SIMD_UNARY(sinh)   SPOROS_SIMD_UNARY(cosh)   SPOROS_SIMD_UNARY(tanh)
SPOROS_SIMD_UNARY(asinh)  SPOROS_SIMD_UNARY(acosh)  SPOROS_SIMD_UNARY(atanh)
SPOROS_SIMD_UNARY(erf)    SPOROS_SIMD_UNARY(erfc)   SPOROS_SIMD_UNARY(tgamma)  SPOROS_SIMD_UNARY(lgamma)

SPOROS_SIMD_BINARY(pow)   SPOROS_SIMD_BINARY(hypot)  SPOROS_SIMD_BINARY(atan2)
SPOROS_SIMD_BINARY(fmin)  SPOROS_SIMD_BINARY(fmax)   SPOROS_SIMD_BINARY(fmod)

template <class T, class Abi>
KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> hypot(const Experimental::basic_simd<T, Abi>& x,
                                               const Impl::Simd::Operand<T, Abi>& y,
                                               const Impl::Simd::Operand<T, Abi>& z) {
  SPOROS_LANE_BY_LANE(hypot, x[lane], y[lane], z[lane])
}
// clang-format on

template <class T, class Abi>
KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> fma(const Experimental::basic_simd<T, Abi>& x,
                                             const Impl::Simd::Operand<T, Abi>& y,
                                             const Impl::Simd::Operand<T, Abi>& z) {
  if constexpr (std::is_floating_point_v<T> &&
                Impl::Simd::has_instruction<Impl::Simd::fused_multiply_add, T, Abi::width>) {
    return x.impl_from_bits(Impl::Simd::fma(x.impl_register(), y.impl_register(), z.impl_register()));
  } else {
    SPOROS_LANE_BY_LANE(fma, x[lane], y[lane], z[lane])
  }
}

template <class T, class Abi>
KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> copysign(const Experimental::basic_simd<T, Abi>& magnitude,
                                                  const Impl::Simd::Operand<T, Abi>& sign) {
  if constexpr (std::is_floating_point_v<T> && Impl::Simd::is_packed<T, Abi::width>) {
    using Bits = Experimental::basic_simd<Impl::Simd::MaskLane<T>, Abi>;
    const Bits sign_bit = finite_min_v<Impl::Simd::MaskLane<T>>;
    const Bits bits = (Bits::impl_from_bits(magnitude.impl_lanes()) & ~sign_bit) |
                      (Bits::impl_from_bits(sign.impl_lanes()) & sign_bit);
    return sign.impl_from_bits(bits.impl_lanes());
  } else {
    SPOROS_LANE_BY_LANE(copysign, magnitude[lane], sign[lane])
  }
}

/// The nearest integers, with ties away from zero.
template <class T, class Abi>
KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> round(const Experimental::basic_simd<T, Abi>& x) {
  if constexpr (std::is_floating_point_v<T> && Impl::Simd::has_instruction<Impl::Simd::rounding, T, Abi::width>) {
    // Adding a whole half would round the number just below 0.5 up to 1.
    const Experimental::basic_simd<T, Abi> almost_half = T(0.5) - epsilon_v<T> / 4;
    return Kokkos::trunc(x + Kokkos::copysign(almost_half, x));
  } else {
    SPOROS_LANE_BY_LANE(round, x[lane])
  }
}

template <class T, class Abi>
KOKKOS_FUNCTION Impl::Simd::Real<T, Abi> fabs(const Experimental::basic_simd<T, Abi>& x) {
  return Kokkos::copysign(Impl::Simd::Real<T, Abi>(x), 1);
}

template <class T, class Abi>
KOKKOS_FUNCTION Experimental::basic_simd<T, Abi> abs(const Experimental::basic_simd<T, Abi>& x) {
  if constexpr (std::is_floating_point_v<T>) {
    return Kokkos::fabs(x);
  } else {
    return Experimental::condition(x < 0, -x, x);
  }
}

template <class T, class Abi>
KOKKOS_FUNCTION Experimental::basic_simd<T, Abi> min(const Experimental::basic_simd<T, Abi>& a,
                                                     const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(b < a, b, a);
}

template <class T, class Abi>
KOKKOS_FUNCTION Experimental::basic_simd<T, Abi> max(const Experimental::basic_simd<T, Abi>& a,
                                                     const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(a < b, b, a);
}

namespace Experimental {
using Kokkos::abs, Kokkos::fabs, Kokkos::copysign, Kokkos::min, Kokkos::max;
using Kokkos::floor, Kokkos::ceil, Kokkos::trunc, Kokkos::round;
using Kokkos::sqrt, Kokkos::hypot, Kokkos::fma;
}  // namespace Experimental

}  // namespace Kokkos

#undef SPOROS_LANE_BY_LANE
#undef SPOROS_SIMD_BINARY
#undef SPOROS_SIMD_INSTRUCTION
#undef SPOROS_SIMD_UNARY
