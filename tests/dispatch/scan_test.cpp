// parallel_scan, against a plain loop.
#include <random>

#include "support/affine.hpp"
#include "support/test.hpp"

using Kokkos::RangePolicy;
using Kokkos::View;

SPACE_TEST(Scan, KeepsOperandOrderAtEverySize) {
  for (const int n : {0, 1, 2, 33, 256, 767, 768, 769, 5000, test::is_real_gpu<Space> ? 9000001 : 250001}) {
    const View<test::Affine*, Space> before("before", n);
    const View<int*, Space> finals("finals", n);
    test::Affine total{9, 9};
    Kokkos::parallel_scan(
        "compose", RangePolicy<Space>(-2, n - 2),
        KOKKOS_LAMBDA(int i, test::Affine& running, bool is_final) {
          if (is_final) {
            before(i + 2) = running;
            ++finals(i + 2);
          }
          running += test::Affine::term(i);
        },
        total);

    const auto host = test::on_host(before);
    test::Affine expected;
    for (int k = 0; k < n; expected += test::Affine::term(k++ - 2))
      ASSERT_TRUE(host(k) == expected) << k << " of " << n;
    ASSERT_TRUE(total == expected) << n;
    ASSERT_EQ(test::to_vector(finals), std::vector<int>(n, 1));
  }
}

SPACE_TEST(Scan, OfBytes) {
  const View<std::int8_t*, Space> before("before", 100);
  std::int8_t total = 0;
  Kokkos::parallel_scan(
      RangePolicy<Space>(0, 100),
      KOKKOS_LAMBDA(int i, std::int8_t& running, bool is_final) {
        if (is_final) before(i) = running;
        ++running;
      },
      total);
  EXPECT_TRUE(total == 100 && test::on_host(before)(99) == 99);
}

SPACE_TEST(Scan, InPlaceAndRepeatsBitForBit) {
  std::mt19937 random(1);
  std::vector<float> terms(test::is_real_gpu<Space> ? 5000000 : 30000);
  for (float& term : terms) term = std::uniform_real_distribution<float>(0, 1)(random);
  std::vector<float> first;
  for (int round = 0; round < 4; ++round) {
    const auto sums = test::to_view<Space>(terms);
    Kokkos::parallel_scan(
        RangePolicy<Space>(0, sums.size()), KOKKOS_LAMBDA(std::size_t i, float& running, bool is_final) {
          running += sums(i);
          if (is_final) sums(i) = running;
        });
    if (round == 0) first = test::to_vector(sums);
    ASSERT_TRUE(test::to_vector(sums) == first);
  }
  EXPECT_NEAR(first.back() / static_cast<float>(terms.size()), 0.5, 0.01);
}

struct Highest {};

/// A running maximum of values that are too large for a GPU's registers.
template <class Space>
struct RunningMaxima {
  using value_type = Kokkos::Array<double, 20>;
  View<double*, Space> out{"out", 1000};

  KOKKOS_FUNCTION void init(Highest, value_type& value) const {
    for (double& each : value) each = -1e9;
  }
  KOKKOS_FUNCTION void join(Highest, value_type& to, const value_type& from) const {
    for (int k = 0; k < 20; ++k) to[k] = Kokkos::max(to[k], from[k]);
  }
  KOKKOS_FUNCTION void operator()(Highest, int i, value_type& running, bool is_final) const {
    running[i % 20] = Kokkos::max(running[i % 20], -Kokkos::fabs(i - 500.0));
    if (is_final) out(i) = running[0];
  }
};

SPACE_TEST(Scan, TakesAFunctorsJoinAndLeavesItsTotalInAView) {
  const RunningMaxima<Space> functor{};
  const View<Kokkos::Array<double, 20>, Space> total("total");
  Kokkos::parallel_scan(RangePolicy<Space, Highest>(0, 1000), functor, total);
  const auto out = test::on_host(functor.out);
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(out(i), i < 500 ? i / 20 * 20 - 500 : 0);
  EXPECT_EQ(test::on_host(total)()[3], -3);
}
