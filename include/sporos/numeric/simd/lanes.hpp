// How the lanes of a simd value are stored: in one of the compiler's vector types where they fit in a register
// ("packed"), and otherwise in an array. Also the ABI tags, which here only name a number of lanes.
#pragma once

#include <sporos/numeric/simd/instructions.hpp>

namespace Kokkos::Impl::Simd {

template <int Width>
struct Abi {
  static_assert(Width > 0, "A simd type needs at least one lane.");
  static constexpr int width = Width;
};

/// As many lanes as a register has doubles, for every element type, so that values, indices and masks mix freely.
inline constexpr int native_width = register_bytes == 0 ? 1 : register_bytes / 8;

template <int Width>
inline constexpr bool is_power_of_two = (Width & (Width - 1)) == 0;

template <class T, int Width>
inline constexpr bool is_packed = Width > 1 && is_power_of_two<Width> && (sizeof(T) == 4 || sizeof(T) == 8) &&
                                  sizeof(T) * Width <= register_bytes;

/// Whether `Width` lanes of T can use an instruction.
template <Instruction Wanted, class T, int Width>
inline constexpr bool has_instruction = is_packed<T, Width> && (available & Wanted) != 0;

template <class T, int Width, bool = is_packed<T, Width>>
struct Storage {
  struct alignas(is_power_of_two<Width> ? min_of<std::size_t>(sizeof(T) * Width, 64) : alignof(T)) type {
    T values[Width];
  };
};
template <class T, int Width>
struct Storage<T, Width, true> {
  typedef T type __attribute__((vector_size(sizeof(T) * Width)));  // NOLINT(modernize-use-using): g++ needs a typedef.
};

template <class T, int Width>
using Lanes = typename Storage<T, Width>::type;

/// A lane of a mask for T: all ones or all zeros, as vector comparisons give.
template <class T>
using MaskLane = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;

/// The floating-point type of T's size. Moving data about needs only the instructions for that type.
template <class T>
using RealLike = std::conditional_t<sizeof(T) == 8, double, float>;

/// Packed lanes as a whole register of RealLike<T>, padded with zeros if they fill only half of the smallest one.
template <class T, class Packed>
auto to_register(Packed lanes) {
  if constexpr (sizeof(Packed) == 8) {
    return reinterpret_cast<Lanes<RealLike<T>, 4>>(Lanes<MaskLane<Packed>, 2>{copy_bits<std::int64_t>(lanes), 0});
  } else {
    return reinterpret_cast<Lanes<RealLike<T>, sizeof(Packed) / sizeof(T)>>(lanes);
  }
}

/// The argument of a generator. It is a std::integral_constant whose conversion can be called in a kernel.
template <std::size_t I>
struct LaneIndex : std::integral_constant<std::size_t, I> {
  KOKKOS_FUNCTION constexpr operator std::size_t() const noexcept { return I; }
  KOKKOS_FUNCTION constexpr std::size_t operator()() const noexcept { return I; }
};

template <class Generator, class T>
using IfGenerator = std::enable_if_t<std::is_invocable_r_v<T, Generator&, LaneIndex<0>>, int>;

}  // namespace Kokkos::Impl::Simd

namespace Kokkos::Experimental {

namespace simd_abi {
/// One lane.
using scalar = Kokkos::Impl::Simd::Abi<1>;

/// The best ABI for the processor being compiled for, or scalar in a GPU build.
template <class T>
using native = Kokkos::Impl::Simd::Abi<Kokkos::Impl::Simd::native_width>;
}  // namespace simd_abi

template <class T, class Abi>
class basic_simd;

template <class T, class Abi>
class basic_simd_mask;

/// `Width` values of T, or by default the native number.
template <class T, int Width = 0>
using simd = basic_simd<T, Kokkos::Impl::Simd::Abi<Width == 0 ? Kokkos::Impl::Simd::native_width : Width>>;

template <class T, int Width = 0>
using simd_mask = basic_simd_mask<T, Kokkos::Impl::Simd::Abi<Width == 0 ? Kokkos::Impl::Simd::native_width : Width>>;

template <class T>
using native_simd = basic_simd<T, simd_abi::native<T>>;

template <class T>
using native_simd_mask = basic_simd_mask<T, simd_abi::native<T>>;

struct simd_alignment_vector_aligned {};

/// A promise about an address. Unaligned instructions cost nothing extra on aligned data, so all flags act alike.
template <class... Flags>
struct simd_flags {};

using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default{};
inline constexpr vector_aligned_tag simd_flag_aligned{};

}  // namespace Kokkos::Experimental
