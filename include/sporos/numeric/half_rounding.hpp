// Conversions between float and the two 16-bit formats. All round to nearest, ties to even, so the hardware's
// instructions and the portable code give the same numbers.
#pragma once

#include <sporos/numeric/bits.hpp>

namespace Kokkos::Impl {

/// A float that rounds to 16 bits as `value` would. Where it is inexact its last bit is set ("round to odd"), so that a
/// value just beside a tie does not become the tie.
template <class T>
KOKKOS_FUNCTION constexpr float round_to_odd_float(T value) {
  if constexpr (std::is_integral_v<T> && sizeof(T) > 4) {
    constexpr T dropped = 0x7ff;  // The bits that a double may have no room for.
    const T high = value / (T(1) << 53);
    if (high != 0 && (value & dropped) != 0) value = (value & ~dropped) | (dropped + 1);
    return round_to_odd_float(static_cast<double>(value));
  } else if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
    return round_to_odd_float(static_cast<double>(value));
  } else if constexpr (sizeof(T) <= 4) {
    return static_cast<float>(value);
  } else {
    const auto nearest = static_cast<float>(value);
    if (!(nearest < value || nearest > value)) return nearest;
    const bool overshot = value > 0 ? nearest > value : nearest < value;
    return Kokkos::bit_cast<float>((Kokkos::bit_cast<std::uint32_t>(nearest) - (overshot ? 1 : 0)) | 1);
  }
}

/// `bits` without its lowest `count` bits, rounded to nearest, ties to even.
KOKKOS_INLINE_FUNCTION constexpr std::uint32_t shift_and_round(std::uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

/// The format with a sign bit, `15 - FractionBits` exponent bits and `FractionBits` fraction bits.
template <int FractionBits>
struct Format16 {
  static constexpr int dropped_bits = 23 - FractionBits;
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr std::uint16_t sign = 0x8000;
  static constexpr std::uint16_t least_normal = 1 << FractionBits;
  static constexpr std::uint16_t infinity = sign - least_normal;
  static constexpr std::uint16_t quiet_nan = infinity | least_normal >> 1;
  static constexpr std::uint32_t float_infinity = 0x7f800000;
  static constexpr std::uint32_t bias_difference = std::uint32_t(127 - bias) << 23;

  KOKKOS_FUNCTION static constexpr std::uint32_t narrow_magnitude(std::uint32_t bits) {
    if (bits > float_infinity) return quiet_nan;
    if (bias_difference == 0 || bits >= bias_difference + (1 << 23)) {
      return min_of(shift_and_round(bits - bias_difference, dropped_bits), infinity);
    }
    const int below_normal = 128 - bias - static_cast<int>(bits >> 23);
    return shift_and_round((bits & 0x7fffff) | 0x800000, min_of(dropped_bits + below_normal, 25));
  }

  KOKKOS_FUNCTION static constexpr std::uint16_t narrow(float value) {
    const auto bits = Kokkos::bit_cast<std::uint32_t>(value);
    return static_cast<std::uint16_t>((bits >> 16 & sign) | narrow_magnitude(bits & 0x7fffffff));
  }

  KOKKOS_FUNCTION static constexpr float widen(std::uint16_t bits) {
    if constexpr (bias_difference == 0) {
      return Kokkos::bit_cast<float>(std::uint32_t(bits) << 16);
    } else {
      const std::uint32_t magnitude = bits & (sign - 1);
      const std::uint32_t normal = (magnitude << dropped_bits) + bias_difference;
      const float subnormal = static_cast<float>(magnitude) / (1 << (bias - 1 + FractionBits));
      std::uint32_t wide = magnitude < least_normal ? Kokkos::bit_cast<std::uint32_t>(subnormal) : normal;
      if (magnitude >= infinity) wide |= float_infinity;
      return Kokkos::bit_cast<float>(wide | std::uint32_t(bits & sign) << 16);
    }
  }
};

/// Format16's conversions, by one instruction where the target has it.
template <int FractionBits>
struct HardwareFormat16 : Format16<FractionBits> {};

#if defined(__CUDA_ARCH__)
template <>
struct HardwareFormat16<10> {
  KOKKOS_FUNCTION static std::uint16_t narrow(float value) {
    std::uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
  }
  KOKKOS_FUNCTION static float widen(std::uint16_t bits) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};
#if __CUDA_ARCH__ >= 800
template <>
struct HardwareFormat16<7> : Format16<7> {
  KOKKOS_FUNCTION static std::uint16_t narrow(float value) {
    std::uint16_t bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
  }
};
#endif
#elif !defined(__NVCC__) && \
    (SPOROS_DEVICE_PASS || defined(__aarch64__) || (defined(__F16C__) && defined(__FLT16_MAX__)))
template <>
struct HardwareFormat16<10> {
#if defined(__aarch64__) && !SPOROS_DEVICE_PASS
  using Native = __fp16;
#else
  __extension__ typedef _Float16 Native;  // NOLINT(modernize-use-using): __extension__ needs a typedef.
#endif
  KOKKOS_FUNCTION static std::uint16_t narrow(float value) {
    const auto native = static_cast<Native>(value);
    return Kokkos::bit_cast<std::uint16_t>(native);
  }
  KOKKOS_FUNCTION static float widen(std::uint16_t bits) {
    Native native;
    __builtin_memcpy(&native, &bits, sizeof bits);
    return native;
  }
};
#endif

}  // namespace Kokkos::Impl
