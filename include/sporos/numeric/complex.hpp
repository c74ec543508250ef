// std::complex for kernels: the type and its arithmetic. Its math functions are in complex_math.hpp.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

template <class T>
class complex;

namespace Impl {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;

/// The value_type of a std::complex. It is known by its `proj`, so that this file needs no <complex>.
template <class Std>
using StdComplexPart =
    std::enable_if_t<std::is_same_v<decltype(proj(std::declval<const Std&>())), Std>, typename Std::value_type>;

/// The result of an operation on a complex<T> and a real number, or the parts of two complex numbers.
template <class T, class Real>
using CommonComplex = std::enable_if_t<std::is_convertible_v<const Real&, T>,
                                       complex<decltype(std::declval<T>() + std::declval<Real>())>>;

}  // namespace Impl

/// A complex number, aligned to its size so that one instruction can load it.
template <class T>
class alignas(2 * sizeof(T)) complex {
  static_assert(!std::is_integral_v<T> && std::is_same_v<T, std::remove_cv_t<T>>,
                "Kokkos::complex<T> needs a floating-point T without const or volatile.");

 public:
  using value_type = T;

  complex() = default;
  KOKKOS_FUNCTION constexpr complex(T re) noexcept : re_(re) {}
  KOKKOS_FUNCTION constexpr complex(T re, T im) noexcept : re_(re), im_(im) {}

  template <class U, std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  KOKKOS_FUNCTION constexpr complex(const complex<U>& z) noexcept
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}

  /// From a std::complex, which may be read as an array. Its members cannot be called in a kernel.
  template <class Std, class U = Impl::StdComplexPart<Std>>
  KOKKOS_FUNCTION complex(const Std& z) noexcept
      : re_(static_cast<T>(reinterpret_cast<const U*>(&z)[0])),
        im_(static_cast<T>(reinterpret_cast<const U*>(&z)[1])) {}

  /// To a std::complex<T>.
  template <class Std, std::enable_if_t<std::is_same_v<Impl::StdComplexPart<Std>, T>, int> = 0>
  constexpr operator Std() const noexcept {
    return Std(re_, im_);
  }

  KOKKOS_FUNCTION constexpr complex& operator=(T re) noexcept { return *this = complex(re); }

  KOKKOS_FUNCTION constexpr T& real() noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T& imag() noexcept { return im_; }
  KOKKOS_FUNCTION constexpr T real() const noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T imag() const noexcept { return im_; }
  KOKKOS_FUNCTION constexpr void real(T re) noexcept { re_ = re; }
  KOKKOS_FUNCTION constexpr void imag(T im) noexcept { im_ = im; }

  KOKKOS_FUNCTION constexpr complex& operator+=(const complex& z) noexcept { return *this = *this + z; }
  KOKKOS_FUNCTION constexpr complex& operator-=(const complex& z) noexcept { return *this = *this - z; }
  KOKKOS_FUNCTION constexpr complex& operator*=(const complex& z) noexcept { return *this = *this * z; }
  KOKKOS_FUNCTION constexpr complex& operator/=(const complex& z) noexcept { return *this = *this / z; }
  KOKKOS_FUNCTION constexpr complex& operator+=(T x) noexcept { return *this = *this + x; }
  KOKKOS_FUNCTION constexpr complex& operator-=(T x) noexcept { return *this = *this - x; }
  KOKKOS_FUNCTION constexpr complex& operator*=(T x) noexcept { return *this = *this * x; }
  KOKKOS_FUNCTION constexpr complex& operator/=(T x) noexcept { return *this = *this / x; }

  // For `join` functions written with volatile parameters. The first two are templates to keep the type trivially
  // copyable.
  template <class U>
  KOKKOS_FUNCTION complex(const volatile complex<U>& z) noexcept : complex(complex<U>(z.real(), z.imag())) {}
  template <class = void>
  KOKKOS_FUNCTION void operator=(complex z) volatile noexcept {
    re_ = z.re_;
    im_ = z.im_;
  }
  KOKKOS_FUNCTION volatile T& real() volatile noexcept { return re_; }
  KOKKOS_FUNCTION volatile T& imag() volatile noexcept { return im_; }
  KOKKOS_FUNCTION T real() const volatile noexcept { return re_; }
  KOKKOS_FUNCTION T imag() const volatile noexcept { return im_; }
  KOKKOS_FUNCTION void operator+=(complex z) volatile noexcept { *this = complex(*this) + z; }
  KOKKOS_FUNCTION void operator-=(complex z) volatile noexcept { *this = complex(*this) - z; }
  KOKKOS_FUNCTION void operator*=(complex z) volatile noexcept { *this = complex(*this) * z; }
  KOKKOS_FUNCTION void operator/=(complex z) volatile noexcept { *this = complex(*this) / z; }

 private:
  // pykokkos-base specialises this overload of `get`, to take the offsets of the two members by these names.
  template <std::size_t I, class U>
  friend KOKKOS_FUNCTION constexpr const U&& get(const complex<U>&& z) noexcept;

  T re_{};
  T im_{};
};

template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator+(const complex<T>& z) noexcept {
  return z;
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator-(const complex<T>& z) noexcept {
  return {-z.real(), -z.imag()};
}

template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator+(const complex<T>& a, const complex<U>& b) noexcept {
  return {a.real() + b.real(), a.imag() + b.imag()};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator+(const complex<T>& z, U x) noexcept {
  return {z.real() + x, z.imag()};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator+(U x, const complex<T>& z) noexcept {
  return z + x;
}

template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator-(const complex<T>& a, const complex<U>& b) noexcept {
  return {a.real() - b.real(), a.imag() - b.imag()};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator-(const complex<T>& z, U x) noexcept {
  return {z.real() - x, z.imag()};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator-(U x, const complex<T>& z) noexcept {
  return {x - z.real(), -z.imag()};
}

template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator*(const complex<T>& a, const complex<U>& b) noexcept {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator*(const complex<T>& z, U x) noexcept {
  return {z.real() * x, z.imag() * x};
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator*(U x, const complex<T>& z) noexcept {
  return z * x;
}
template <class Std, class T, class U = Impl::StdComplexPart<Std>>
KOKKOS_FUNCTION Impl::CommonComplex<T, U> operator*(const Std& a, const complex<T>& b) noexcept {
  return complex<U>(a) * b;
}

template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator/(const complex<T>& z, U x) noexcept {
  return {z.real() / x, z.imag() / x};
}
/// Smith's method, which never forms |b|² and so overflows only for operands near the limits of the type.
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator/(const complex<T>& a, const complex<U>& b) noexcept {
  using Complex = Impl::CommonComplex<T, U>;
  const bool mostly_real = (b.real() < 0 ? -b.real() : b.real()) >= (b.imag() < 0 ? -b.imag() : b.imag());
  // Otherwise multiply both by -i, which makes the divisor mostly real.
  const Complex top = mostly_real ? Complex(a) : Complex(a.imag(), -a.real());
  const Complex bottom = mostly_real ? Complex(b) : Complex(b.imag(), -b.real());
  if (bottom.imag() == 0) return top / bottom.real();
  const auto ratio = bottom.imag() / bottom.real();
  const Complex scaled(top.real() + top.imag() * ratio, top.imag() - top.real() * ratio);
  return scaled / (bottom.real() + bottom.imag() * ratio);
}
template <class T, class U>
KOKKOS_FUNCTION constexpr Impl::CommonComplex<T, U> operator/(U x, const complex<T>& z) noexcept {
  return Impl::CommonComplex<T, U>(x) / z;
}

template <class T, class U>
KOKKOS_FUNCTION constexpr bool operator==(const complex<T>& a, const complex<U>& b) noexcept {
  return a.real() == b.real() && a.imag() == b.imag();
}
template <class T, class U, class = Impl::CommonComplex<T, U>>
KOKKOS_FUNCTION constexpr bool operator==(const complex<T>& z, U x) noexcept {
  return z.real() == x && z.imag() == 0;
}
template <class T, class Std, class U = Impl::StdComplexPart<Std>, class = void>
KOKKOS_FUNCTION bool operator==(const complex<T>& a, const Std& b) noexcept {
  return a == complex<U>(b);
}

namespace Impl {
/// `bool`, if `Other` is a real number or a std::complex, and so can be compared with a complex<T>.
template <class T, class Other>
using IfComparable = std::enable_if_t<compiles<CommonComplex, T, Other> || compiles<StdComplexPart, Other>, bool>;
}  // namespace Impl

template <class T, class Other>
KOKKOS_FUNCTION constexpr Impl::IfComparable<T, Other> operator==(const Other& a, const complex<T>& b) noexcept {
  return Kokkos::operator==(b, a);
}
template <class T, class U>
KOKKOS_FUNCTION constexpr bool operator!=(const complex<T>& a, const complex<U>& b) noexcept {
  return !(a == b);
}
template <class T, class Other>
KOKKOS_FUNCTION constexpr Impl::IfComparable<T, Other> operator!=(const complex<T>& a, const Other& b) noexcept {
  return !(a == b);
}
template <class T, class Other>
KOKKOS_FUNCTION constexpr Impl::IfComparable<T, Other> operator!=(const Other& a, const complex<T>& b) noexcept {
  return !(b == a);
}

/// The real part for I = 0 and the imaginary part for I = 1, as structured bindings need.
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr T& get(complex<T>& z) noexcept {
  static_assert(I < 2, "A complex has only get<0>, its real part, and get<1>, its imaginary part.");
  return I == 0 ? z.real() : z.imag();
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr const T& get(const complex<T>& z) noexcept {
  return Kokkos::get<I>(const_cast<complex<T>&>(z));
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr T&& get(complex<T>&& z) noexcept {
  return std::move(Kokkos::get<I>(z));
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr const T&& get(const complex<T>&& z) noexcept {
  return std::move(Kokkos::get<I>(z));
}

}  // namespace Kokkos

template <class T>
struct std::tuple_size<Kokkos::complex<T>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I, class T>
struct std::tuple_element<I, Kokkos::complex<T>> {
  using type = T;
};
