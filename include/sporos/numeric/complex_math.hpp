// The math functions and stream operators of Kokkos::complex, with the branch cuts of the standard library. The square
// root, tanh and the inverse functions use Kahan's formulas, which lose no digits near zero or beside a cut.
#pragma once

#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/constants.hpp>
#include <sporos/numeric/math.hpp>

#include <iosfwd>
#include <string>

namespace Kokkos {

namespace Impl {
template <class T>
KOKKOS_FUNCTION constexpr complex<T> times_i(const complex<T>& z) {
  return {-z.imag(), z.real()};
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> over_i(const complex<T>& z) {
  return {z.imag(), -z.real()};
}
/// `factor * x`, where a zero stays zero even though `factor` has overflowed.
template <class T>
KOKKOS_FUNCTION constexpr T scale_unless_zero(T factor, T x) {
  return x == 0 ? x : factor * x;
}
}  // namespace Impl

template <class T>
KOKKOS_FUNCTION constexpr T real(const complex<T>& z) noexcept {
  return z.real();
}
template <class T>
KOKKOS_FUNCTION constexpr T imag(const complex<T>& z) noexcept {
  return z.imag();
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> conj(const complex<T>& z) noexcept {
  return {z.real(), -z.imag()};
}
/// The square of the magnitude.
template <class T>
KOKKOS_FUNCTION constexpr T norm(const complex<T>& z) noexcept {
  return z.real() * z.real() + z.imag() * z.imag();
}

// A real number is a complex number too.
template <class T>
KOKKOS_FUNCTION constexpr Impl::Promoted<T> real(T x) noexcept {
  return x;
}
template <class T>
KOKKOS_FUNCTION constexpr Impl::Promoted<T> imag(T) noexcept {
  return 0;
}
template <class T>
KOKKOS_FUNCTION constexpr complex<Impl::Promoted<T>> conj(T x) noexcept {
  return Kokkos::real(x);
}
template <class T>
KOKKOS_FUNCTION constexpr Impl::Promoted<T> norm(T x) noexcept {
  return Kokkos::real(x) * Kokkos::real(x);
}

/// The number with this magnitude and phase angle.
template <class T>
KOKKOS_FUNCTION complex<T> polar(T magnitude, T angle = T()) {
  return {magnitude * Kokkos::cos(angle), Impl::scale_unless_zero(magnitude, Kokkos::sin(angle))};
}

template <class T>
KOKKOS_FUNCTION T abs(const complex<T>& z) {
  return Kokkos::hypot(z.real(), z.imag());
}

/// The root in the right half-plane.
template <class T>
KOKKOS_FUNCTION complex<T> sqrt(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (x == 0 && y == 0) return {0, y};
  if (Kokkos::isinf(y)) return {Kokkos::fabs(y), y};
  // Scale by an even power of two, so that the sum neither overflows nor loses digits to underflow.
  const T size = Kokkos::fmax(Kokkos::fabs(x), Kokkos::fabs(y));
  const T scale = size > 1 ? T(0.5) : size < norm_min_v<T> / epsilon_v<T> ? 1 / epsilon_v<T> : T(1);
  const complex<T> scaled = z * scale * scale;
  const T larger = Kokkos::sqrt((Kokkos::fabs(scaled.real()) + Kokkos::abs(scaled)) / 2) / scale;
  const T smaller = Kokkos::fabs(y) / (2 * larger);
  return {x >= 0 ? larger : smaller, Kokkos::copysign(x >= 0 ? smaller : larger, y)};
}

template <class T>
KOKKOS_FUNCTION complex<T> exp(const complex<T>& z) {
  return Kokkos::polar(Kokkos::exp(z.real()), z.imag());
}
template <class Std, class T = Impl::StdComplexPart<Std>>
KOKKOS_FUNCTION complex<T> exp(const Std& z) {
  return Kokkos::exp(complex<T>(z));
}

template <class T>
KOKKOS_FUNCTION complex<T> log(const complex<T>& z) {
  const T angle = Kokkos::atan2(z.imag(), z.real());
  const T larger = Kokkos::fmax(Kokkos::fabs(z.real()), Kokkos::fabs(z.imag()));
  if (!(larger > T(0.5) && larger < 2)) return {Kokkos::log(Kokkos::abs(z)), angle};
  // Near the unit circle, |z| would round away what the logarithm depends on.
  const T smaller = larger == Kokkos::fabs(z.real()) ? z.imag() : z.real();
  return {Kokkos::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, angle};
}

template <class T>
KOKKOS_FUNCTION complex<T> log10(const complex<T>& z) {
  return Kokkos::log(z) * T(numbers::log10e_v<T>);
}

template <class T, class U, class Real = Impl::Promoted<T, U>>
KOKKOS_FUNCTION complex<Real> pow(const complex<T>& base, U exponent) {
  const complex<Real> z = base;
  const Real angle = Kokkos::atan2(z.imag(), z.real());
  return Kokkos::polar(Kokkos::pow(Kokkos::abs(z), Real(exponent)), Real(exponent) * angle);
}
template <class T, class U, class Real = Impl::Promoted<T, U>>
KOKKOS_FUNCTION complex<Real> pow(const complex<T>& base, const complex<U>& exponent) {
  if (exponent.imag() == 0 || base == 0) return Kokkos::pow(base, exponent.real());
  return Kokkos::exp(exponent * Kokkos::log(complex<Real>(base)));
}
template <class T, class U, class Real = Impl::Promoted<T, U>>
KOKKOS_FUNCTION complex<Real> pow(T base, const complex<U>& exponent) {
  return Kokkos::pow(complex<Real>(Real(base)), exponent);
}

template <class T>
KOKKOS_FUNCTION complex<T> sinh(const complex<T>& z) {
  return {Kokkos::sinh(z.real()) * Kokkos::cos(z.imag()),
          Impl::scale_unless_zero(Kokkos::cosh(z.real()), Kokkos::sin(z.imag()))};
}

template <class T>
KOKKOS_FUNCTION complex<T> cosh(const complex<T>& z) {
  return {Kokkos::cosh(z.real()) * Kokkos::cos(z.imag()),
          Impl::scale_unless_zero(Kokkos::sinh(z.real()), Kokkos::sin(z.imag()))};
}

template <class T>
KOKKOS_FUNCTION complex<T> tanh(const complex<T>& z) {
  const T x = z.real();
  if (Kokkos::fabs(x) > T(0.4) * digits_v<T>) {  // tanh(x) rounds to ±1, and sinh²(x) may overflow.
    return {Kokkos::copysign(T(1), x), 2 * Kokkos::sin(2 * z.imag()) * Kokkos::exp(-2 * Kokkos::fabs(x))};
  }
  const T tangent = Kokkos::tan(z.imag());
  const T secant_squared = 1 + tangent * tangent;
  const T sinh_x = Kokkos::sinh(x);
  const complex<T> top(secant_squared * sinh_x * Kokkos::sqrt(1 + sinh_x * sinh_x), tangent);
  return top / (1 + secant_squared * sinh_x * sinh_x);
}

template <class T>
KOKKOS_FUNCTION complex<T> sin(const complex<T>& z) {
  return Impl::over_i(Kokkos::sinh(Impl::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> cos(const complex<T>& z) {
  return Kokkos::cosh(Impl::times_i(z));
}
template <class T>
KOKKOS_FUNCTION complex<T> tan(const complex<T>& z) {
  return Impl::over_i(Kokkos::tanh(Impl::times_i(z)));
}

template <class T>
KOKKOS_FUNCTION complex<T> asin(const complex<T>& z) {
  const complex<T> below = Kokkos::sqrt(1 - z);
  const complex<T> above = Kokkos::sqrt(1 + z);
  return {Kokkos::atan2(z.real(), (below * above).real()), Kokkos::asinh((Kokkos::conj(below) * above).imag())};
}

template <class T>
KOKKOS_FUNCTION complex<T> acos(const complex<T>& z) {
  const complex<T> below = Kokkos::sqrt(1 - z);
  const complex<T> above = Kokkos::sqrt(1 + z);
  return {2 * Kokkos::atan2(below.real(), above.real()), Kokkos::asinh((Kokkos::conj(above) * below).imag())};
}

template <class T>
KOKKOS_FUNCTION complex<T> acosh(const complex<T>& z) {
  const complex<T> angle = Kokkos::acos(z);
  return {Kokkos::fabs(angle.imag()), Kokkos::copysign(angle.real(), z.imag())};
}

template <class T>
KOKKOS_FUNCTION complex<T> atanh(const complex<T>& z) {
  const T x = Kokkos::fabs(z.real());
  const T y = z.imag();
  if (Kokkos::fmax(x, Kokkos::fabs(y)) > 1 / epsilon_v<T>) {  // The squares below may overflow.
    return {(1 / z).real(), Kokkos::copysign(numbers::pi_v<T> / 2, y)};
  }
  const bool at_branch_point = x == 1 && Kokkos::fabs(y) < epsilon_v<T>;  // There y² alone may underflow.
  const T magnitude = at_branch_point ? (T(numbers::ln2_v<T>) - Kokkos::log(Kokkos::fabs(y))) / 2
                                      : Kokkos::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return {Kokkos::copysign(magnitude, z.real()), Kokkos::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

template <class T>
KOKKOS_FUNCTION complex<T> asinh(const complex<T>& z) {
  return Impl::over_i(Kokkos::asin(Impl::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> atan(const complex<T>& z) {
  return Impl::over_i(Kokkos::atanh(Impl::times_i(z)));
}

/// Writes `(real,imag)`, padded as a whole to the stream's width.
template <class Char, class Traits, class T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  // A string stream would do, but the caller may not have included <sstream>.
  struct Buffer : std::basic_streambuf<Char, Traits> {
    typename Traits::int_type overflow(typename Traits::int_type character) override {
      text += Traits::to_char_type(character);
      return Traits::not_eof(character);
    }
    std::basic_string<Char, Traits> text;
  } buffer;
  std::basic_ostream<Char, Traits> parts(&buffer);
  parts.flags(out.flags());
  parts.precision(out.precision());
  parts.imbue(out.getloc());
  parts << '(' << z.real() << ',' << z.imag() << ')';
  return out << buffer.text;
}

/// Reads `real`, `(real)` or `(real,imag)`. Anything else fails the stream and leaves `z` as it was.
template <class Char, class Traits, class T>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  const auto accept = [&in](char expected) {
    Char found{};
    if (in >> found && found != in.widen(expected)) in.putback(found);
    return found == in.widen(expected);
  };
  complex<T> value;
  const bool in_parentheses = accept('(');
  in >> value.real();
  if (in_parentheses && accept(',')) in >> value.imag();
  if (in_parentheses && !accept(')')) in.setstate(in.failbit);
  if (in) z = value;
  return in;
}

}  // namespace Kokkos
