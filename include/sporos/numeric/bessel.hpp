// The cylindrical Bessel and Hankel functions of order 0 and 1, computed in double precision. I and K are evaluated in
// the right half-plane; the rest follow from the connection formulas in chapter 10 of the DLMF.
#pragma once

#include <sporos/numeric/complex_math.hpp>

namespace Kokkos::Impl::Bessel {

using Complex = complex<double>;

/// K(z) exp(z) sqrt(2z/π), which tends to 1. It is a multiple of ∫ exp(-s²) s^2n (1 + s²/2z)^(n - 1/2) ds, for which
/// the trapezoidal rule is exact to rounding if |z| > 2 on the right, or |z| > 25 anywhere.
KOKKOS_INLINE_FUNCTION Complex scaled_k(int order, const Complex& z) {
  constexpr double step = 0.2;
  const Complex reciprocal = 0.5 / z;
  Complex sum;
  for (int k = 32; k > 0; --k) {
    const double square = k * k * step * step;
    const Complex root = Kokkos::sqrt(1 + square * reciprocal);
    sum += Kokkos::exp(-square) * (order == 0 ? 1 / root : 2 * square * root);
  }
  return (2 * sum + (order == 0 ? 1 : 0)) * step * numbers::inv_sqrtpi;
}

KOKKOS_INLINE_FUNCTION double parity(int order) { return order == 0 ? 1 : -1; }

/// +1 on and above the real axis, and -1 below it.
KOKKOS_INLINE_FUNCTION double side(const Complex& z) { return z.imag() < 0 ? -1 : 1; }

KOKKOS_INLINE_FUNCTION Complex i_on_the_right(int order, const Complex& z) {
  if (Kokkos::abs(z) <= 25) {
    // The midpoint rule for the mean of exp(z cos t) cos(nt), folded into a quarter of the circle.
    constexpr int nodes = 16;
    Complex sum;
    for (int k = 0; k < nodes; ++k) {
      const double cosine = Kokkos::cos((k + 0.5) * numbers::pi / (2 * nodes));
      sum += order == 0 ? Kokkos::cosh(cosine * z) : cosine * Kokkos::sinh(cosine * z);
    }
    return sum / nodes;
  }
  const Complex root = Kokkos::sqrt(2 * numbers::pi * z);
  if (z.imag() == 0) return (scaled_k(order, -z) / root).real() * Kokkos::exp(z.real());
  const Complex decaying = side(z) * parity(order) * times_i(Kokkos::exp(-z) * scaled_k(order, z));
  return (Kokkos::exp(z) * scaled_k(order, -z) + decaying) / root;
}

KOKKOS_INLINE_FUNCTION Complex k_on_the_right(int order, const Complex& z) {
  if (z == 0) return infinity_v<double>;
  if (Kokkos::abs(z) > 2) return Kokkos::exp(-z) * scaled_k(order, z) * Kokkos::sqrt(numbers::pi / 2 / z);
  // The ascending series. `term` is that of I, and `harmonic` is 1 + 1/2 + ... + 1/k.
  const Complex logarithm = Kokkos::log(z / 2) + numbers::egamma;
  Complex term = order == 0 ? Complex(1) : z / 2;
  Complex sum;
  double harmonic = 0;
  for (int k = 0; k < 14; ++k) {
    sum += term * (harmonic + 0.5 * order / (k + 1) - logarithm);
    harmonic += 1.0 / (k + 1);
    term *= z * z / (4 * (k + 1) * (k + 1 + order));
  }
  return order == 0 ? sum : 1 / z - sum;
}

KOKKOS_INLINE_FUNCTION Complex modified_first_kind(int order, const Complex& z) {
  return z.real() < 0 ? parity(order) * i_on_the_right(order, -z) : i_on_the_right(order, z);
}

KOKKOS_INLINE_FUNCTION Complex modified_second_kind(int order, const Complex& z) {
  if (z.real() >= 0) return k_on_the_right(order, z);
  return parity(order) * k_on_the_right(order, -z) - side(z) * numbers::pi * times_i(i_on_the_right(order, -z));
}

KOKKOS_INLINE_FUNCTION Complex first_kind(int order, const Complex& z) {
  const Complex rotated = modified_first_kind(order, over_i(z));
  const Complex value = order == 0 ? rotated : times_i(rotated);
  return z.imag() == 0 ? Complex(value.real()) : value;
}

/// The Hankel function J + sign * iY.
KOKKOS_INLINE_FUNCTION Complex hankel(int order, double sign, const Complex& z) {
  if (z == 0) return {order == 0 ? 1.0 : 0.0, -sign * infinity_v<double>};
  // One of the two decays on this side of the real axis, and comes from K. The other is the rest of 2J.
  const Complex k = k_on_the_right(order, side(z) * over_i(z)) * (2 / numbers::pi);
  const Complex decaying = order == 0 ? side(z) * over_i(k) : -k;
  return sign == side(z) ? decaying : 2 * first_kind(order, z) - decaying;
}

KOKKOS_INLINE_FUNCTION Complex second_kind(int order, const Complex& z) {
  if (z.imag() == 0 && z.real() >= 0) return hankel(order, 1, z).imag();
  return side(z) * over_i(hankel(order, side(z), z) - first_kind(order, z));
}

}  // namespace Kokkos::Impl::Bessel

namespace Kokkos::Experimental {

// The two optional arguments tune Kokkos's own method. They have no effect here.
#define SPOROS_BESSEL(name, function, ...)                                                \
  template <class Complex, class Real = double, class Integer = int>                      \
  KOKKOS_FUNCTION Complex name(const Complex& z, const Real& = {}, const Integer& = {}) { \
    return Kokkos::Impl::Bessel::function(__VA_ARGS__, z);                                \
  }

/// J0 and J1.
SPOROS_BESSEL(cyl_bessel_j0, first_kind, 0)
SPOROS_BESSEL(cyl_bessel_j1, first_kind, 1)
/// Y0 and Y1. Like K and the Hankel functions, on the negative real axis they take their values from above it.
SPOROS_BESSEL(cyl_bessel_y0, second_kind, 0)
SPOROS_BESSEL(cyl_bessel_y1, second_kind, 1)
/// I0 and I1.
SPOROS_BESSEL(cyl_bessel_i0, modified_first_kind, 0)
SPOROS_BESSEL(cyl_bessel_i1, modified_first_kind, 1)
/// K0 and K1.
SPOROS_BESSEL(cyl_bessel_k0, modified_second_kind, 0)
SPOROS_BESSEL(cyl_bessel_k1, modified_second_kind, 1)
/// The Hankel functions of the first kind, J + iY, of order 0 and 1.
SPOROS_BESSEL(cyl_bessel_h10, hankel, 0, +1)
SPOROS_BESSEL(cyl_bessel_h11, hankel, 1, +1)
/// The Hankel functions of the second kind, J - iY, of order 0 and 1.
SPOROS_BESSEL(cyl_bessel_h20, hankel, 0, -1)
SPOROS_BESSEL(cyl_bessel_h21, hankel, 1, -1)

#undef SPOROS_BESSEL

}  // namespace Kokkos::Experimental
