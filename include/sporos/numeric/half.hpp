// half_t and bhalf_t: 16-bit floating-point types with one layout, and the same results, under every compiler.
#pragma once

#include <sporos/numeric/half_rounding.hpp>
#include <sporos/numeric/math.hpp>

#include <iosfwd>

#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false

namespace Kokkos::Impl {

/// Arithmetic is done in float and rounded. A float has over twice the digits, so the result is correctly rounded.
/// Arithmetic with a wider floating-point type is that type's own, by way of `operator float`.
template <int FractionBits>
class Float16 {
 public:
  Float16() = default;

  template <class T, std::enable_if_t<is_number<T>, int> = 0>
  KOKKOS_FUNCTION constexpr Float16(T value) noexcept : m_bits(narrow(round_to_odd_float(value))) {}

  KOKKOS_FUNCTION constexpr operator float() const noexcept {
    if (__builtin_is_constant_evaluated()) return Format16<FractionBits>::widen(m_bits);
    return HardwareFormat16<FractionBits>::widen(m_bits);
  }

  KOKKOS_FUNCTION static constexpr Float16 impl_from_bits(unsigned bits) noexcept {
    Float16 result{};
    result.m_bits = static_cast<std::uint16_t>(bits);
    return result;
  }

  KOKKOS_FUNCTION constexpr Float16 operator+() const noexcept { return *this; }
  KOKKOS_FUNCTION constexpr Float16 operator-() const noexcept { return impl_from_bits(m_bits ^ 0x8000U); }
  KOKKOS_FUNCTION constexpr Float16& operator++() noexcept { return *this += 1; }
  KOKKOS_FUNCTION constexpr Float16& operator--() noexcept { return *this -= 1; }
  KOKKOS_FUNCTION constexpr Float16 operator++(int) noexcept {
    const Float16 old = *this;
    ++*this;
    return old;
  }
  KOKKOS_FUNCTION constexpr Float16 operator--(int) noexcept {
    const Float16 old = *this;
    --*this;
    return old;
  }

 private:
  KOKKOS_FUNCTION static constexpr std::uint16_t narrow(float value) noexcept {
    if (__builtin_is_constant_evaluated()) return Format16<FractionBits>::narrow(value);
    return HardwareFormat16<FractionBits>::narrow(value);
  }

  std::uint16_t m_bits;
};

// Two numbers of one 16-bit type, or one and an integer, give that type.
#define SPOROS_FLOAT16_OPERATOR(op)                                                                            \
  template <int F, class T, std::enable_if_t<std::is_integral_v<T> || std::is_same_v<T, Float16<F>>, int> = 0> \
  KOKKOS_FUNCTION constexpr Float16<F> operator op(Float16<F> a, T b) noexcept {                               \
    return static_cast<float>(a) op static_cast<float>(b);                                                     \
  }                                                                                                            \
  template <int F, class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>                                  \
  KOKKOS_FUNCTION constexpr Float16<F> operator op(T a, Float16<F> b) noexcept {                               \
    return static_cast<float>(a) op static_cast<float>(b);                                                     \
  }                                                                                                            \
  template <int F, class T>                                                                                    \
  KOKKOS_FUNCTION constexpr Float16<F>& operator op##=(Float16<F>& a, const T & b) noexcept {                  \
    return a = a op b;                                                                                         \
  }
SPOROS_FLOAT16_OPERATOR(+)
SPOROS_FLOAT16_OPERATOR(-)
SPOROS_FLOAT16_OPERATOR(*)
SPOROS_FLOAT16_OPERATOR(/)
#undef SPOROS_FLOAT16_OPERATOR

// The built-in comparisons would serve, but nvcc lets a kernel read a constant such as infinity_v<half_t> only by
// value.
#define SPOROS_FLOAT16_COMPARISON(op)                                                            \
  template <int F, class T, std::enable_if_t<is_number<T>, int> = 0>                             \
  KOKKOS_FUNCTION constexpr bool operator op(Float16<F> a, T b) noexcept {                       \
    return static_cast<float>(a) op static_cast<std::conditional_t<is_float16<T>, float, T>>(b); \
  }                                                                                              \
  template <int F, class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>                  \
  KOKKOS_FUNCTION constexpr bool operator op(T a, Float16<F> b) noexcept {                       \
    return a op static_cast<float>(b);                                                           \
  }
SPOROS_FLOAT16_COMPARISON(==)
SPOROS_FLOAT16_COMPARISON(!=)
SPOROS_FLOAT16_COMPARISON(<)
SPOROS_FLOAT16_COMPARISON(<=)
SPOROS_FLOAT16_COMPARISON(>)
SPOROS_FLOAT16_COMPARISON(>=)
#undef SPOROS_FLOAT16_COMPARISON

template <class Char, class Traits, int FractionBits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Float16<FractionBits>& x) {
  if (double value = 0; in >> value) x = value;
  return in;
}

}  // namespace Kokkos::Impl

namespace Kokkos {

/// The next 16-bit number after `from`, in the direction of `to`.
template <int FractionBits>
KOKKOS_FUNCTION Impl::Float16<FractionBits> nextafter(Impl::Float16<FractionBits> from,
                                                      Impl::Float16<FractionBits> to) {
  using Half = Impl::Float16<FractionBits>;
  if (Kokkos::isunordered(from, to)) return from + to;
  if (from == to) return to;
  if (from == 0) return Half::impl_from_bits(to > 0 ? 0x0001 : 0x8001);
  const unsigned bits = Kokkos::bit_cast<std::uint16_t>(from);
  return Half::impl_from_bits((from < to) == (from > 0) ? bits + 1 : bits - 1);
}

namespace Experimental {

using Kokkos::nextafter;

/// IEEE binary16: 5 exponent bits and 10 fraction bits.
using half_t = Kokkos::Impl::Float16<10>;

/// bfloat16: a float's 8 exponent bits, and 7 fraction bits.
using bhalf_t = Kokkos::Impl::Float16<7>;

template <class T>
KOKKOS_FUNCTION constexpr half_t cast_to_half(T value) {
  return value;
}
template <class T>
KOKKOS_FUNCTION constexpr bhalf_t cast_to_bhalf(T value) {
  return value;
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_half(half_t value) {
  return static_cast<T>(value);
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_bhalf(bhalf_t value) {
  return static_cast<T>(value);
}

}  // namespace Experimental
}  // namespace Kokkos

/// The numeric traits in limits.hpp read this. What it does not state is as for float.
template <int FractionBits>
class std::numeric_limits<Kokkos::Impl::Float16<FractionBits>> : public std::numeric_limits<float> {
  using Half = Kokkos::Impl::Float16<FractionBits>;
  using Format = Kokkos::Impl::Format16<FractionBits>;
  static constexpr bool is_binary16 = FractionBits == 10;

 public:
  static constexpr bool is_iec559 = is_binary16;
  static constexpr int digits = FractionBits + 1;
  static constexpr int digits10 = is_binary16 ? 3 : 2;
  static constexpr int max_digits10 = is_binary16 ? 5 : 4;
  static constexpr int min_exponent = 2 - Format::bias;
  static constexpr int max_exponent = Format::bias + 1;
  static constexpr int min_exponent10 = is_binary16 ? -4 : -37;
  static constexpr int max_exponent10 = is_binary16 ? 4 : 38;

  KOKKOS_FUNCTION static constexpr Half min() noexcept { return Half::impl_from_bits(Format::least_normal); }
  KOKKOS_FUNCTION static constexpr Half max() noexcept { return Half::impl_from_bits(Format::infinity - 1); }
  KOKKOS_FUNCTION static constexpr Half lowest() noexcept { return -max(); }
  KOKKOS_FUNCTION static constexpr Half epsilon() noexcept { return power_of_two(-FractionBits); }
  KOKKOS_FUNCTION static constexpr Half round_error() noexcept { return power_of_two(-1); }
  KOKKOS_FUNCTION static constexpr Half denorm_min() noexcept { return Half::impl_from_bits(1); }
  KOKKOS_FUNCTION static constexpr Half infinity() noexcept { return Half::impl_from_bits(Format::infinity); }
  KOKKOS_FUNCTION static constexpr Half quiet_NaN() noexcept { return Half::impl_from_bits(Format::quiet_nan); }
  KOKKOS_FUNCTION static constexpr Half signaling_NaN() noexcept { return Half::impl_from_bits(Format::infinity + 1); }

 private:
  KOKKOS_FUNCTION static constexpr Half power_of_two(int exponent) noexcept {
    return Half::impl_from_bits(static_cast<unsigned>(Format::bias + exponent) << FractionBits);
  }
};
