// A floating-point sum whose bits do not depend on the order of its terms.
//
// The exponent range is cut into fixed bins, as in Demmel and Nguyen, "Parallel reproducible summation" (2015), but the
// arithmetic is on integers, which no compiler flag or rounding mode changes. A term has a digit in two neighbouring
// bins. A sum keeps the total of the digits in the highest few bins that any term has reached. No carry passes between
// bins before the end, so it makes no difference when a low bin is given up.
#pragma once

#include <sporos/numeric/int128.hpp>
#include <sporos/reduce/reducer_base.hpp>

#include <limits>

namespace Kokkos::Impl {

/// The layout of a float or a double.
template <class T>
struct FloatFormat {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr Bits sign = Bits(1) << (bits_in<Bits> - 1);
  static constexpr Bits hidden_one = Bits(1) << fraction_bits;
  static constexpr Bits infinity = sign - hidden_one;
  static constexpr Bits nan = infinity | hidden_one >> 1;

  /// The bits nearest to `digits` x 2^(exponent - bias), ties to even. `is_above` says that ones follow the digits.
  /// The number must not be less than the least denormal.
  KOKKOS_FUNCTION static Bits nearest(Int128 digits, int exponent, bool is_above) {
    const int zeros = digits.leading_zeros();
    const int leading = exponent + 127 - zeros;
    if (leading > 2 * bias) return infinity;
    const int kept = fraction_bits + min_of(leading, 1);
    const auto significand = Bits((digits << zeros).high >> (64 - kept));
    const Int128 rest = digits << zeros << kept;
    const bool rounds_up = rest.has_top_bit() && (!(rest << 1).is_zero() || is_above || (significand & 1) != 0);
    return Bits(max_of(leading, 1) - 1) * hidden_one + significand + (rounds_up ? 1 : 0);
  }
};

}  // namespace Kokkos::Impl

namespace sporos {

/// The running value of a ReproducibleSum, which starts at zero. It is trivially copyable, and adding one to another
/// loses nothing, so ranks can exchange theirs as bytes. It can also be the result of a plain parallel_reduce.
template <class T>
class PartialSum {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "A reproducible sum is of float or double.");

 public:
  /// Adds a term.
  KOKKOS_FORCEINLINE_FUNCTION PartialSum& operator+=(T term) {
    const auto bits = Kokkos::bit_cast<Bits>(term);
    const auto exponent = static_cast<int>((bits & ~Format::sign) >> Format::fraction_bits);
    const int position = Kokkos::Impl::max_of(exponent, 1) + origin;
    if (__builtin_expect(position - m_floor >= bin_bits || exponent > 2 * Format::bias, false)) {
      if (exponent > 2 * Format::bias) return add_non_finite(bits);
      raise_to(position - position % bin_bits);
    }
    const std::uint64_t significand = (bits & (Format::hidden_one - 1)) | (exponent > 0 ? Format::hidden_one : 0);
    const std::int64_t sign = std::make_signed_t<Bits>(bits) >> (Kokkos::Impl::bits_in<Bits> - 1);
    add<0>(significand << (bin_bits - 1 - Format::fraction_bits), position - m_floor, sign);
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION PartialSum& operator-=(T term) { return *this += -term; }

  /// Adds all the terms of `other`.
  KOKKOS_FORCEINLINE_FUNCTION PartialSum& operator+=(const PartialSum& other) {
    raise_to(other.m_floor);
    SPOROS_UNROLL
    for (int depth = 0; depth < bins; ++depth) {
      if (m_floor - other.m_floor != depth * bin_bits) continue;
      SPOROS_UNROLL
      for (int k = depth; k < bins; ++k) m_totals[k] += other.m_totals[k - depth];
    }
    m_infinities |= other.m_infinities;
    return *this;
  }

  /// Subtracts all the terms of `other`.
  KOKKOS_FUNCTION PartialSum& operator-=(const PartialSum& other) {
    PartialSum negated;
    for (int k = 0; k < bins; ++k) negated.m_totals[k] = -other.m_totals[k];
    negated.m_floor = other.m_floor;
    if ((other.m_infinities & positive) != 0) negated.m_infinities |= negative;
    if ((other.m_infinities & negative) != 0) negated.m_infinities |= positive;
    return *this += negated;
  }

  /// The sum, rounded once.
  KOKKOS_FUNCTION T value() const {
    if (m_infinities == (positive | negative)) return Kokkos::bit_cast<T>(Bits(Format::nan));
    const bool is_negative = m_infinities == 0 ? carried(false).above.has_top_bit() : m_infinities == negative;
    const Bits magnitude = m_infinities == 0 ? rounded(carried(is_negative)) : Format::infinity;
    return Kokkos::bit_cast<T>(magnitude | (is_negative ? Format::sign : 0));
  }
  KOKKOS_FUNCTION operator T() const { return value(); }

 private:
  using Format = Kokkos::Impl::FloatFormat<T>;
  using Bits = typename Format::Bits;
  using Int128 = Kokkos::Impl::Int128;

  static constexpr int bin_bits = 63;  // a digit and its sign fill a word, and a total has room for 2^63 of them
  static constexpr int bins = sizeof(T) == 4 ? 2 : 3;
  static constexpr std::uint64_t digit_mask = ~std::uint64_t(0) >> (64 - bin_bits);
  /// An exponent plus this is a position. It puts 1 in the middle of a bin, so that the terms of most sums take the
  /// same branch.
  static constexpr int origin = (bin_bits + bin_bits / 2 - Format::bias % bin_bits) % bin_bits;
  enum Infinities : unsigned { positive = 1, negative = 2 };  // a NaN counts as both

  /// The totals as one number: a digit for each bin, and what lies above them.
  struct Carried {
    Int128 above;
    std::uint64_t digits[bins];
  };

  /// `sign` is 0 or -1. There is no branch on it, because a CPU could not predict one.
  KOKKOS_FORCEINLINE_FUNCTION static Int128 with_sign(std::uint64_t digit, std::int64_t sign) {
    return Int128::from((std::int64_t(digit) ^ sign) - sign);
  }

  /// Adds a term that starts at bit `place` of bin `K`, or below that bin. The significand fills a digit from the top.
  /// Every index is a constant, which keeps the totals in a GPU's registers.
  template <int K>
  KOKKOS_FORCEINLINE_FUNCTION void add(std::uint64_t significand, int place, std::int64_t sign) {
    if (place >= 0) m_totals[K] += with_sign(significand >> (bin_bits - 1 - place), sign);
    if constexpr (K + 1 < bins) {
      if (place >= 0) {
        m_totals[K + 1] += with_sign(significand << 1 << place & digit_mask, sign);
      } else {
        add<K + 1>(significand, place + bin_bits, sign);
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION PartialSum& add_non_finite(Bits bits) {
    if (bits != (Format::infinity | Format::sign)) m_infinities |= positive;
    if (bits != Format::infinity) m_infinities |= negative;
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION void raise_to(int floor) {
    m_floor = Kokkos::Impl::max_of(m_floor, floor - bins * bin_bits);  // that many steps clear every total
    SPOROS_NO_UNROLL
    for (; m_floor < floor; m_floor += bin_bits) {
      SPOROS_UNROLL
      for (int k = bins - 1; k > 0; --k) m_totals[k] = m_totals[k - 1];
      m_totals[0] = {};
    }
  }

  KOKKOS_FUNCTION Carried carried(bool negates) const {
    Carried number{};
    for (int k = bins - 1; k >= 0; --k) {
      number.above += negates ? -m_totals[k] : m_totals[k];
      number.digits[k] = number.above.low & digit_mask;
      number.above = number.above >> bin_bits;
    }
    return number;
  }

  KOKKOS_FUNCTION Bits rounded(const Carried& number) const {
    Int128 leading = number.above;
    int exponent = m_floor + bin_bits - origin;
    bool has_more = false;
    for (const std::uint64_t digit : number.digits) {
      if (leading.high == 0) {
        leading = leading << bin_bits;
        leading.low |= digit;
        exponent -= bin_bits;
      } else if (digit != 0) {
        has_more = true;
      }
    }
    return leading.is_zero() ? 0 : Format::nearest(leading, exponent, has_more);
  }

  Int128 m_totals[bins];  // the highest bin first
  int m_floor = 0;        // the position of its lowest bit
  unsigned m_infinities = 0;
};

/// A reducer like Kokkos::Sum, whose result has the same bits on every back end, at every thread count and for every
/// order of the terms. The body takes a `value_type&` and adds to it with `+=`.
template <class T, class Space = Kokkos::HostSpace>
struct ReproducibleSum : Kokkos::Impl::ReducerBase<ReproducibleSum<T, Space>, T, Space> {
  using value_type = PartialSum<T>;
  using impl_stored_type = T;
  using ReproducibleSum::ReducerBase::ReducerBase;

  KOKKOS_FUNCTION void init(value_type& value) const { value = value_type(); }
  KOKKOS_FUNCTION void join(value_type& to, const value_type& from) const { to += from; }
};

template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE ReproducibleSum(const Kokkos::View<T, P...>&)
    -> ReproducibleSum<T, Kokkos::Impl::MemorySpaceOfView<T, P...>>;

}  // namespace sporos
