// Integers of 128 bits, for kernels too. SPIR-V has no such type.
#pragma once

#include <sporos/numeric/bits.hpp>

namespace Kokkos::Impl {

/// In two's complement. It is two words, so it needs no more alignment than an MPI buffer has.
struct Int128 {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  KOKKOS_FORCEINLINE_FUNCTION static Int128 from(std::int64_t value) {
    return {static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 63)};
  }

  KOKKOS_FORCEINLINE_FUNCTION static Int128 product(std::uint64_t a, std::uint64_t b) {
#if defined(SPOROS_LACKS_INT128)
    constexpr std::uint64_t half = 0xffffffff;
    const std::uint64_t lower = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
    const std::uint64_t upper = (a & half) * (b >> 32) + (lower & half);
    return {a * b, (a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32)};
#else
    return {a * b, static_cast<std::uint64_t>(__uint128_t(a) * b >> 64)};
#endif
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(Int128 other) {
#if defined(SPOROS_LACKS_INT128)
    low += other.low;
    high += other.high + (low < other.low ? 1 : 0);
#else
    const __uint128_t sum = (__uint128_t(high) << 64 | low) + (__uint128_t(other.high) << 64 | other.low);
    *this = {static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64)};
#endif
  }

  KOKKOS_FUNCTION Int128 operator-() const { return {~low + 1, ~high + (low == 0 ? 1 : 0)}; }

  /// For 0 to 127 bits.
  KOKKOS_FUNCTION Int128 operator<<(int bits) const {
    if (bits >= 64) return {0, low << (bits - 64)};
    return {low << bits, high << bits | low >> 1 >> (63 - bits)};
  }

  /// Keeps the sign. For 1 to 63 bits.
  KOKKOS_FUNCTION Int128 operator>>(int bits) const {
    return {low >> bits | high << (64 - bits), static_cast<std::uint64_t>(static_cast<std::int64_t>(high) >> bits)};
  }

  KOKKOS_FUNCTION bool is_zero() const { return (low | high) == 0; }
  KOKKOS_FUNCTION bool has_top_bit() const { return high >> 63 != 0; }
  KOKKOS_FUNCTION int leading_zeros() const {
    return high != 0 ? Kokkos::countl_zero(high) : 64 + Kokkos::countl_zero(low);
  }
};

}  // namespace Kokkos::Impl
