// `Impl::LimitsOf<T>`: std::numeric_limits, which standard libraries do not give for __float128.
#pragma once

#include <limits>

namespace Kokkos::Impl {

template <class T>
struct LimitsOf : std::numeric_limits<T> {};

#if defined(KOKKOS_ENABLE_LIBQUADMATH)
template <>
struct LimitsOf<__float128> {
  static constexpr bool has_infinity = true;
  static constexpr int radix = 2;
  static constexpr int digits = 113;
  static constexpr int digits10 = 33;
  static constexpr int max_digits10 = 36;
  static constexpr int min_exponent = -16381;
  static constexpr int min_exponent10 = -4931;
  static constexpr int max_exponent = 16384;
  static constexpr int max_exponent10 = 4932;

  static constexpr __float128 epsilon() { return 0x1p-112; }
  static constexpr __float128 round_error() { return 0.5; }
  static constexpr __float128 min() { return 1 / two_to_the(1 - min_exponent); }
  static constexpr __float128 denorm_min() { return min() * epsilon(); }
  static constexpr __float128 max() { return (2 - epsilon()) * two_to_the(max_exponent - 1); }
  static constexpr __float128 lowest() { return -max(); }
  static constexpr __float128 infinity() { return std::numeric_limits<double>::infinity(); }
  static constexpr __float128 quiet_NaN() { return std::numeric_limits<double>::quiet_NaN(); }
#if defined(__clang__)
  static constexpr __float128 signaling_NaN() { return __builtin_nansf128(""); }
#else
  static constexpr __float128 signaling_NaN() { return __builtin_nansq(""); }
#endif

 private:
  /// Standard C++ has no literal of this range.
  static constexpr __float128 two_to_the(int exponent) {
    if (exponent == 0) return 1;
    const __float128 root = two_to_the(exponent / 2);
    return root * root * (exponent % 2 == 0 ? 1 : 2);
  }
};
#endif

}  // namespace Kokkos::Impl
