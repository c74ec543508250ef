// The order of a sort without a comparator. It is that of the GPU vendors' radix sorts, so that all back ends agree.
#pragma once

#include <sporos/numeric/half.hpp>

namespace Kokkos::Impl::Sorting {

template <class Key>
inline constexpr bool has_ordered_bits = is_number<Key> && sizeof(Key) <= 8;

template <std::size_t Bytes>
using UnsignedOf = std::conditional_t<Bytes <= 2, std::conditional_t<Bytes == 1, std::uint8_t, std::uint16_t>,
                                      std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>;

/// An unsigned integer that orders as `key` does. The two zeros are equal, and a NaN lies beyond the infinity of its
/// sign.
template <class Key>
KOKKOS_FORCEINLINE_FUNCTION UnsignedOf<sizeof(Key)> ordered_bits(Key key) {
  using Bits = UnsignedOf<sizeof(Key)>;
  constexpr int sign_position = 8 * sizeof(Key) - 1;
  constexpr Bits sign = Bits(1) << sign_position;
  Bits bits = 0;
  __builtin_memcpy(&bits, &key, sizeof key);
  if constexpr (is_real<Key>) {
    const auto ones_if_negative = static_cast<Bits>(0 - (bits >> sign_position));
    const auto magnitude = static_cast<Bits>(bits & ~sign);
    const auto twos_complement = static_cast<Bits>((magnitude ^ ones_if_negative) - ones_if_negative);
    return static_cast<Bits>(sign + twos_complement);
  } else {
    return std::is_signed_v<Key> ? bits ^ sign : bits;
  }
}

/// `operator<`, but with a place for NaN.
struct Ascending {
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Key>
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const Key& a, const Key& b) const {
    if constexpr (is_real<Key> && has_ordered_bits<Key>) {
      return ordered_bits(a) < ordered_bits(b);
    } else {
      return a < b;
    }
  }
};

/// Whether a radix sort gives the order that `Compare` asks for.
template <class Key, class Compare>
inline constexpr bool sorts_by_radix = has_ordered_bits<Key> && std::is_same_v<Compare, Ascending>;

}  // namespace Kokkos::Impl::Sorting
