// Division by a number that is known before a launch, as a multiplication. A GPU has no instruction to divide.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

/// For divisors and dividends below 2^31 (Granlund and Montgomery, "Division by invariant integers", 1994).
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(Index divisor) : m_divisor(static_cast<unsigned>(divisor)) {
    while (Index(1) << m_shift < divisor) ++m_shift;
    const auto excess = static_cast<std::uint64_t>((Index(1) << m_shift) - divisor);
    m_multiplier = static_cast<unsigned>((excess << 32) / m_divisor + 1);
  }

  KOKKOS_FUNCTION unsigned value() const { return m_divisor; }

  KOKKOS_FUNCTION unsigned quotient(unsigned number) const {
    return (static_cast<unsigned>(std::uint64_t(number) * m_multiplier >> 32) + number) >> m_shift;
  }

  /// Divides `number`, and returns the remainder.
  KOKKOS_FUNCTION unsigned take_digit(unsigned& number) const {
    const unsigned rest = quotient(number);
    const unsigned digit = number - rest * m_divisor;
    number = rest;
    return digit;
  }

 private:
  unsigned m_divisor = 1;
  unsigned m_multiplier = 1;
  unsigned m_shift = 0;
};

}  // namespace Kokkos::Impl
