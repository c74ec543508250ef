// Whatever a comparator answers, every sort gives a permutation, and keeps each value with its key.
#include <Kokkos_Sort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "support/test.hpp"

namespace {

enum class Answer { less, less_or_equal, always, never, by_hash, by_call };
constexpr Answer answers[] = {Answer::less,  Answer::less_or_equal, Answer::always,
                              Answer::never, Answer::by_hash,       Answer::by_call};

/// Too large to be merged in a GPU's scratch.
struct LargeKey {
  double number;
  double padding[4];

  KOKKOS_FUNCTION explicit operator double() const { return number; }
};

/// No strict weak order: even `less` is none, since some keys are NaN.
template <class Space>
struct BadOrder {
  Answer answer;
  Kokkos::View<unsigned, Space> calls{"calls"};

  template <class Key>
  KOKKOS_FUNCTION bool operator()(const Key& first, const Key& second) const {
    const auto a = static_cast<double>(first);
    const auto b = static_cast<double>(second);
    if (answer == Answer::less) return a < b;
    if (answer == Answer::less_or_equal) return a <= b;
    if (answer == Answer::by_hash) return coin(Kokkos::bit_cast<std::uint64_t>(a * 0.7 + b * 0.31));
    if (answer == Answer::by_call) return coin(Kokkos::atomic_fetch_add(calls.data(), 1U));
    return answer == Answer::always;
  }

  KOKKOS_FUNCTION static bool coin(std::uint64_t seed) {
    seed *= 0x9e3779b97f4a7c15;
    return ((seed ^ seed >> 32) * 0x9e3779b97f4a7c15) >> 63 != 0;
  }
};

/// Three bins, with that order within each.
template <class Space>
struct BadBinOp {
  BadOrder<Space> order;

  KOKKOS_FUNCTION int max_bins() const { return 3; }
  template <class Keys>
  KOKKOS_FUNCTION int bin(const Keys& /*keys*/, int i) const {
    return i % 3;
  }
  template <class Keys>
  KOKKOS_FUNCTION bool operator()(const Keys& keys, int i, int j) const {
    return order(keys(i), keys(j));
  }
};

/// Each key is its number, except that some are NaN.
double key_of(int number) { return number % 97 == 5 ? NAN : number; }

/// The numbers below `count`, shuffled, as the values, and their keys.
template <class Space>
struct Pairs {
  explicit Pairs(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), std::mt19937(count));
    std::vector<double> their_keys(count);
    std::transform(numbers.begin(), numbers.end(), their_keys.begin(), key_of);
    keys = test::to_view<Space>(their_keys);
    values = test::to_view<Space>(numbers);
  }

  /// How many numbers are missing, or have lost their key.
  int faults() const {
    const auto numbers = test::to_vector(values);
    const auto their_keys = test::to_vector(keys);
    std::vector<char> is_whole(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const double right = key_of(numbers[i]);
      is_whole.at(numbers[i]) = std::isnan(right) ? std::isnan(their_keys[i]) : their_keys[i] == right;
    }
    return static_cast<int>(std::count(is_whole.begin(), is_whole.end(), 0));
  }

  Kokkos::View<double*, Space> keys;
  Kokkos::View<int*, Space> values;
};

/// The bits of the keys, in an order that does not depend on theirs.
template <class Key>
std::vector<std::uint64_t> contents(const std::vector<Key>& keys) {
  std::vector<std::uint64_t> bits;
  bits.reserve(keys.size());
  for (const Key& key : keys) bits.push_back(Kokkos::bit_cast<std::uint64_t>(static_cast<double>(key)));
  std::sort(bits.begin(), bits.end());
  return bits;
}

}  // namespace

SPACE_TEST(BadComparator, SortKeepsEveryKey) {
  for (const Answer answer : answers) {
    for (const int count : {7, 1000, 21001}) {
      const auto keys = Pairs<Space>(count).keys;
      const auto before = test::to_vector(keys);
      std::vector<LargeKey> large;
      large.reserve(count);
      for (const double key : before) large.push_back({key, {}});
      const auto large_keys = test::to_view<Space>(large);
      Kokkos::sort(keys, BadOrder<Space>{answer});
      Kokkos::sort(large_keys, BadOrder<Space>{answer});
      EXPECT_TRUE(contents(test::to_vector(keys)) == contents(before)) << int(answer) << ", " << count;
      EXPECT_TRUE(contents(test::to_vector(large_keys)) == contents(before)) << int(answer) << ", " << count;
    }
  }
}

SPACE_TEST(BadComparator, SortByKeyAndBinSortKeepEveryPair) {
  for (const Answer answer : answers) {
    for (const int count : {100, 21001}) {
      const Pairs<Space> pairs(count);
      Kokkos::Experimental::sort_by_key(Space(), pairs.keys, pairs.values, BadOrder<Space>{answer});
      EXPECT_EQ(pairs.faults(), 0) << int(answer) << ", " << count;

      Kokkos::BinSort<decltype(pairs.keys), BadBinOp<Space>> sorter(pairs.keys, BadBinOp<Space>{{answer}}, true);
      sorter.create_permute_vector();
      sorter.sort(pairs.keys);
      sorter.sort(pairs.values);
      EXPECT_EQ(pairs.faults(), 0) << int(answer) << ", " << count;
    }
  }
}

SPACE_TEST(BadComparator, NestedSortsKeepEveryPair) {
  using Policy = Kokkos::TeamPolicy<Space>;
  for (const Answer answer : answers) {
    for (const int count : {20, 300}) {
      const Pairs<Space> pairs(count);
      const auto keys = pairs.keys;
      const auto values = pairs.values;
      const BadOrder<Space> order{answer};
      Kokkos::parallel_for(
          Policy(1, Kokkos::AUTO, Kokkos::min(4, Policy::vector_length_max())),
          KOKKOS_LAMBDA(const typename Policy::member_type& team) {
            Kokkos::Experimental::sort_by_key_team(team, keys, values, order);
            if (team.team_rank() == 0) Kokkos::Experimental::sort_by_key_thread(team, keys, values, order);
          });
      EXPECT_EQ(pairs.faults(), 0) << int(answer) << ", " << count;
    }
  }
}
