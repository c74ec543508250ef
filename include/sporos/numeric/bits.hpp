// C++20's <bit> for kernels. Each function works in constant expressions, and uses the hardware's instruction
// elsewhere.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

namespace Impl {

template <class T, class Result = T>
using IfUnsigned = std::enable_if_t<std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short> ||
                                        std::is_same_v<T, unsigned> || std::is_same_v<T, unsigned long> ||
                                        std::is_same_v<T, unsigned long long>,
                                    Result>;

template <class To, class From>
using IfBitCastable = std::enable_if_t<
    sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>, To>;

template <class T>
inline constexpr int bits_in = 8 * sizeof(T);

/// Kokkos 5 follows the correction of C++20 that made bit_width return an int.
template <class T>
using BitWidth = std::conditional_t<KOKKOS_VERSION_MAJOR >= 5, int, T>;

}  // namespace Impl

/// The same bytes as another type of the same size.
template <class To, class From>
KOKKOS_FUNCTION constexpr Impl::IfBitCastable<To, From> bit_cast(const From& from) noexcept {
#if defined(__NVCC__) && __GNUC__ >= 11
  if constexpr (std::is_array_v<From>) {
    return Impl::copy_bits<To>(from);  // The builtin crashes nvcc's code generator on an array.
  } else {
    return __builtin_bit_cast(To, from);
  }
#elif defined(__clang__) || __GNUC__ >= 11
  return __builtin_bit_cast(To, from);
#else
  return Impl::copy_bits<To>(from);
#endif
}

/// An integer with its bytes in reverse order.
template <class T>
KOKKOS_FUNCTION constexpr std::enable_if_t<std::is_integral_v<T>, T> byteswap(T x) noexcept {
  if constexpr (sizeof(T) == 1) {
    return x;
  } else {
    // Compilers know this pattern, and emit one instruction for it.
    using Half =
        std::conditional_t<sizeof(T) == 2, std::uint8_t,
                           std::conditional_t<sizeof(T) == 4, std::uint16_t,
                                              std::conditional_t<sizeof(T) == 8, std::uint32_t, std::uint64_t>>>;
    const auto bits = static_cast<std::make_unsigned_t<T>>(x);
    const decltype(bits) low = Kokkos::byteswap(static_cast<Half>(bits));
    const decltype(bits) high = Kokkos::byteswap(static_cast<Half>(bits >> Impl::bits_in<Half>));
    return static_cast<T>(low << Impl::bits_in<Half> | high);
  }
}

/// The number of ones.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, int> popcount(T x) noexcept {
#if defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return sizeof(T) > 4 ? __popcll(x) : __popc(static_cast<unsigned>(x));
#endif
  return sizeof(T) > 4 ? __builtin_popcountll(x) : __builtin_popcount(static_cast<unsigned>(x));
}

/// The number of zeros above the highest one.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, int> countl_zero(T x) noexcept {
  constexpr int padding = sizeof(T) > 4 ? 0 : 32 - Impl::bits_in<T>;
#if defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return (sizeof(T) > 4 ? __clzll(x) : __clz(static_cast<int>(x))) - padding;
#endif
  if (x == 0) return Impl::bits_in<T>;
  return (sizeof(T) > 4 ? __builtin_clzll(x) : __builtin_clz(static_cast<unsigned>(x))) - padding;
}

/// The number of zeros below the lowest one.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, int> countr_zero(T x) noexcept {
#if defined(__CUDA_ARCH__)
  return Kokkos::popcount(static_cast<T>(~x & (x - 1)));
#else
  if (x == 0) return Impl::bits_in<T>;
  return sizeof(T) > 4 ? __builtin_ctzll(x) : __builtin_ctz(static_cast<unsigned>(x));
#endif
}

/// The number of ones above the highest zero.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, int> countl_one(T x) noexcept {
  return Kokkos::countl_zero(static_cast<T>(~x));
}

/// The number of ones below the lowest zero.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, int> countr_one(T x) noexcept {
  return Kokkos::countr_zero(static_cast<T>(~x));
}

/// Whether `x` is a power of two.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, bool> has_single_bit(T x) noexcept {
  return x != 0 && (x & (x - 1)) == 0;
}

/// The number of bits needed to hold `x`.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T, Impl::BitWidth<T>> bit_width(T x) noexcept {
  return static_cast<Impl::BitWidth<T>>(Impl::bits_in<T> - Kokkos::countl_zero(x));
}

/// The greatest power of two that is at most `x`, or zero.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T> bit_floor(T x) noexcept {
  return static_cast<T>(x == 0 ? 0 : T(1) << (Kokkos::bit_width(x) - 1));
}

/// The least power of two that is at least `x`. It must fit in T.
template <class T>
KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T> bit_ceil(T x) noexcept {
  return static_cast<T>(x <= 1 ? 1 : T(1) << Kokkos::bit_width(static_cast<T>(x - 1)));
}

/// `x` rotated to the left; a negative count rotates to the right.
template <class T>
[[nodiscard]] KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T> rotl(T x, int count) noexcept {
  constexpr unsigned wrap = Impl::bits_in<T> - 1;
  const auto left = static_cast<unsigned>(count);
  return static_cast<T>(x << (left & wrap) | x >> (-left & wrap));
}

/// `x` rotated to the right; a negative count rotates to the left.
template <class T>
[[nodiscard]] KOKKOS_FUNCTION constexpr Impl::IfUnsigned<T> rotr(T x, int count) noexcept {
  return Kokkos::rotl(x, -(count & (Impl::bits_in<T> - 1)));
}

// The functions above already use the hardware, so the `_builtin` forms are other names for them.
namespace Experimental {

template <class To, class From>
KOKKOS_FUNCTION Kokkos::Impl::IfBitCastable<To, From> bit_cast_builtin(const From& from) noexcept {
  return Kokkos::bit_cast<To>(from);
}

#define SPOROS_BUILTIN_FORM(name)                                                                            \
  template <class T, class... Count>                                                                         \
  KOKKOS_FUNCTION auto name##_builtin(T x, Count... count) noexcept -> decltype(Kokkos::name(x, count...)) { \
    return Kokkos::name(x, count...);                                                                        \
  }
SPOROS_BUILTIN_FORM(byteswap)
SPOROS_BUILTIN_FORM(popcount)
SPOROS_BUILTIN_FORM(countl_zero)
SPOROS_BUILTIN_FORM(countr_zero)
SPOROS_BUILTIN_FORM(countl_one)
SPOROS_BUILTIN_FORM(countr_one)
SPOROS_BUILTIN_FORM(has_single_bit)
SPOROS_BUILTIN_FORM(bit_width)
SPOROS_BUILTIN_FORM(bit_floor)
SPOROS_BUILTIN_FORM(bit_ceil)
SPOROS_BUILTIN_FORM(rotl)
SPOROS_BUILTIN_FORM(rotr)
#undef SPOROS_BUILTIN_FORM

}  // namespace Experimental

}  // namespace Kokkos
