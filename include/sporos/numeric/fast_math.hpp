// Arithmetic that stays right under -ffast-math, with which a program may compile these headers. That flag lets the
// compiler regroup products, and fold isnan and isinf to false.
#pragma once

#include <sporos/numeric/math.hpp>

namespace Kokkos::Impl {

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool compiler_assumes_finite = true;
#else
inline constexpr bool compiler_assumes_finite = false;
#endif

/// `value`, of which the compiler then knows nothing, so that it cannot regroup it with what follows.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T opaque(T value) {
  // clang++ has no macro for -fassociative-math, so a host always pays. Kernels would pay with a stack frame.
  if constexpr (std::is_arithmetic_v<T> && (!SPOROS_DEVICE_PASS || compiler_assumes_finite)) {
    const volatile T stored = value;
    return stored;
  } else {
    return value;
  }
}

/// isnan, under any flags.
template <class Real>
KOKKOS_FORCEINLINE_FUNCTION bool is_nan(Real value) {
  if constexpr (compiler_assumes_finite) {
    constexpr std::uint64_t infinity_without_sign = 0xffe0000000000000;
    const auto wide = static_cast<double>(value);
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &wide, sizeof bits);
    return opaque(bits) << 1 > infinity_without_sign;
  } else {
    return Kokkos::isnan(value);
  }
}

/// isfinite, under any flags. An infinity or a NaN minus itself is a NaN.
template <class Real>
KOKKOS_FORCEINLINE_FUNCTION bool is_finite(Real value) {
  if constexpr (compiler_assumes_finite) {
    const auto wide = static_cast<std::conditional_t<std::is_floating_point_v<Real>, Real, double>>(value);
    const auto unknown = opaque(wide);
    return !Impl::is_nan(unknown - opaque(wide));
  } else {
    return Kokkos::isfinite(value);
  }
}

}  // namespace Kokkos::Impl
