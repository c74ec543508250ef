// __float128 under KOKKOS_ENABLE_LIBQUADMATH, against libquadmath's own functions and text.
#if !defined(KOKKOS_ENABLE_LIBQUADMATH)
#define KOKKOS_ENABLE_LIBQUADMATH
#endif

#include <Kokkos_Core.hpp>

#include <impl/Kokkos_QuadPrecisionMath.hpp>

using Quad = __float128;
using Host = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;

#define CHECK(condition) std::fputs((condition) ? "" : "failed: " #condition "\n", stdout)

static_assert(std::is_same_v<decltype(Kokkos::pow(Quad(1), 2)), Quad>);
static_assert(std::is_same_v<decltype(Kokkos::atan2(1.0, Quad(1))), Quad>);
static_assert(std::is_same_v<decltype(Kokkos::sqrt(2)), double>);
static_assert(Kokkos::digits_v<Quad> == FLT128_MANT_DIG && Kokkos::max_exponent_v<Quad> == FLT128_MAX_EXP);

static Quad parsed(const char* text) { return strtoflt128(text, nullptr); }

int main() {
  const Kokkos::ScopeGuard guard;
  const Quad third = Quad(1) / 3;
  const Quad infinity = Kokkos::infinity_v<Quad>;
  int exponent = 0;
  Quad whole = 0;

  CHECK(Kokkos::numbers::pi_v<Quad> == parsed("3.14159265358979323846264338327950288419717"));
  CHECK(Kokkos::numbers::e_v<Quad> == parsed("2.71828182845904523536028747135266249775725"));
  CHECK(Kokkos::epsilon_v<Quad> == nextafterq(1, 2) - 1);
  CHECK(Kokkos::finite_max_v<Quad> == nextafterq(infinity, 0));
  CHECK(Kokkos::denorm_min_v<Quad> == nextafterq(0, 1));
  CHECK(Kokkos::norm_min_v<Quad> == ldexpq(1, FLT128_MIN_EXP - 1));
  CHECK(Kokkos::isnan(Kokkos::quiet_NaN_v<Quad>) && issignalingq(Kokkos::signaling_NaN_v<Quad>));
  CHECK(Kokkos::isinf(-infinity) && !Kokkos::isfinite(infinity) && Kokkos::signbit(-third));
  CHECK(Kokkos::fpclassify(Kokkos::denorm_min_v<Quad>) == FP_SUBNORMAL);

  CHECK(Kokkos::abs(-third) == third && Kokkos::sin(third) == sinq(third));
  CHECK(Kokkos::pow(third, 2) == powq(third, 2) && Kokkos::hypot(3, third) == hypotq(3, third));
  CHECK(Kokkos::fma(third, 3, -1) == fmaq(third, 3, -1) && Kokkos::rsqrt(third) == 1 / sqrtq(third));
  CHECK(Kokkos::frexp(third, &exponent) == 2 * third && exponent == -1 && Kokkos::ldexp(third, 1) == 2 * third);
  CHECK(Kokkos::modf(Quad(2.5), &whole) == 0.5 && whole == 2 && Kokkos::llround(Quad(2.5)) == 3);
  CHECK(Kokkos::abs(Kokkos::complex<Quad>(third, 1)) == hypotq(third, 1));

  Quad sum = 0;
  Quad most = 0;
  const Quad tiny = Kokkos::epsilon_v<Quad>;
  const auto body = [=](int i, Quad& part, Quad& top) {
    part += i == 0 ? 1 : tiny;
    top = Kokkos::max(top, -1 - i * tiny);
  };
  Kokkos::parallel_reduce(Host(0, 9), body, sum, Kokkos::Max<Quad>(most));
  CHECK(sum == 1 + 8 * tiny && most == -1);
  std::puts("checked");
}
