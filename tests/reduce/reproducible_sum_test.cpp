// ReproducibleSum and PartialSum: rounded once, and the same bits in any order and on any space.
#include <sporos/reproducible_sum.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "support/test.hpp"

namespace {

using sporos::PartialSum;
using sporos::ReproducibleSum;

static_assert(std::is_trivially_copyable_v<PartialSum<double>> && Kokkos::is_reducer_v<ReproducibleSum<float>>);

template <class T>
using Limits = std::numeric_limits<T>;

template <class T>
std::uint64_t bits(T value) {
  return Kokkos::Impl::copy_bits<std::uint64_t>(value);
}

template <class T>
T sum_of(const std::vector<T>& terms) {
  PartialSum<T> sum;
  for (const T term : terms) sum += term;
  return sum;
}

/// Terms of both signs, with exponents from `least` to `most`.
template <class T>
std::vector<T> random_terms(std::mt19937_64& random, int count, int least, int most) {
  std::vector<T> terms(count);
  for (T& term : terms) {
    const auto digits = static_cast<T>(random() >> (64 - Limits<T>::digits));
    const int exponent = least + static_cast<int>(random() % (most - least + 1));
    term = std::ldexp(random() % 2 == 0 ? digits : -digits, exponent - Limits<T>::digits);
  }
  return terms;
}

template <class T>
class ReproducibleSumOf : public testing::Test {
 protected:
  static constexpr int least = Limits<T>::min_exponent - Limits<T>::digits;
  static constexpr int most = Limits<T>::max_exponent;
  std::mt19937_64 random{7};
};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(ReproducibleSumOf, Reals, );

TYPED_TEST(ReproducibleSumOf, TwoTermsRoundAsTheHardwareDoes) {
  for (int exponent = this->least; exponent <= this->most; ++exponent) {
    for (const int spread : {0, 1, 3, 30, 60, 200}) {
      const auto terms = random_terms<TypeParam>(this->random, 2, exponent - spread, exponent);
      ASSERT_EQ(bits(sum_of(terms)), bits(0 + terms[0] + terms[1])) << terms[0] << " + " << terms[1];
    }
  }
}

TYPED_TEST(ReproducibleSumOf, ManyTermsAreRoundedOnce) {
  constexpr int digits = Limits<TypeParam>::digits;
  for (int scale = this->least + digits; scale + 60 < this->most; scale += 5) {
    auto terms = random_terms<TypeParam>(this->random, 200, 0, 38);
    __int128_t exact = 0;
    for (TypeParam& term : terms) {
      exact += static_cast<__int128_t>(std::ldexp(term, digits));
      term = std::ldexp(term, scale);
    }
    ASSERT_EQ(sum_of(terms), std::ldexp(static_cast<TypeParam>(exact), scale - digits)) << scale;
  }
}

TYPED_TEST(ReproducibleSumOf, OrderAndGroupingDoNotMatter) {
  for (int round = 0; round < 300; ++round) {
    const int top = this->least + static_cast<int>(this->random() % (this->most - this->least + 1));
    auto terms = random_terms<TypeParam>(this->random, 60, top - round, top);
    // With the largest terms cancelled, the result shows just what was kept of the least.
    for (int i = 0; i < 60; ++i) {
      if (std::fabs(terms[i]) > std::ldexp(TypeParam(1), top - round * 3 / 4)) terms.push_back(-terms[i]);
    }
    const TypeParam expected = sum_of(terms);

    std::shuffle(terms.begin(), terms.end(), this->random);
    PartialSum<TypeParam> ranks[20];
    PartialSum<TypeParam> negated;
    for (const TypeParam term : terms) {
      ranks[this->random() % 20] += term;
      negated -= term;
    }
    PartialSum<TypeParam> total;
    for (const auto& rank : ranks) {
      PartialSum<TypeParam> received;
      std::memcpy(&received, &rank, sizeof rank);
      total += received;
    }
    ASSERT_EQ(bits(total.value()), bits(expected)) << round;
    ASSERT_EQ(negated.value(), -expected) << round;
  }
}

TYPED_TEST(ReproducibleSumOf, KeepsThePromisedBitsBelowTheLargestTerm) {
  using T = TypeParam;
  constexpr int promised = sizeof(T) == 4 ? 63 : 126;
  for (int exponent = this->least + promised; exponent < this->most; ++exponent) {
    const T large = std::ldexp(T(1), exponent);
    const T small = std::ldexp(T(1), exponent - promised);
    const T half_ulp = large * Limits<T>::epsilon() / 2;
    ASSERT_EQ(sum_of<T>({small, large, -large}), small);
    ASSERT_EQ(sum_of<T>({large, half_ulp}), large);
    ASSERT_EQ(sum_of<T>({large, half_ulp, small}), large + 2 * half_ulp);
  }
}

TYPED_TEST(ReproducibleSumOf, SubtractsAPartialSumWithoutRoundingIt) {
  using T = TypeParam;
  const auto difference = [](const std::vector<T>& added, const std::vector<T>& subtracted) {
    PartialSum<T> sum;
    PartialSum<T> other;
    for (const T term : added) sum += term;
    for (const T term : subtracted) other += term;
    return (sum -= other).value();
  };
  const T small = Limits<T>::epsilon() / 8;
  const T inf = Limits<T>::infinity();
  EXPECT_EQ(difference({1}, {1, small}), -small);
  EXPECT_EQ(difference({Limits<T>::max()}, {Limits<T>::max(), Limits<T>::max()}), -Limits<T>::max());
  EXPECT_EQ(difference({-inf}, {inf}), -inf);
  EXPECT_EQ(difference({1}, {-inf}), inf);
  EXPECT_TRUE(std::isnan(difference({1}, {inf, -inf})));
}

TYPED_TEST(ReproducibleSumOf, EdgesOfTheRange) {
  using T = TypeParam;
  const T inf = Limits<T>::infinity();
  const T nan = Limits<T>::quiet_NaN();
  const T max = Limits<T>::max();
  const T tiny = Limits<T>::denorm_min();
  const std::pair<std::vector<T>, T> cases[] = {{{}, 0},
                                                {{-T(0)}, 0},
                                                {{-1, 1}, 0},
                                                {{tiny, tiny, tiny}, 3 * tiny},
                                                {{Limits<T>::min(), -tiny}, Limits<T>::min() - tiny},
                                                {{max, max, -max}, max},
                                                {{-max, -max}, -inf},
                                                {{max, std::ldexp(Limits<T>::epsilon(), this->most - 2)}, inf},
                                                {{1, inf, -max, -max, inf}, inf},
                                                {{-inf, 1}, -inf},
                                                {{inf, 1, -inf}, nan},
                                                {{1, -nan, inf}, nan}};
  for (const auto& [terms, expected] : cases) EXPECT_EQ(bits(sum_of(terms)), bits(expected)) << expected;
}

TYPED_TEST(ReproducibleSumOf, HoldsMoreTermsThanAnyMachineCanAdd) {
  for (int exponent = -40; exponent < 40; ++exponent) {
    const TypeParam term = std::ldexp(Limits<TypeParam>::epsilon() - 2, exponent);
    PartialSum<TypeParam> sum;
    sum += term;
    for (int doubling = 0; doubling < 63; ++doubling) sum += sum;
    ASSERT_EQ(sum.value(), std::ldexp(term, 63));
  }
}

template <class Space>
constexpr int term_count = test::is_real_gpu<Space> ? 3'000'017 : 20'011;

SPACE_TEST(ReproducibleSum, DotHasTheBitsOfASerialLoop) {
  std::mt19937_64 random(1);
  const auto left = random_terms<double>(random, term_count<Space>, -100, 100);
  const auto right = random_terms<double>(random, term_count<Space>, -3, 3);
  auto products = left;
  for (std::size_t i = 0; i < left.size(); ++i) products[i] *= right[i];
  const auto x = test::to_view<Space>(left);
  const auto y = test::to_view<Space>(right);
  const auto dot = KOKKOS_LAMBDA(int i, ReproducibleSum<double>::value_type& sum) { sum += x(i) * y(i); };
  const Kokkos::RangePolicy<Space> all(0, x.size());

  double result = -1;
  const ReproducibleSum<double> reducer(result);
  Kokkos::parallel_reduce(all, dot, reducer);
  EXPECT_EQ(bits(result), bits(sum_of(products)));

  const Kokkos::View<double, Space> in_view("result");
  Kokkos::parallel_reduce(all, dot, ReproducibleSum<double, Space>(in_view));
  EXPECT_EQ(bits(test::on_host(in_view)()), bits(result));

  PartialSum<double> halves[2];
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 777), dot, halves[0]);
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(777, x.size()), dot, halves[1]);
  EXPECT_EQ(bits((halves[1] += halves[0]).value()), bits(result));

  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 0), dot, reducer);
  EXPECT_EQ(bits(result), 0u);
}

SPACE_TEST(ReproducibleSum, FloatsBesideAnotherResult) {
  std::mt19937_64 random(2);
  auto terms = random_terms<float>(random, term_count<Space>, -149, -128);
  for (const float extra : {0.0f, 1e30f, -HUGE_VALF, HUGE_VALF}) {
    terms[random() % terms.size()] = extra;
    const auto x = test::to_view<Space>(terms);
    float result = 0;
    int count = 0;
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, x.size()),
        KOKKOS_LAMBDA(int i, PartialSum<float>& sum, int& seen) {
          sum += x(i);
          ++seen;
        },
        ReproducibleSum<float>(result), count);
    EXPECT_EQ(bits(result), bits(sum_of(terms))) << extra;
    EXPECT_EQ(count, term_count<Space>);
  }
}

SPACE_TEST(ReproducibleSum, WithinAndAcrossTeams) {
  constexpr int rows = 9;
  constexpr int length = 301;
  std::mt19937_64 random(3);
  const auto terms = random_terms<double>(random, rows * length, -90, 90);
  const auto x = test::to_view<Space>(terms);
  const Kokkos::View<double*, Space> row_sums("row sums", rows);
  using Policy = Kokkos::TeamPolicy<Space>;
  double total = 0;
  Kokkos::parallel_reduce(
      Policy(rows, Kokkos::AUTO),
      KOKKOS_LAMBDA(const typename Policy::member_type& team, PartialSum<double>& sum) {
        const auto add = [&](int i, PartialSum<double>& running) { running += x(team.league_rank() * length + i); };
        double rounded = 0;
        PartialSum<double> row;
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, int(length)), add, ReproducibleSum<double>(rounded));
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, int(length)), add, row);
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          row_sums(team.league_rank()) = rounded;
          sum += row;
        });
      },
      ReproducibleSum<double>(total));

  EXPECT_EQ(bits(total), bits(sum_of(terms)));
  auto first = terms.begin();
  for (const double row_sum : test::to_vector(row_sums)) {
    EXPECT_EQ(bits(row_sum), bits(sum_of<double>({first, first + length})));
    first += length;
  }
}

}  // namespace
