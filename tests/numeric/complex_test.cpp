// Kokkos::complex, against std::complex.
#include <complex>
#include <iomanip>
#include <sstream>

#include "support/tabulate.hpp"

namespace {

using Complex = Kokkos::complex<double>;
using StdComplex = std::complex<double>;

// In CUDA mode, clang makes std::complex use plain formulas, which lose digits. The C library's functions do not.
#if defined(__clang__) && defined(__CUDA__)
namespace reference {
using std::abs, std::conj, std::imag, std::log10, std::real;
#define FROM_C(name)                                                              \
  StdComplex name(StdComplex z) {                                                 \
    const auto result = __builtin_c##name(__builtin_complex(z.real(), z.imag())); \
    return {__real__ result, __imag__ result};                                    \
  }
// clang-format off
FROM_C(sqrt) FROM_C(log) FROM_C(asin) FROM_C(acos) FROM_C(atan) FROM_C(asinh) FROM_C(acosh) FROM_C(atanh)
}  // namespace reference
// clang-format on
#else
namespace reference = std;
#endif

#define EVERY_FUNCTION(library, z, w)                                                                  \
  -z, z + w, z - w, z *w, z / w, w / z, z + 2.0, 2.0 - z, 2.0 * z, z / 2.0, 2.0 / z, library::conj(z), \
      library::real(z), library::imag(z), library::abs(z), library::sqrt(z), library::log(z), library::log10(z)

#define EVERY_INVERSE(library, z) \
  library::asin(z), library::acos(z), library::atan(z), library::asinh(z), library::acosh(z), library::atanh(z)

// These overflow or oscillate for large arguments.
#define EVERY_EXPONENTIAL(library, z, w)                                                                  \
  library::exp(z), library::sin(z), library::cos(z), library::tan(z), library::sinh(z), library::cosh(z), \
      library::tanh(z), library::pow(z, w), library::pow(z, 2.5), library::pow(2.5, z), library::polar(2.0, z.real())

/// Every pair of the given parts with both signs, so both sides of each branch cut too.
std::vector<Complex> grid(const std::vector<double>& parts) {
  std::vector<Complex> points;
  for (const double x : parts) {
    for (const double y : parts) {
      if (x != 0 || y != 0) points.insert(points.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});
    }
  }
  return points;
}

std::vector<Complex> every_scale() { return grid({0, 1e-200, 1e-9, 0.6, 0.999, 1.7, 40, 1e200}); }

void expect_close(const std::vector<Complex>& found, const std::vector<StdComplex>& expected, StdComplex z) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_LE(std::abs(StdComplex(found[i]) - expected[i]), 3e-14 * std::abs(expected[i]))
        << "column " << i << " at " << z << " is " << found[i] << ", not " << expected[i];
  }
}

}  // namespace

SPACE_TEST(Complex, MatchesStdComplexAtEveryScale) {
  const auto points = every_scale();
  const auto rows = test::tabulate<Space, Complex>(
      points,
      KOKKOS_LAMBDA(Complex z, test::Row<Complex> & row) { row.add(EVERY_FUNCTION(Kokkos, z, Complex(3, -4))); });
  for (std::size_t i = 0; i < points.size(); ++i) {
    const StdComplex z = points[i];
    expect_close(rows[i], {EVERY_FUNCTION(reference, z, StdComplex(3, -4))}, z);
  }
}

SPACE_TEST(Complex, MatchesStdComplexInverses) {
#if defined(__MINGW64__) || defined(_LIBCPP_VERSION)
  // Their own are too inexact to compare with elsewhere. For example, their asin(1e-200 i) is 0.
  const auto points = grid({0.6, 0.999, 1.7});
#else
  const auto points = every_scale();
#endif
  const auto rows = test::tabulate<Space, Complex>(
      points, KOKKOS_LAMBDA(Complex z, test::Row<Complex> & row) { row.add(EVERY_INVERSE(Kokkos, z)); });
  for (std::size_t i = 0; i < points.size(); ++i) {
    const StdComplex z = points[i];
    expect_close(rows[i], {EVERY_INVERSE(reference, z)}, z);
  }
}

SPACE_TEST(Complex, MatchesStdComplexExponentials) {
  const auto points = grid({0, 1e-9, 0.6, 1.7, 30});
  const auto rows = test::tabulate<Space, Complex>(
      points,
      KOKKOS_LAMBDA(Complex z, test::Row<Complex> & row) { row.add(EVERY_EXPONENTIAL(Kokkos, z, Complex(1, -2))); });
  for (std::size_t i = 0; i < points.size(); ++i) {
    const StdComplex z = points[i];
    expect_close(rows[i], {EVERY_EXPONENTIAL(std, z, StdComplex(1, -2))}, z);
  }
}

TEST(Complex, IsFiniteBesideTheBranchPointsOfAtanh) {
  for (const StdComplex z : std::vector<StdComplex>{{1, 1e-200}, {-1, -1e-310}, {1, 1e-17}, {1, 0.5}}) {
    const StdComplex turned(z.imag(), z.real());
    expect_close({Kokkos::atanh(Complex(z)), Kokkos::atan(Complex(turned))},
                 {reference::atanh(z), reference::atan(turned)}, z);
  }
  EXPECT_EQ(Kokkos::atanh(Complex(-1)), -INFINITY);
}

SPACE_TEST(Complex, HandlesZerosAssignmentsAndVolatile) {
  const auto rows = test::tabulate<Space, Complex>(
      std::vector{StdComplex(1, 2)}, KOKKOS_LAMBDA(const StdComplex& input, test::Row<Complex>& row) {
        const Complex zero;
        Complex z = input;
        row.add(Kokkos::sqrt(zero), Kokkos::pow(zero, 2), Kokkos::pow(zero, zero), Kokkos::pow(zero, z), z / zero);
        row.add(Kokkos::tanh(Complex(1000)), Kokkos::exp(Complex(1000)), input * z, z == input && input == z);
        z *= z;
        z += 1;
        z /= Kokkos::complex<float>(0, 2);
        volatile Complex shared = z;
        shared += shared;
        auto [re, im] = Complex(shared);
        row.add(z, re, im, z != 2 && 2 == Complex(2));
      });
  const double inf = INFINITY;
  EXPECT_EQ(rows[0], (std::vector<Complex>{0, 0, 1, 0, {inf, inf}, 1, inf, {-3, 4}, 1, {2, 1}, 4, 2, 1}));
}

TEST(Complex, HasItsLayoutAndPromotions) {
  using Single = Kokkos::complex<float>;
  static_assert(std::is_trivially_copyable_v<Complex> && alignof(Complex) == 16 && alignof(Single) == 8);
  static_assert(Complex(1, 2) * Complex(3, 4) / Complex(1, 2) == Complex(3, 4));
  testing::StaticAssertTypeEq<decltype(Single() * 2), Single>();
  testing::StaticAssertTypeEq<decltype(2.0 * Single()), Complex>();
  testing::StaticAssertTypeEq<decltype(Single() + Complex()), Complex>();
  testing::StaticAssertTypeEq<decltype(Kokkos::pow(Single(), 2.0F)), Single>();
  EXPECT_EQ(Kokkos::sqrt(Single(-3, 4)), Single(1, 2));
}

TEST(Complex, ReadsAndWritesStreams) {
  std::ostringstream out;
  out << std::setprecision(3) << std::setw(12) << Complex(1.23456, -2) << 1;
  EXPECT_EQ(out.str(), "   (1.23,-2)1");

  std::istringstream in("1 (2) ( 3 , 4 ) (5;6)");
  std::vector<Complex> values(4, Complex(9, 9));
  for (Complex& z : values) in >> z;
  EXPECT_EQ(values, (std::vector<Complex>{1, 2, {3, 4}, {9, 9}}));
  EXPECT_TRUE(in.fail());
}
