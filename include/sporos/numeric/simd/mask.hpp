// One truth value for each lane of a simd value.
#pragma once

#include <sporos/numeric/simd/lanes.hpp>

namespace Kokkos::Experimental {

template <class T, class Abi>
class basic_simd_mask {
  using Lane = Kokkos::Impl::Simd::MaskLane<T>;
  // The operators are those of a simd of integers, so they are written only there.
  using Bits = basic_simd<Lane, Abi>;

 public:
  using value_type = bool;
  using simd_type = basic_simd<T, Abi>;
  using abi_type = Abi;

  /// One lane, which reads and writes as a bool.
  class reference {
   public:
    KOKKOS_FUNCTION explicit reference(Lane& lane) : m_lane(lane) {}
    reference(const reference&) = default;
    KOKKOS_FUNCTION operator bool() const { return m_lane != 0; }
    KOKKOS_FUNCTION reference& operator=(const reference& other) { return *this = static_cast<bool>(other); }
    KOKKOS_FUNCTION reference& operator=(bool value) {
      m_lane = value ? -1 : 0;
      return *this;
    }

   private:
    Lane& m_lane;
  };

  KOKKOS_FUNCTION static constexpr std::size_t size() { return Abi::width; }

  basic_simd_mask() = default;
  KOKKOS_FUNCTION explicit basic_simd_mask(bool value) : m_bits(value ? -1 : 0) {}

  /// Lane i is `generator(i)`, where i is a std::integral_constant.
  template <class Generator, Kokkos::Impl::Simd::IfGenerator<Generator, bool> = 0>
  KOKKOS_FUNCTION explicit basic_simd_mask(Generator&& generator)
      : m_bits(-Bits::template impl_generate<bool>(generator, std::make_index_sequence<Abi::width>())) {}

  template <class U>
  KOKKOS_FUNCTION basic_simd_mask(const basic_simd_mask<U, Abi>& other) : m_bits(other.impl_bits()) {}

  KOKKOS_FUNCTION bool operator[](std::size_t lane) const { return m_bits[lane] != 0; }
  KOKKOS_FUNCTION reference operator[](std::size_t lane) { return reference(m_bits[lane]); }

  KOKKOS_FUNCTION basic_simd_mask operator!() const { return impl_from_bits(~m_bits); }
  KOKKOS_FUNCTION basic_simd_mask operator~() const { return !*this; }

#define SPOROS_MASK_OPERATOR(op, expression)                                                                      \
  KOKKOS_FUNCTION friend basic_simd_mask operator op(const basic_simd_mask& left, const basic_simd_mask& right) { \
    const Bits& a = left.m_bits;                                                                                  \
    const Bits& b = right.m_bits;                                                                                 \
    return impl_from_bits(expression);                                                                            \
  }
  // clang-format off
  SPOROS_MASK_OPERATOR(&&, a & b)   SPOROS_MASK_OPERATOR(&, a & b)
  SPOROS_MASK_OPERATOR(||, a | b)   SPOROS_MASK_OPERATOR(|, a | b)
  SPOROS_MASK_OPERATOR(!=, a ^ b)   SPOROS_MASK_OPERATOR(^, a ^ b)   SPOROS_MASK_OPERATOR(==, ~(a ^ b))
  SPOROS_MASK_OPERATOR(<, ~a & b)   SPOROS_MASK_OPERATOR(<=, ~a | b)
  SPOROS_MASK_OPERATOR(>, a & ~b)   SPOROS_MASK_OPERATOR(>=, a | ~b)
#undef SPOROS_MASK_OPERATOR

  KOKKOS_FUNCTION basic_simd_mask& operator&=(const basic_simd_mask& other) { return *this = *this & other; }
  KOKKOS_FUNCTION basic_simd_mask& operator|=(const basic_simd_mask& other) { return *this = *this | other; }
  KOKKOS_FUNCTION basic_simd_mask& operator^=(const basic_simd_mask& other) { return *this = *this ^ other; }
  // clang-format on

  KOKKOS_FUNCTION const Bits& impl_bits() const { return m_bits; }
  KOKKOS_FUNCTION static basic_simd_mask impl_from_bits(const Bits& bits) {
    basic_simd_mask mask;
    mask.m_bits = bits;
    return mask;
  }

 private:
  Bits m_bits;
};

/// Whether some lane is true.
template <class T, class Abi>
KOKKOS_FUNCTION bool any_of(const basic_simd_mask<T, Abi>& mask) {
  namespace Simd = Kokkos::Impl::Simd;
  if constexpr (Simd::has_instruction<Simd::sign_bits, T, Abi::width>) {
    return Simd::lane_bits(mask.impl_bits().impl_register()) != 0;
  } else {
    Simd::MaskLane<T> any = 0;
    for (int lane = 0; lane < Abi::width; ++lane) any |= mask.impl_bits()[lane];
    return any != 0;
  }
}

/// Whether no lane is true.
template <class T, class Abi>
KOKKOS_FUNCTION bool none_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(mask);
}

/// Whether every lane is true.
template <class T, class Abi>
KOKKOS_FUNCTION bool all_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(!mask);
}

// For code written once for simd values and plain numbers.
KOKKOS_INLINE_FUNCTION constexpr bool any_of(bool value) { return value; }
KOKKOS_INLINE_FUNCTION constexpr bool none_of(bool value) { return !value; }
KOKKOS_INLINE_FUNCTION constexpr bool all_of(bool value) { return value; }

}  // namespace Kokkos::Experimental
