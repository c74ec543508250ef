// The starting values of the built-in reducers.
#pragma once

#include <sporos/base/traits.hpp>
#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/half.hpp>
#include <sporos/numeric/limits.hpp>

namespace Kokkos {

namespace Impl {

template <class T>
struct ArithmeticIdentity {
  KOKKOS_FUNCTION static constexpr T sum() { return T(0); }
  KOKKOS_FUNCTION static constexpr T prod() { return T(1); }
  KOKKOS_FUNCTION static constexpr T min() { return highest; }
  KOKKOS_FUNCTION static constexpr T max() { return lowest; }
  KOKKOS_FUNCTION static constexpr T land() { return T(1); }
  KOKKOS_FUNCTION static constexpr T lor() { return T(0); }
  KOKKOS_FUNCTION static constexpr T band() { return static_cast<T>(-1); }
  KOKKOS_FUNCTION static constexpr T bor() { return T(0); }

 private:
  // The minimum of infinities is infinite, unless the compiler has been told that there are none.
  using Limits = LimitsOf<T>;
  static constexpr bool infinite = Limits::has_infinity && __FINITE_MATH_ONLY__ == 0;
  static constexpr T highest = infinite ? Limits::infinity() : Limits::max();
  static constexpr T lowest = infinite ? static_cast<T>(T(0) - highest) : Limits::lowest();
};

template <class Half>
struct HalfIdentity {
  KOKKOS_FUNCTION static Half sum() { return Half(0.0F); }
  KOKKOS_FUNCTION static Half prod() { return Half(1.0F); }
  KOKKOS_FUNCTION static Half min() { return Half(ArithmeticIdentity<float>::min()); }
  KOKKOS_FUNCTION static Half max() { return Half(ArithmeticIdentity<float>::max()); }
};

struct NoIdentity {};

}  // namespace Impl

/// The value that each operation leaves unchanged. Specialise it to use a built-in reducer with a type of your own.
template <class T>
struct reduction_identity
    : std::conditional_t<std::is_arithmetic_v<T> || Impl::is_quad<T>, Impl::ArithmeticIdentity<T>, Impl::NoIdentity> {};

template <class T>
struct reduction_identity<complex<T>> {
  KOKKOS_FUNCTION static constexpr complex<T> sum() { return {T(0), T(0)}; }
  KOKKOS_FUNCTION static constexpr complex<T> prod() { return {T(1), T(0)}; }
};

template <>
struct reduction_identity<Experimental::half_t> : Impl::HalfIdentity<Experimental::half_t> {};
template <>
struct reduction_identity<Experimental::bhalf_t> : Impl::HalfIdentity<Experimental::bhalf_t> {};

}  // namespace Kokkos
