// A short vector of numbers with lane-by-lane operators. Packed lanes use the compiler's vector operators, which become
// the target's vector instructions; other lanes use a loop.
#pragma once

#include <sporos/numeric/simd/mask.hpp>

namespace Kokkos::Experimental {

template <class T, class Abi>
class basic_simd {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && std::is_same_v<T, std::remove_cv_t<T>>,
                "A simd holds integers or floating-point numbers, without const or volatile. For bool, use simd_mask.");

  static constexpr int width = Abi::width;
  static constexpr bool is_packed = Kokkos::Impl::Simd::is_packed<T, width>;
  using Lanes = Kokkos::Impl::Simd::Lanes<T, width>;
  using MaskBits = basic_simd<Kokkos::Impl::Simd::MaskLane<T>, Abi>;
  using EachLane = std::make_index_sequence<width>;

 public:
  using value_type = T;
  using reference = T&;
  using abi_type = Abi;
  using mask_type = basic_simd_mask<T, Abi>;

  KOKKOS_FUNCTION static constexpr std::size_t size() { return width; }

  basic_simd() = default;

  /// The same value in every lane.
  template <class U, std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  KOKKOS_FUNCTION basic_simd(U value) : basic_simd(EachLane(), static_cast<T>(value)) {}

  /// Lane i is `generator(i)`, where i is a std::integral_constant.
  template <class Generator, Kokkos::Impl::Simd::IfGenerator<Generator, T> = 0>
  KOKKOS_FUNCTION explicit basic_simd(Generator&& generator) : basic_simd(impl_generate<T>(generator, EachLane())) {}

  /// Each lane converted as by static_cast.
  template <class U>
  KOKKOS_FUNCTION explicit basic_simd(const basic_simd<U, Abi>& other) {
    if constexpr (is_packed && Kokkos::Impl::Simd::is_packed<U, width>) {
      m_lanes = __builtin_convertvector(other.impl_lanes(), Lanes);
    } else {
      for (int lane = 0; lane < width; ++lane) (*this)[lane] = static_cast<T>(other[lane]);
    }
  }

  /// Loads size() values.
  template <class U, class... Flags, std::enable_if_t<std::is_arithmetic_v<U>, int> = 0>
  KOKKOS_FUNCTION explicit basic_simd(const U* from, simd_flags<Flags...> = {}) {
    if constexpr (std::is_same_v<U, T>) {
      __builtin_memcpy(&m_lanes, from, sizeof(T) * width);
    } else {
      *this = basic_simd(basic_simd<U, Abi>(from));
    }
  }

  /// Loads the lanes that `mask` selects, and touches no other memory. The other lanes are zero.
  template <class U, class... Flags, std::enable_if_t<std::is_arithmetic_v<U>, int> = 0>
  KOKKOS_FUNCTION basic_simd(const U* from, const mask_type& mask, simd_flags<Flags...> = {}) {
    namespace Simd = Kokkos::Impl::Simd;
    if constexpr (std::is_same_v<U, T> && Simd::has_instruction<Simd::masked_memory, T, width>) {
      const auto* reals = reinterpret_cast<const Simd::RealLike<T>*>(from);
      *this = impl_from_bits(Simd::masked_load(reals, mask.impl_bits().impl_register()));
    } else {
      for (int lane = 0; lane < width; ++lane) (*this)[lane] = mask[lane] ? static_cast<T>(from[lane]) : T();
    }
  }

  template <class U, class... Flags>
  KOKKOS_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    *this = basic_simd(from);
  }

  template <class U, class... Flags>
  KOKKOS_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    if constexpr (std::is_same_v<U, T>) {
      __builtin_memcpy(to, &m_lanes, sizeof(T) * width);
    } else {
      basic_simd<U, Abi>(*this).copy_to(to);
    }
  }

  // Compilers let a vector be read and written through a pointer to its elements.
  KOKKOS_FUNCTION T operator[](std::size_t lane) const { return reinterpret_cast<const T*>(&m_lanes)[lane]; }
  KOKKOS_FUNCTION T& operator[](std::size_t lane) { return reinterpret_cast<T*>(&m_lanes)[lane]; }

  KOKKOS_FUNCTION basic_simd operator+() const { return *this; }
  KOKKOS_FUNCTION basic_simd operator~() const { return *this ^ ~T(); }
  KOKKOS_FUNCTION basic_simd operator-() const {
    basic_simd result;
    if constexpr (is_packed) {
      result.m_lanes = -m_lanes;
    } else {
      for (int lane = 0; lane < width; ++lane) result[lane] = static_cast<T>(-(*this)[lane]);
    }
    return result;
  }

#define SPOROS_SIMD_OPERATOR(op)                                                             \
  KOKKOS_FUNCTION friend basic_simd& operator op##=(basic_simd & a, const basic_simd & b) {  \
    if constexpr (is_packed) {                                                               \
      a.m_lanes = a.m_lanes op b.m_lanes;                                                    \
    } else {                                                                                 \
      for (int lane = 0; lane < width; ++lane) a[lane] = static_cast<T>(a[lane] op b[lane]); \
    }                                                                                        \
    return a;                                                                                \
  }                                                                                          \
  KOKKOS_FUNCTION friend basic_simd operator op(const basic_simd& a, const basic_simd& b) {  \
    basic_simd result = a;                                                                   \
    return result op## = b;                                                                  \
  }
#define SPOROS_SIMD_COMPARISON(op)                                                         \
  KOKKOS_FUNCTION friend mask_type operator op(const basic_simd& a, const basic_simd& b) { \
    MaskBits bits;                                                                         \
    if constexpr (is_packed) {                                                             \
      bits = MaskBits::impl_from_bits(a.m_lanes op b.m_lanes);                             \
    } else {                                                                               \
      for (int lane = 0; lane < width; ++lane) bits[lane] = a[lane] op b[lane] ? -1 : 0;   \
    }                                                                                      \
    return mask_type::impl_from_bits(bits);                                                \
  }
  // clang-format off
  SPOROS_SIMD_OPERATOR(+)     SPOROS_SIMD_OPERATOR(-)     SPOROS_SIMD_OPERATOR(*)     SPOROS_SIMD_OPERATOR(/)
  SPOROS_SIMD_OPERATOR(&)     SPOROS_SIMD_OPERATOR(|)     SPOROS_SIMD_OPERATOR(^)     SPOROS_SIMD_OPERATOR(%)
  SPOROS_SIMD_OPERATOR(<<)    SPOROS_SIMD_OPERATOR(>>)
  SPOROS_SIMD_COMPARISON(==)  SPOROS_SIMD_COMPARISON(<)   SPOROS_SIMD_COMPARISON(<=)
  SPOROS_SIMD_COMPARISON(!=)  SPOROS_SIMD_COMPARISON(>)   SPOROS_SIMD_COMPARISON(>=)
#undef SPOROS_SIMD_OPERATOR
#undef SPOROS_SIMD_COMPARISON

  // For packed lanes only: the compiler's vector, and the same as a whole register.
  Lanes impl_lanes() const { return m_lanes; }
  auto impl_register() const { return Kokkos::Impl::Simd::to_register<T>(m_lanes); }
  // clang-format on

  /// The leading bytes of a vector of any type.
  template <class Vector>
  static basic_simd impl_from_bits(Vector vector) {
    basic_simd result;
    __builtin_memcpy(&result.m_lanes, &vector, sizeof(Lanes));
    return result;
  }

  /// Calls `generator` for each lane in order, and takes its result as a `Value`.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Value, class Generator, std::size_t... I>
  KOKKOS_FUNCTION static basic_simd impl_generate(Generator& generator, std::index_sequence<I...>) {
    basic_simd result;
    result.m_lanes = Lanes{static_cast<Value>(generator(Kokkos::Impl::Simd::LaneIndex<I>()))...};
    return result;
  }

 private:
  template <std::size_t... I>
  KOKKOS_FUNCTION basic_simd(std::index_sequence<I...>, T value) : m_lanes{(void(I), value)...} {}

  Lanes m_lanes;
};

/// `mask ? a : b`, lane by lane.
template <class T, class Abi>
KOKKOS_FUNCTION basic_simd<T, Abi> condition(const typename basic_simd<T, Abi>::mask_type& mask,
                                             const basic_simd<T, Abi>& a, const basic_simd<T, Abi>& b) {
  if constexpr (Kokkos::Impl::Simd::is_packed<T, Abi::width>) {
    return a.impl_from_bits(mask.impl_bits().impl_lanes() ? a.impl_lanes() : b.impl_lanes());
  } else {
    basic_simd<T, Abi> result;
    for (int lane = 0; lane < Abi::width; ++lane) result[lane] = mask[lane] ? a[lane] : b[lane];
    return result;
  }
}

template <class T>
KOKKOS_FUNCTION constexpr T condition(bool mask, const T& a, const T& b) {
  return mask ? a : b;
}

}  // namespace Kokkos::Experimental
