// What must stay right when a program compiles Sporos with -O3 -ffast-math, as this file is. Results are compared as
// text, since that flag lets a NaN equal anything.
#include <Kokkos_Random.hpp>
#include <sporos/io/matrix_market.hpp>
#include <sporos/linalg/cg.hpp>
#include <sporos/linalg/lu.hpp>

#include "io/files.hpp"

namespace {

namespace linalg = sporos::linalg;
using Space = Kokkos::DefaultExecutionSpace;
using Vector = Kokkos::View<double*>;

double number(const char* text) { return std::strtod(text, nullptr); }

std::string text(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.4g", value);
  return std::strcmp(digits, "-nan") == 0 ? "nan" : digits;
}

template <class T>
Kokkos::View<T*> hundred_of(T value) {
  return test::to_view<Space>(std::vector<T>(100, value));
}

auto matrix_of(const std::string& format, const std::string& lines) {
  return sporos::io::read_matrix_market(test::File("%%MatrixMarket matrix " + format + " general\n" + lines).path);
}

}  // namespace

TEST(FastMath, Norm2NeitherOverflowsNorVanishes) {
  for (const double value : {0.0, 1e-300, 1e-200, 3.0, 1e153, 1e200, 1e306}) {
    const Vector x = hundred_of(value);
    EXPECT_EQ(text(linalg::norm2(x)), text(10 * value));
    EXPECT_EQ(text(linalg::norm2(linalg::Alone(), test::on_host(x))), text(10 * value));
    EXPECT_EQ(text(linalg::norm2(hundred_of(Kokkos::complex<double>(0.6 * value, 0.8 * value)))), text(10 * value));
    EXPECT_EQ(text(linalg::norm1(hundred_of(Kokkos::complex<double>(0.6 * value, 0.8 * value)))), text(100 * value));
  }
  for (const float value : {0.0F, 1e-30F, 1e30F}) EXPECT_EQ(text(linalg::norm2(hundred_of(value))), text(10 * value));
}

TEST(FastMath, NormsKeepANaNOrAnInfinity) {
  for (const char* const special : {"nan", "inf"}) {
    for (const int position : {0, 41, 99}) {
      const Vector x = hundred_of(2.0);
      Kokkos::deep_copy(Kokkos::subview(x, position), number(special));
      EXPECT_EQ(text(linalg::norm_inf(x)), special);
      EXPECT_EQ(text(linalg::norm2(x)), special);
    }
  }
}

TEST(FastMath, ConjugateGradientsScalesAndRefusesAsUsual) {
  const auto a = matrix_of("array real", "2 2\n3\n1\n1\n3\n");
  for (const double size : {1e-200, 1e200, 1e308}) {
    const Vector x("x", 2);
    const auto result = linalg::conjugate_gradients(a, test::to_view<Space, double>({size, size}), x);
    EXPECT_EQ(result.status, linalg::CgStatus::converged) << size;
    EXPECT_EQ(text(test::to_vector(x)[1]), text(size / 4));
  }
  for (const char* const special : {"nan", "inf"}) {
    const auto b = test::to_view<Space, double>({1, number(special)});
    EXPECT_ERROR((void)linalg::conjugate_gradients(a, b, Vector("x", 2)), "row 2", "b is a NaN or an infinity");
  }
  const auto overflowing_x = test::to_view<Space, double>({1e308, -1.7e308});
  const auto result = linalg::conjugate_gradients(a, test::to_view<Space, double>({1, 1}), overflowing_x);
  EXPECT_EQ(result.status, linalg::CgStatus::not_finite);
}

TEST(FastMath, ANaNIsNoPivot) {
  const Kokkos::View<double**, Kokkos::HostSpace> a("a", 1, 1);
  a(0, 0) = number("nan");
  EXPECT_FALSE(linalg::lu_factor(linalg::Alone(), a, Kokkos::View<int*, Kokkos::HostSpace>("pivots", 1)));
}

TEST(FastMath, TheReaderKeepsANaNAndRefusesAnOverflow) {
  const auto values = test::to_vector(matrix_of("array real", "3 1\nnan\n0\n+inf\n").values());
  ASSERT_EQ(values.size(), 2U);
  EXPECT_EQ(text(values[0]) + text(values[1]), "naninf");
  EXPECT_ERROR(matrix_of("array real", "1 1\n1e999\n"), "too large");
  EXPECT_ERROR(matrix_of("array integer", "1 1\nnan\n"), "not an integer");
  EXPECT_ERROR(matrix_of("coordinate real", "1 1 1\nnan 1 1\n"), "not a whole number");
}

TEST(FastMath, RandomNumbersSpanTheWidestRange) {
  const Vector x("x", 100);
  Kokkos::fill_random(x, Kokkos::Random_XorShift64_Pool<>(1), -1.7e308, 1.7e308);
  int negatives = 0;
  for (const double value : test::to_vector(x)) {
    EXPECT_NE(text(value).find("e+30"), std::string::npos) << text(value);
    negatives += value < 0 ? 1 : 0;
  }
  EXPECT_NEAR(negatives, 50, 25);
}
