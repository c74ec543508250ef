// Turns random bits into uniform and normal numbers, for every generator.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/numeric/fast_math.hpp>
#include <sporos/numeric/int128.hpp>

namespace Kokkos::Impl {

/// A product at twice the width of its factors.
template <class Bits>
struct WideProduct {
  Bits high;
  Bits low;
};

KOKKOS_INLINE_FUNCTION WideProduct<std::uint32_t> multiply_wide(std::uint32_t a, std::uint32_t b) {
  return {static_cast<std::uint32_t>(std::uint64_t(a) * b >> 32), a * b};
}

KOKKOS_INLINE_FUNCTION WideProduct<std::uint64_t> multiply_wide(std::uint64_t a, std::uint64_t b) {
  const Int128 product = Int128::product(a, b);
  return {product.high, product.low};
}

/// The number at `fraction` of the way from `start` to `end`. Where rounding would reach `end`, it is `start`.
template <class Real>
KOKKOS_FUNCTION Real interpolate(Real fraction, Real start, Real end) {
  // Halving is exact, and keeps the width of a range such as (-max, max) from overflowing.
  const Real width = end - start;
  Real value = start + fraction * width;
  if (Kokkos::abs(width) > Experimental::finite_max_v<Real> / 2) {
    const Real half_start = opaque(start / 2);
    const Real half_width = opaque(end / 2) - half_start;
    value = 2 * opaque(half_start + fraction * half_width);
  }
  return value == end ? start : value;
}

/// `Engine` gives `next32()` and `next64()`. Every range includes its start and excludes its end.
template <class Engine>
class Distributions {
 public:
  static constexpr std::uint32_t MAX_URAND = UINT32_MAX;
  static constexpr std::uint64_t MAX_URAND64 = UINT64_MAX - 1;
  static constexpr std::int32_t MAX_RAND = INT32_MAX;
  static constexpr std::int64_t MAX_RAND64 = INT64_MAX - 1;

  /// Uniform integers, from 0 up to the MAX_* constant of the type, from 0 up to `range`, or from `start` up to `end`.
  KOKKOS_FUNCTION std::uint32_t urand() { return under_limit<std::uint32_t>(MAX_URAND); }
  KOKKOS_FUNCTION std::uint32_t urand(std::uint32_t range) { return below(range); }
  KOKKOS_FUNCTION std::uint32_t urand(std::uint32_t start, std::uint32_t end) { return between(start, end); }

  KOKKOS_FUNCTION std::uint64_t urand64() { return under_limit<std::uint64_t>(MAX_URAND64); }
  KOKKOS_FUNCTION std::uint64_t urand64(std::uint64_t range) { return below(range); }
  KOKKOS_FUNCTION std::uint64_t urand64(std::uint64_t start, std::uint64_t end) { return between(start, end); }

  KOKKOS_FUNCTION int rand() { return under_limit<int>(MAX_RAND); }
  KOKKOS_FUNCTION int rand(int range) { return between(0, range); }
  KOKKOS_FUNCTION int rand(int start, int end) { return between(start, end); }

  KOKKOS_FUNCTION std::int64_t rand64() { return under_limit<std::int64_t>(MAX_RAND64); }
  KOKKOS_FUNCTION std::int64_t rand64(std::int64_t range) { return between(std::int64_t(0), range); }
  KOKKOS_FUNCTION std::int64_t rand64(std::int64_t start, std::int64_t end) { return between(start, end); }

  /// Uniform reals. With no range they are neither 0 nor 1, so their logarithm is finite.
  KOKKOS_FUNCTION float frand() { return min_of(static_cast<float>(m_engine.next32() | 1) * 0x1p-32F, 1 - 0x1p-24F); }
  KOKKOS_FUNCTION float frand(float range) { return frand(0, range); }
  KOKKOS_FUNCTION float frand(float start, float end) { return interpolate(frand(), start, end); }

  KOKKOS_FUNCTION double drand() {
    const auto odd = static_cast<std::int64_t>(m_engine.next64() >> 1 | 1);  // signed: x86 converts it with no branch
    return min_of(static_cast<double>(odd) * 0x1p-63, 1 - 0x1p-53);
  }
  KOKKOS_FUNCTION double drand(double range) { return drand(0, range); }
  KOKKOS_FUNCTION double drand(double start, double end) { return interpolate(drand(), start, end); }

  /// A standard normal number, by Marsaglia's polar method.
  KOKKOS_FUNCTION double normal() {
    while (true) {
      const double x = 2 * drand() - 1;
      const double y = 2 * drand() - 1;
      const double square = x * x + y * y;
      if (square < 1 && square > 0) return x * Kokkos::sqrt(-2 * Kokkos::log(square) / square);
    }
  }
  KOKKOS_FUNCTION double normal(double mean, double deviation = 1) { return mean + deviation * normal(); }

  KOKKOS_FUNCTION const Engine& impl_engine() const { return m_engine; }

 protected:
  KOKKOS_FUNCTION explicit Distributions(const Engine& engine) : m_engine(engine) {}

 private:
  template <class Bits>
  KOKKOS_FUNCTION Bits next() {
    if constexpr (sizeof(Bits) == 4) {
      return m_engine.next32();
    } else {
      return m_engine.next64();
    }
  }

  /// For a `limit` next to the largest Integer, so that nearly every draw is kept.
  template <class Integer>
  KOKKOS_FUNCTION Integer under_limit(Integer limit) {
    while (true) {
      const auto value = static_cast<Integer>(next<std::make_unsigned_t<Integer>>() >> int(std::is_signed_v<Integer>));
      if (value < limit) return value;
    }
  }

  /// Unbiased, and it seldom divides (Lemire, "Fast random integer generation in an interval", 2019).
  template <class Bits>
  KOKKOS_FUNCTION Bits below(Bits range) {
    while (true) {
      const WideProduct<Bits> product = multiply_wide(next<Bits>(), range);
      if (product.low >= range || product.low >= (Bits(0) - range) % range) return product.high;
    }
  }

  template <class Integer>
  KOKKOS_FUNCTION Integer between(Integer start, Integer end) {
    using Bits = std::make_unsigned_t<Integer>;
    if (end < start) abort("A random integer was asked for in a range that ends before it starts. Swap the bounds.");
    return static_cast<Integer>(Bits(start) + below(Bits(end) - Bits(start)));
  }

  Engine m_engine;
};

}  // namespace Kokkos::Impl
