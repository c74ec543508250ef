// Every built-in reducer, against a plain loop.
#include <algorithm>
#include <numeric>
#include <random>

#include "support/test.hpp"

using Kokkos::RangePolicy;

static_assert(Kokkos::is_reducer_v<Kokkos::Sum<int>> && !Kokkos::is_reducer_v<int>);
static_assert(std::is_same_v<decltype(Kokkos::Max(Kokkos::View<int, Kokkos::Serial>())), Kokkos::Max<int>>);

/// Few distinct values, so that the extremes are tied many times over.
static std::vector<int> random_values() {
  std::mt19937 random(1);
  std::vector<int> values(20000);
  for (int& value : values) value = (static_cast<int>(random() % 2000) - 700) * 4 + 1;
  return values;
}

SPACE_TEST(Reducers, ThatGiveValues) {
  const std::vector<int> values = random_values();
  const auto view = test::to_view<Space>(values);
  long sum = 0;
  unsigned product = 0;
  int least = 0, most = 0, bits_in_all = 0, bits_in_any = 0;
  bool all_positive = true, any_negative = false;
  Kokkos::MinMaxScalar<int> both{};
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, view.size()),
      KOKKOS_LAMBDA(int i, long& s, unsigned& p, int& low, int& high, int& band, int& bor, bool& land, bool& lor,
                    Kokkos::MinMaxScalar<int>& range) {
        const int value = view(i);
        s += value;
        p *= static_cast<unsigned>(value);
        low = Kokkos::min(low, value);
        high = Kokkos::max(high, value);
        band &= value;
        bor |= value;
        land = land && value > 0;
        lor = lor || value < 0;
        range = {Kokkos::min(range.min_val, value), Kokkos::max(range.max_val, value)};
      },
      Kokkos::Sum<long>(sum), Kokkos::Prod<unsigned>(product), Kokkos::Min<int>(least), Kokkos::Max<int>(most),
      Kokkos::BAnd<int>(bits_in_all), Kokkos::BOr<int>(bits_in_any), Kokkos::LAnd<bool>(all_positive),
      Kokkos::LOr<bool>(any_negative), Kokkos::MinMax<int>(both));

  EXPECT_EQ(sum, std::accumulate(values.begin(), values.end(), 0L));
  EXPECT_EQ(product, std::accumulate(values.begin(), values.end(), 1U, std::multiplies<unsigned>()));
  EXPECT_EQ(least, *std::min_element(values.begin(), values.end()));
  EXPECT_EQ(most, *std::max_element(values.begin(), values.end()));
  EXPECT_TRUE(bits_in_all == 1 && bits_in_any == ~2 && !all_positive && any_negative);
  EXPECT_TRUE(both.min_val == least && both.max_val == most);
}

SPACE_TEST(Reducers, ThatGivePlacesBreakTiesAsTheirNamesSay) {
  using Place = Kokkos::ValLocScalar<int, int>;
  using Places = Kokkos::MinMaxLocScalar<int, int>;
  const std::vector<int> values = random_values();
  const auto view = test::to_view<Space>(values);
  Place least{}, most{}, first_least{}, first_most{};
  Places firsts{}, first_and_last{};
  Kokkos::FirstLocScalar<int> first{};
  Kokkos::LastLocScalar<int> last{};
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, view.size()),
      KOKKOS_LAMBDA(int i, Place& a, Place& b, Place& c, Place& d, Places& e, Places& f, Kokkos::FirstLocScalar<int>& g,
                    Kokkos::LastLocScalar<int>& h) {
        const int value = view(i);
        if (value < a.val) a = {value, i};
        if (value > b.val) b = {value, i};
        c = a;
        d = b;
        e = {a.val, b.val, a.loc, b.loc};
        f = {a.val, b.val, a.loc, value == b.val ? i : f.max_loc};
        if (value > 5000) g.min_loc_true = Kokkos::min(g.min_loc_true, i);
        if (value > 5000) h.max_loc_true = i;
      },
      Kokkos::MinLoc<int, int>(least), Kokkos::MaxLoc<int, int>(most), Kokkos::MinFirstLoc<int, int>(first_least),
      Kokkos::MaxFirstLoc<int, int>(first_most), Kokkos::MinMaxLoc<int, int>(firsts),
      Kokkos::MinMaxFirstLastLoc<int, int>(first_and_last), Kokkos::FirstLoc<int>(first), Kokkos::LastLoc<int>(last));

  const auto begin = values.begin();
  const auto [low, last_high] = std::minmax_element(begin, values.end());
  const auto high = std::max_element(begin, values.end());
  const auto is_large = [](int value) { return value > 5000; };
  EXPECT_TRUE(least.val == *low && least.loc == low - begin && first_least.loc == least.loc);
  EXPECT_TRUE(most.val == *high && most.loc == high - begin && first_most.loc == most.loc);
  EXPECT_TRUE(firsts.min_loc == least.loc && firsts.max_loc == most.loc && firsts.max_val == most.val);
  EXPECT_TRUE(first_and_last.min_loc == least.loc && first_and_last.max_loc == last_high - begin && high != last_high);
  EXPECT_EQ(first.min_loc_true, std::find_if(begin, values.end(), is_large) - begin);
  EXPECT_EQ(last.max_loc_true, values.rend() - std::find_if(values.rbegin(), values.rend(), is_large) - 1);
}

SPACE_TEST(Reducers, TheMinimumOfInfinitiesIsInfinite) {
  const double infinity = std::numeric_limits<double>::infinity();
  double least = 0;
  float most = 0;
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, 10),
      KOKKOS_LAMBDA(int, double& low, float& high) {
        if (infinity < low) low = infinity;
        if (-infinity > high) high = static_cast<float>(-infinity);
      },
      Kokkos::Min<double>(least), Kokkos::Max<float>(most));
  EXPECT_TRUE(least == infinity && most == -infinity);
}

struct Longest {
  int length;
  KOKKOS_FUNCTION bool operator>(const Longest& other) const { return length > other.length; }
};

template <>
struct Kokkos::reduction_identity<Longest> {
  KOKKOS_FUNCTION static Longest max() { return {-100}; }
};

SPACE_TEST(Reducers, OverComplexAndUserTypes) {
  using Complex = Kokkos::complex<double>;
  Complex turned;
  Longest longest{};
  Kokkos::parallel_reduce(
      RangePolicy<Space>(0, 1001),
      KOKKOS_LAMBDA(int i, Complex& product, Longest& most) {
        product *= Complex(0, 1);
        most.length = Kokkos::max(most.length, -5 - i);
      },
      Kokkos::Prod<Complex>(turned), Kokkos::Max<Longest>(longest));
  EXPECT_TRUE(turned == Complex(0, 1) && longest.length == -5);
}
