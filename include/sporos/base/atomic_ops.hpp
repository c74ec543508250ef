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

/// A type that fits no atomic word is guarded by one of this many locks, chosen by its address.
inline constexpr std::size_t atomic_lock_count = 4096;

KOKKOS_INLINE_FUNCTION std::size_t atomic_lock_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / 8 % atomic_lock_count;
}

}  // namespace Kokkos::Impl
