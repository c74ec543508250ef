// The math functions, constants and numeric traits, against the standard library.
#include <cmath>
#include <limits>

#include "support/tabulate.hpp"

namespace {

constexpr double inf = std::numeric_limits<double>::infinity();

/// Every function of `library` (std or Kokkos) at `x`, as the arguments of a call.
#define EVERY_FUNCTION(library, x, y)                                                                                \
  library::fabs(x), library::abs(x), library::sqrt(x), library::cbrt(x), library::exp(x), library::exp2(x),          \
      library::expm1(x), library::log(x), library::log2(x), library::log10(x), library::log1p(x), library::logb(x),  \
      library::sin(x), library::cos(x), library::tan(x), library::asin(x), library::acos(x), library::atan(x),       \
      library::sinh(x), library::cosh(x), library::tanh(x), library::asinh(x), library::acosh(x), library::atanh(x), \
      library::erf(x), library::erfc(x), library::tgamma(x), library::ceil(x), library::floor(x), library::trunc(x), \
      library::round(x), library::rint(x), library::nearbyint(x), library::pow(x, y), library::pow(x, 3),            \
      library::hypot(x, y), library::atan2(x, y), library::fmin(x, y), library::fmax(x, y), library::fdim(x, y),     \
      library::fmod(x, y), library::remainder(x, y), library::copysign(y, x), library::nextafter(x, y) > x,          \
      library::fma(x, y, y), library::ldexp(x, 3), library::scalbn(x, -2), library::scalbln(x, 4),                   \
      library::isfinite(x), library::isinf(x), library::isnan(x), library::isnormal(x), library::signbit(x),         \
      library::fpclassify(x), library::isless(x, y), library::islessequal(x, y), library::isgreater(x, y),           \
      library::isgreaterequal(x, y), library::islessgreater(x, y), library::isunordered(x, y)

template <class T>
struct EveryFunction {
  KOKKOS_FUNCTION void operator()(double input, test::Row<double>& row) const {
    const auto x = static_cast<T>(input);
    row.add(EVERY_FUNCTION(Kokkos, x, T(1.5)));
  }
};

template <class Space, class T>
void check_every_function(const std::vector<double>& inputs, double tolerance) {
  const auto rows = test::tabulate<Space, double>(inputs, EveryFunction<T>());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto x = static_cast<T>(inputs[i]);
    EXPECT_TRUE(test::all_close(rows[i], test::doubles(EVERY_FUNCTION(std, x, T(1.5))), tolerance)) << "at " << x;
  }
}

struct ByTens {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct Metres {
  operator double() const { return 4; }
};

template <class Trait>
using ValueOf = decltype(Trait::value);

}  // namespace

SPACE_TEST(Math, MatchesTheStandardLibrary) {
  std::vector<double> inputs = {0, -0.0, 0.3, -0.7, 1, 1.5, 2.5, -3.5, 20, inf, std::nan("")};
#if !defined(KOKKOS_ENABLE_OPENACC)  // whose C library for the GPU gives infinity for tgamma(-inf), and not NaN
  inputs.push_back(-inf);
#endif
  check_every_function<Space, double>(inputs, 4e-15);
  check_every_function<Space, float>(inputs, 2e-6);
  check_every_function<Space, int>({0, 1, 2, 7}, 4e-15);
}

SPACE_TEST(Math, GivesSecondResultsAndIntegers) {
  const auto rows = test::tabulate<Space, double>(
      std::vector{-6.5}, KOKKOS_LAMBDA(double x, test::Row<double>& row) {
        int exponent = 0;
        int quotient = 0;
        double whole = 0;
        row.add(Kokkos::frexp(x, &exponent), Kokkos::modf(x, &whole), Kokkos::remquo(x, 2, &quotient));
        row.add(exponent, whole, quotient, Kokkos::ilogb(x), Kokkos::lround(x), Kokkos::llrint(x));
        row.add(Kokkos::rsqrt(4), Kokkos::rcp(8.0F), Kokkos::sqrtf(9), Kokkos::Experimental::fabs(x));
        row.add(Kokkos::lgamma(x + 10.5), Kokkos::isnan(Kokkos::nan("")), Kokkos::fpclassify(x * 1e-310));
        row.add(Kokkos::hypot(2, 3, 6), Kokkos::hypot(2e300, 3e300, 6e300), Kokkos::hypot(2e-300, 3e-300, 6e-300));
      });
  EXPECT_TRUE(test::all_close(
      rows[0],
      {-0.8125, -0.5, -0.5, 3, -6, -3, 2, -7, -6, 0.5, 0.125, 3, 6.5, std::log(6), 1, FP_SUBNORMAL, 7, 7e300, 7e-300},
      1e-15));
}

TEST(Math, PromotesAsTheStandardLibraryDoes) {
  testing::StaticAssertTypeEq<decltype(Kokkos::sqrt(1.0F)), float>();
  testing::StaticAssertTypeEq<decltype(Kokkos::sqrt(short())), double>();
  testing::StaticAssertTypeEq<decltype(Kokkos::pow(1.0F, 1.0F)), float>();
  testing::StaticAssertTypeEq<decltype(Kokkos::pow(1.0F, 2)), double>();
  testing::StaticAssertTypeEq<decltype(Kokkos::fma(1, 1.0F, 1.0L)), long double>();
  testing::StaticAssertTypeEq<decltype(Kokkos::abs(short())), int>();
  testing::StaticAssertTypeEq<decltype(Kokkos::abs(1LL)), long long>();
  EXPECT_EQ(Kokkos::sqrt(2.0L), std::sqrt(2.0L));
  EXPECT_EQ(Kokkos::pow(Metres(), 2) + Kokkos::sqrt(Metres()), 18);
}

TEST(Math, IsUnambiguousBesideTheStandardLibrary) {
  using namespace Kokkos;
  using namespace std;
  EXPECT_EQ(sqrt(4.0) + sqrt(4.0F) + sqrtf(4) + pow(2.0, 2.0) + abs(-1) + abs(-0.5) + isnan(1.0), 11.5);
}

TEST(Constants, AreCorrectlyRounded) {
  using namespace Kokkos::numbers;
  const long double half_turn = std::acos(-1.0L);
  EXPECT_EQ(test::doubles(e, log2e, log10e, pi, inv_pi, inv_sqrtpi, ln2, ln10, sqrt2, sqrt3, inv_sqrt3, phi),
            test::doubles(std::exp(1.0L), 1 / std::log(2.0L), 1 / std::log(10.0L), half_turn, 1 / half_turn,
                          1 / std::sqrt(half_turn), std::log(2.0L), std::log(10.0L), std::sqrt(2.0L), std::sqrt(3.0L),
                          1 / std::sqrt(3.0L), (1 + std::sqrt(5.0L)) / 2));
  EXPECT_NEAR(egamma, (std::lgamma(1 - 1e-6) - std::lgamma(1 + 1e-6)) / 2e-6, 1e-9);
  EXPECT_EQ(pi_v<long double>, half_turn);
  EXPECT_EQ(pi_v<float>, static_cast<float>(half_turn));
}

SPACE_TEST(NumericTraits, MatchNumericLimits) {
  const auto rows = test::tabulate<Space, double>(
      std::vector{0}, KOKKOS_LAMBDA(int, test::Row<double>& row) {
        using namespace Kokkos::Experimental;
        row.add(infinity_v<float>, finite_min_v<float>, finite_max_v<float>, epsilon_v<float>, round_error_v<float>,
                norm_min_v<float>, denorm_min_v<float>, quiet_NaN_v<float>, signaling_NaN_v<float>, digits_v<float>,
                digits10_v<float>, max_digits10_v<float>, radix_v<float>, min_exponent_v<float>,
                min_exponent10_v<float>, max_exponent_v<float>, max_exponent10_v<float>, finite_min<const int>::value,
                Kokkos::finite_max_v<short>);
      });
  using Limits = std::numeric_limits<float>;
  EXPECT_TRUE(test::all_close(
      rows[0], test::doubles(inf, Limits::lowest(), Limits::max(), Limits::epsilon(), 0.5, Limits::min(),
                             Limits::denorm_min(), NAN, NAN, 24, 6, 9, 2, -125, -37, 128, 38, INT32_MIN, INT16_MAX)));
  static_assert(!Kokkos::is_detected_v<ValueOf, Kokkos::Experimental::infinity<int>>);
  static_assert(!Kokkos::is_detected_v<ValueOf, Kokkos::Experimental::finite_max<Metres>>);
}

SPACE_TEST(MinMax, BreaksTiesAsTheStandardLibraryDoes) {
  const auto rows = test::tabulate<Space, int>(
      std::vector{11}, KOKKOS_LAMBDA(int a, test::Row<int>& row) {
        const int b = 12;
        const auto [low, high] = Kokkos::minmax({21, a, 22, b}, ByTens());
        row.add(Kokkos::min(b, a), Kokkos::max(a, b), Kokkos::minmax(b, a).first, Kokkos::minmax(b, a).second);
        row.add(Kokkos::min(b, a, ByTens()), Kokkos::max(a, b, ByTens()), Kokkos::minmax(b, a, ByTens()).second);
        row.add(Kokkos::min({21, b, a}, ByTens()), Kokkos::max({a, 21, 22}, ByTens()), low, high);
        row.add(Kokkos::clamp(a, 0, 5), Kokkos::clamp(a, 20, 30), Kokkos::clamp(a, 0, 20));
        row.add(Kokkos::clamp(a, 15, 30, ByTens()));
      });
  EXPECT_EQ(rows[0], (std::vector{11, 12, 11, 12, 12, 11, 11, 12, 21, 11, 22, 5, 20, 11, 11}));
  static_assert(Kokkos::min({3, 1, 2}) == 1 && Kokkos::max({1, 3, 2}) == 3 && Kokkos::clamp(7, 1, 3) == 3);
}
