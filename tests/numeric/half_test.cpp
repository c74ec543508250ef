// half_t and bhalf_t, against the definitions of their formats: every value, and every tie between two.
#include <algorithm>
#include <sstream>

#include "support/tabulate.hpp"

// In a target region, clang reads a constant of class type only from a copy that the region makes.
#if defined(KOKKOS_ENABLE_OPENMPTARGET)
#define INFINITY_OF(T)                        \
  [] {                                        \
    constexpr T copy = Kokkos::infinity_v<T>; \
    return copy;                              \
  }()
#else
#define INFINITY_OF(T) Kokkos::infinity_v<T>
#endif

namespace {

using Kokkos::Experimental::bhalf_t;
using Kokkos::Experimental::half_t;

/// What the bits of a positive number stand for. The bits of infinity give the power of two that it replaces.
double decode(int bits, int fraction_bits) {
  const int bias = (1 << (14 - fraction_bits)) - 1;
  const int exponent = bits >> fraction_bits;
  const int significand = bits % (1 << fraction_bits) + (exponent > 0 ? 1 << fraction_bits : 0);
  return std::ldexp(significand, std::max(exponent, 1) - bias - fraction_bits);
}

struct Gap {
  int bits;
  double low;
  double high;
};

template <class Half>
struct AcrossAGap {
  template <class T>
  KOKKOS_FUNCTION static int bits_of(T value) {
    return Kokkos::bit_cast<std::uint16_t>(Half(value));
  }
  KOKKOS_FUNCTION void operator()(const Gap& gap, test::Row<double>& row) const {
    const auto low = Kokkos::bit_cast<Half>(static_cast<std::uint16_t>(gap.bits));
    const double tie = (gap.low + gap.high) / 2;
    const auto float_tie = static_cast<float>(tie);
    row.add(low, -low, bits_of(gap.low), bits_of(tie), bits_of(-float_tie));
    row.add(bits_of(Kokkos::nextafter(tie, gap.low)), bits_of(Kokkos::nextafter(tie, gap.high)));
    row.add(bits_of(Kokkos::nextafter(float_tie, 0.0F)), bits_of(Kokkos::nextafter(float_tie, 2 * float_tie)));
    row.add(bits_of(Kokkos::nextafter(low, INFINITY_OF(Half))));
  }
};

template <class Space, class Half>
void check_every_gap(int fraction_bits) {
  std::vector<Gap> gaps;
  gaps.reserve(0x8000);
  for (int bits = 0; bits < 0x8000 - (1 << fraction_bits); ++bits) {
    gaps.push_back({bits, decode(bits, fraction_bits), decode(bits + 1, fraction_bits)});
  }
  const auto rows = test::tabulate<Space, double>(gaps, AcrossAGap<Half>(), 10);
  for (const auto& [bits, low, high] : gaps) {
    const int even = bits + bits % 2;
    ASSERT_EQ(rows[bits],
              test::doubles(low, -low, bits, even, even | 0x8000, bits, bits + 1, bits, bits + 1, bits + 1));
  }
}

}  // namespace

SPACE_TEST(Half, RoundsToNearestEven) {
  check_every_gap<Space, half_t>(10);
  check_every_gap<Space, bhalf_t>(7);
}

SPACE_TEST(Half, ConvertsExtremesAndIntegers) {
  const auto rows = test::tabulate<Space, double>(
      std::vector{1}, KOKKOS_LAMBDA(int one, test::Row<double>& row) {
        using namespace Kokkos::Experimental;
        const std::int64_t tie = (std::int64_t(257) << 54) * one;
        row.add(half_t(1e300 * one), bhalf_t(-1e300 * one), half_t(1e-300 * one), half_t(70000 * one));
        row.add(half_t(quiet_NaN_v<float> * one), bhalf_t(quiet_NaN_v<double> * one));
        row.add(bhalf_t(tie), bhalf_t(tie + 1), bhalf_t(-tie - 1), bhalf_t((257 << 22) + one), half_t(bhalf_t(one)));
        row.add(cast_from_half<int>(cast_to_half(2049 * one)), cast_from_bhalf<double>(cast_to_bhalf(3.3 * one)));
      });
  EXPECT_TRUE(test::all_close(rows[0], {INFINITY, -INFINITY, 0, INFINITY, NAN, NAN, 0x100p54, 0x102p54, -0x102p54,
                                        0x102p22, 1, 2048, 3.296875}));
}

SPACE_TEST(Half, HasArithmeticAndMath) {
  const auto rows = test::tabulate<Space, double>(
      std::vector{half_t(3)}, KOKKOS_LAMBDA(half_t x, test::Row<double> & row) {
        half_t y = x;
        y += 1;
        y *= 0.5F;
        y -= x;
        y /= 0.25;
        ++y;
        row.add(y, 1 / x, x + 2048, x + 2048.0F, x * y, y < x, x == 3, 3.0001 > x, x < INFINITY_OF(half_t));
        row.add(Kokkos::sqrt(x), Kokkos::pow(x, x), Kokkos::abs(y), Kokkos::fma(x, x, y), Kokkos::max(x, y));
        row.add(Kokkos::isnormal(x / 65536), Kokkos::isinf(x * 65536), Kokkos::exp(bhalf_t(x)));
      });
  EXPECT_EQ(rows[0], test::doubles(-3, 0x555p-12, 2052, 2051, -9, 1, 1, 1, 1, 0x6eep-10, 27, 3, 6, 3, 0, 1, 20.125));
  testing::StaticAssertTypeEq<decltype(half_t() * 2), half_t>();
  testing::StaticAssertTypeEq<decltype(half_t() * 2.0), double>();
  testing::StaticAssertTypeEq<decltype(Kokkos::sin(bhalf_t())), bhalf_t>();
  testing::StaticAssertTypeEq<decltype(Kokkos::pow(half_t(), 2.0F)), float>();
}

TEST(Half, HasTraitsAndStreams) {
  using namespace Kokkos::Experimental;
  static_assert(sizeof(half_t) == 2 && sizeof(bhalf_t) == 2 && std::is_trivial_v<half_t>);
  EXPECT_EQ(test::doubles(finite_max_v<half_t>, finite_min_v<half_t>, epsilon_v<half_t>, norm_min_v<half_t>,
                          round_error_v<half_t>, digits_v<half_t>, min_exponent_v<half_t>, max_exponent_v<half_t>),
            test::doubles(65504, -65504, 0x1p-10, 0x1p-14, 0.5, 11, -13, 16));
  EXPECT_EQ(test::doubles(finite_max_v<bhalf_t>, epsilon_v<bhalf_t>, denorm_min_v<bhalf_t>, digits_v<bhalf_t>),
            test::doubles(0xffp120, 0x1p-7, 0x1p-133, 8));
  EXPECT_TRUE(Kokkos::isnan(quiet_NaN_v<bhalf_t>) && Kokkos::isnan(signaling_NaN_v<half_t>));

  std::stringstream text;
  half_t read = 0;
  text << half_t(1.25);
  text >> read;
  EXPECT_EQ(text.str(), "1.25");
  EXPECT_EQ(read, 1.25);
}
