// The exponential integral and the error functions of a complex argument. They are computed in double precision.
#pragma once

#include <sporos/numeric/complex_math.hpp>

namespace Kokkos {

// `Complex` is always complex<double>. As templates, these cost no compile time in a file that does not call them.
namespace Impl {

/// erfcx in the right half-plane: the trapezoidal rule for (z/π) ∫ exp(-t²) / (z² + t²) dt, plus the residue of the
/// pole at t = iz (Chiarella and Reichel). The rule's error is exp(-π²/step²).
template <class Complex>
KOKKOS_FUNCTION Complex erfcx_on_the_right(const Complex& z) {
  constexpr double step = 0.5;
  constexpr int nodes = 14;
  if (Kokkos::isinf(z.real())) return 0;
  if (Kokkos::abs(z) > 1e8) return numbers::inv_sqrtpi / z;

  // Of the nodes k * step and (k + 1/2) * step, take the set that keeps away from the pole.
  const bool shifted = Kokkos::fabs(Kokkos::remainder(z.imag(), step)) < step / 4;
  Complex sum = shifted ? Complex() : 1 / z;
  for (int k = nodes; k > 0; --k) {
    const double t = (shifted ? k - 0.5 : k) * step;
    sum += 2 * Kokkos::exp(-t * t) * z / (z * z + t * t);
  }
  sum *= step / numbers::pi;
  if (z.real() >= numbers::pi / step) return sum;
  const Complex growth = Kokkos::exp(2 * numbers::pi / step * z);
  return sum + 2 * Kokkos::exp(z * z) / (shifted ? 1 + growth : 1 - growth);
}

/// exp(z²). Where that underflows z² is not formed, since it may overflow.
template <class Complex>
KOKKOS_FUNCTION Complex exp_of_square(const Complex& z) {
  if (Kokkos::fabs(z.imag()) - Kokkos::fabs(z.real()) > 28) return 0;
  return Kokkos::exp(z * z);
}

/// erf by its Taylor series, for |z| < 1.
template <class Complex>
KOKKOS_FUNCTION Complex erf_near_zero(const Complex& z) {
  Complex sum;
  for (int k = 19; k >= 0; --k) sum = 1.0 / (2 * k + 1) - sum * z * z / (k + 1);
  return 2 * numbers::inv_sqrtpi * z * sum;
}

}  // namespace Impl

namespace Experimental {

/// The exponential integral E1(x). It is infinity at zero, and minus infinity for a negative x.
template <class T>
KOKKOS_FUNCTION Kokkos::Impl::Promoted<T> expint1(T argument) {
  const auto x = static_cast<double>(argument);
  if (x < 0) return -infinity_v<double>;
  double tail = 0;
  if (x <= 1) {
    for (int k = 18; k > 0; --k) tail = x / k * (1.0 / k - tail);
    return tail - numbers::egamma - Kokkos::log(x);
  }
  // A continued fraction, which converges the faster the larger x is.
  for (int k = x < 100 ? 12 + static_cast<int>(100 / x) : 12; k > 0; --k) tail = k * k / (x + 2 * k + 1 - tail);
  return Kokkos::exp(-x) / (x + 1 - tail);
}

/// The scaled complementary error function, exp(z²) erfc(z).
template <class T>
KOKKOS_FUNCTION complex<T> erfcx(const complex<T>& argument) {
  const complex<double> z = argument;
  if (z.real() >= 0) return Kokkos::Impl::erfcx_on_the_right(z);
  if (z == -infinity_v<double>) return -z;
  return 2 * Kokkos::Impl::exp_of_square(z) - Kokkos::Impl::erfcx_on_the_right(-z);
}
template <class T>
KOKKOS_FUNCTION Kokkos::Impl::Promoted<T> erfcx(T x) {
  return Experimental::erfcx(complex<double>(static_cast<double>(x))).real();
}

/// The error function.
template <class T>
KOKKOS_FUNCTION complex<T> erf(const complex<T>& argument) {
  const double sign = argument.real() < 0 ? -1 : 1;
  const complex<double> z = sign * complex<double>(argument);
  if (z.imag() == 0) return complex<double>(sign * Kokkos::erf(z.real()));
  if (Kokkos::abs(z) < 1) return sign * Kokkos::Impl::erf_near_zero(z);
  complex<double> value =
      1 - Kokkos::Impl::exp_of_square(Kokkos::Impl::times_i(z)) * Kokkos::Impl::erfcx_on_the_right(z);
  if (z.real() == 0) value.real(0);
  return sign * value;
}

}  // namespace Experimental
}  // namespace Kokkos
