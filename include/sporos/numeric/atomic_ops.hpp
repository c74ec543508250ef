// The atomic operations, and the machine words that they work on.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

enum class AtomicOp { add, sub, mul, div, mod, min, max, bit_and, bit_or, bit_xor, nand, lshift, rshift, exchange };

template <AtomicOp Op, class T, class Operand>
KOKKOS_FORCEINLINE_FUNCTION T apply_op(const T& value, const Operand& operand) {
  if constexpr (Op == AtomicOp::add) return static_cast<T>(value + operand);
  if constexpr (Op == AtomicOp::sub) return static_cast<T>(value - operand);
  if constexpr (Op == AtomicOp::mul) return static_cast<T>(value * operand);
  if constexpr (Op == AtomicOp::div) return static_cast<T>(value / operand);
  if constexpr (Op == AtomicOp::mod) return static_cast<T>(value % operand);
  if constexpr (Op == AtomicOp::min) return operand < value ? operand : value;
  if constexpr (Op == AtomicOp::max) return operand > value ? operand : value;
  if constexpr (Op == AtomicOp::bit_and) return static_cast<T>(value & operand);
  if constexpr (Op == AtomicOp::bit_or) return static_cast<T>(value | operand);
  if constexpr (Op == AtomicOp::bit_xor) return static_cast<T>(value ^ operand);
  if constexpr (Op == AtomicOp::nand) return static_cast<T>(~(value & operand));
  if constexpr (Op == AtomicOp::lshift) return static_cast<T>(value << operand);
  if constexpr (Op == AtomicOp::rshift) return static_cast<T>(value >> operand);
  if constexpr (Op == AtomicOp::exchange) return operand;
  __builtin_unreachable();
}

struct alignas(16) Word128 {
  unsigned long long low, high;
  KOKKOS_FUNCTION bool operator==(const Word128& other) const { return low == other.low && high == other.high; }
};

template <std::size_t Bytes>
using Word = std::conditional_t<
    Bytes <= 2, std::conditional_t<Bytes == 1, unsigned char, unsigned short>,
    std::conditional_t<Bytes == 4, unsigned, std::conditional_t<Bytes == 8, unsigned long long, Word128>>>;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ >= 13
inline constexpr std::size_t widest_atomic_word = 16;
#else
inline constexpr std::size_t widest_atomic_word = 8;
#endif

template <class T>
inline constexpr bool is_lock_free = sizeof(T) == alignof(T) && sizeof(T) <= widest_atomic_word;

inline constexpr std::size_t atomic_lock_count = 4096;

KOKKOS_INLINE_FUNCTION std::size_t atomic_lock_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / 8 % atomic_lock_count;
}

}  // namespace Kokkos::Impl
