// sort and sort_by_key, against the stable sort of std::list.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <random>

#include "support/sorted.hpp"
#include "support/test.hpp"
#include "view/own_layouts.hpp"

namespace {

using Kokkos::Experimental::sort_by_key;
using test::sorted;

/// Lengths on both sides of each change of method.
template <class Space>
std::vector<int> lengths() {
  std::vector<int> all = {0, 1, 2, 8, 9, 17, 25, 33, 1000, 896, 1793, 4097, 9000};
  if (!test::is_gpu<Space> || test::is_real_gpu<Space>) all.push_back(100003);
  return all;
}

/// Random bits, few distinct keys, one key, rising, falling, and one key far from all others.
std::vector<std::vector<std::int64_t>> inputs(int count) {
  std::mt19937_64 random(count);
  std::vector<std::vector<std::int64_t>> all(6);
  for (int i = 0; i < count; ++i) {
    const auto bits = static_cast<std::int64_t>(random());
    const std::int64_t keys[] = {bits, bits % 3, 7, i, -i, i == count / 2 ? INT64_MAX : bits % 100000};
    for (std::size_t k = 0; k < all.size(); ++k) all[k].push_back(keys[k]);
  }
  return all;
}

std::vector<int> positions(std::size_t count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Where each key of the sorted list was.
template <class Compare = std::less<>>
std::vector<int> origins(const std::vector<std::int64_t>& keys, Compare compare = Compare()) {
  return sorted(positions(keys.size()), [&](int a, int b) { return compare(keys[a], keys[b]); });
}

/// Many keys are equal under it, so it shows whether a sort is stable.
struct TensDescending {
  KOKKOS_FUNCTION bool operator()(std::int64_t a, std::int64_t b) const { return a / 10 > b / 10; }
};

/// Too large to be merged in a GPU's scratch.
struct Record {
  std::int64_t key;
  std::int64_t payload[5];

  KOKKOS_FUNCTION bool operator<(const Record& other) const { return key < other.key; }
  bool operator==(const Record& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

std::vector<Record> records(const std::vector<std::int64_t>& keys) {
  std::vector<Record> all;
  all.reserve(keys.size());
  for (const std::int64_t key : keys) all.push_back({key, {1, 2, 3, 4, static_cast<std::int64_t>(all.size())}});
  return all;
}

/// A rank-1 container that is no View, and whose elements lie in falling order of address.
template <class ViewType>
struct Backwards : ViewType {
  KOKKOS_FUNCTION auto& operator()(std::int64_t i) const { return this->data()[this->size() - 1 - i]; }
};

template <class Space, class T>
void expect_sorts_integers() {
  std::vector<T> keys = {std::numeric_limits<T>::max(), 0, std::numeric_limits<T>::min()};
  const auto all = inputs(3000);
  for (const std::int64_t bits : all[0]) keys.push_back(static_cast<T>(bits));
  const auto view = test::to_view<Space>(keys);
  Kokkos::sort(view);
  EXPECT_EQ(test::to_vector(view), sorted(keys));
}

/// The expected list is built in order, and then shuffled such that the zeros keep their order.
template <class Space, class T>
void expect_sorts_reals(int count) {
  const T infinity = std::numeric_limits<float>::infinity();
  const T nan = std::numeric_limits<float>::quiet_NaN();
  const T tiny = Kokkos::Experimental::denorm_min_v<T>;
  const std::vector<T> zeros = {T(0), -T(0), -T(0), T(0), -T(0)};
  std::vector<T> want = {-nan, -infinity};
  for (int i = count; i > 0; --i) want.push_back(T(-0.3 * i));
  want.push_back(-tiny);
  want.insert(want.end(), zeros.begin(), zeros.end());
  want.push_back(tiny);
  for (int i = 1; i <= count; ++i) want.push_back(T(0.7 * i));
  want.insert(want.end(), {infinity, nan, nan});

  std::vector<T> keys = want;
  std::shuffle(keys.begin(), keys.end(), std::mt19937(count));
  auto zero = zeros.begin();
  for (T& key : keys) key = static_cast<double>(key) == 0 ? *zero++ : key;
  const auto view = test::to_view<Space>(keys);
  Kokkos::sort(view);
  EXPECT_EQ(std::memcmp(test::to_vector(view).data(), want.data(), want.size() * sizeof(T)), 0)
      << want.size() << " keys of " << sizeof(T) << " bytes";
}

}  // namespace

SPACE_TEST(Sort, OrdersEveryShapeOfInput) {
  for (const int count : lengths<Space>()) {
    for (const auto& keys : inputs(count)) {
      const auto view = test::to_view<Space>(keys);
      Kokkos::sort(view);
      ASSERT_EQ(test::to_vector(view), sorted(keys)) << count << " keys";
    }
  }
}

SPACE_TEST(Sort, IsStableUnderAComparator) {
  for (const int count : lengths<Space>()) {
    for (const auto& keys : inputs(count)) {
      const auto view = test::to_view<Space>(keys);
      Kokkos::sort(view, TensDescending());
      ASSERT_EQ(test::to_vector(view), sorted(keys, TensDescending())) << count << " keys";
    }
  }
}

SPACE_TEST(Sort, TakesNarrowWideAndUnsignedIntegers) {
  expect_sorts_integers<Space, std::int64_t>();
  expect_sorts_integers<Space, signed char>();  // an odd number of radix passes
  expect_sorts_integers<Space, unsigned>();
}

SPACE_TEST(Sort, PutsNaNsAtTheEndsAndKeepsZerosInOrder) {
  for (const int count : {3, 6000}) {
    expect_sorts_reals<Space, double>(count);
    expect_sorts_reals<Space, Kokkos::Experimental::half_t>(count);
    expect_sorts_reals<Space, Kokkos::Experimental::bhalf_t>(count);
  }
}

SPACE_TEST(Sort, LeavesWhatIsOutsideTheRange) {
  const Space space = test::new_instance(Space());
  auto keys = inputs(500)[0];
  const auto view = test::to_view<Space>(keys);
  Kokkos::sort(view, 3, 100);
  Kokkos::sort(view, 150, 150);
  Kokkos::sort(space, view, 200, 500);
  space.fence();
  std::sort(keys.begin() + 3, keys.begin() + 100);
  std::sort(keys.begin() + 200, keys.end());
  EXPECT_EQ(test::to_vector(view), keys);
}

SPACE_TEST(Sort, TakesStridedViewsAndOtherContainers) {
  auto keys = inputs(900)[0];
  const auto view = test::to_view<Space>(keys);
  using Strided = Kokkos::View<std::int64_t*, Kokkos::LayoutStride, Space>;
  Kokkos::sort(Strided(view.data() + 1, Kokkos::LayoutStride(300, 3)));
  std::vector<std::int64_t> thirds(300);
  for (int i = 0; i < 300; ++i) thirds[i] = keys[3 * i + 1];
  thirds = sorted(thirds);
  for (int i = 0; i < 300; ++i) keys[3 * i + 1] = thirds[i];
  EXPECT_EQ(test::to_vector(view), keys);

  Kokkos::sort(Backwards<Kokkos::View<std::int64_t*, Space>>{view}, 0, 800);
  std::sort(keys.rbegin(), keys.rbegin() + 800);
  EXPECT_EQ(test::to_vector(view), keys);

  Kokkos::sort(Strided(view));
  EXPECT_EQ(test::to_vector(view), sorted(keys));
}

SPACE_TEST(Sort, TakesAProgramsOwnLayout) {
  const auto memory = test::to_view<Space, std::int64_t>({3, 9, 1, 8, 2, 7});
  const Kokkos::View<std::int64_t*, test::Spaced<>, Space> every_second(memory.data(), 3);
  Kokkos::sort(every_second);
  EXPECT_EQ(test::to_vector(memory), (std::vector<std::int64_t>{1, 9, 2, 8, 3, 7}));
  EXPECT_TRUE(Kokkos::Experimental::is_sorted(Space(), every_second));

  Kokkos::sort(Kokkos::View<std::int64_t*, test::Backwards, Space>(memory.data(), 6));
  EXPECT_EQ(test::to_vector(memory), (std::vector<std::int64_t>{9, 8, 7, 3, 2, 1}));
}

SPACE_TEST(Sort, TakesLargeElements) {
  const auto keys = records(inputs(5000)[1]);
  const auto view = test::to_view<Space>(keys);
  Kokkos::sort(Space(), view);
  EXPECT_TRUE(test::to_vector(view) == sorted(keys));
}

TEST(Sort, TakesElementsThatOwnMemory) {
  std::vector<std::string> words;
  const auto all = inputs(9000);
  for (const std::int64_t bits : all[0]) words.push_back(std::to_string(bits));
  const auto want = sorted(words);
  Kokkos::sort(Kokkos::View<std::string*, Kokkos::HostSpace>(words.data(), words.size()));
  EXPECT_EQ(words, want);
}

SPACE_TEST(Sort, RefusesABadRangeOrNoMemory) {
  const Kokkos::View<std::int64_t*, Space> keys("keys", 5);
  EXPECT_ERROR(Kokkos::sort(keys, 2, 6), "Kokkos::sort", "[2, 6)", "\"keys\"", "5 row(s)");
  EXPECT_ERROR(Kokkos::sort(keys, 4, 3), "[4, 3)");
  EXPECT_ERROR(Kokkos::sort(Kokkos::View<std::int64_t[4], Space>()), "no memory");
}

TEST(Sort, TakesAnOffsetViewOnlyIfItStartsAtZero) {
  using Offset = Kokkos::Experimental::OffsetView<std::int64_t*, Kokkos::Serial>;
  const auto keys = test::to_view<Kokkos::Serial, std::int64_t>({4, 3, 2, 1});
  const Offset middle(Kokkos::subview(keys, std::pair(1, 3)), {-1});
  EXPECT_ERROR(Kokkos::sort(Kokkos::Serial(), middle), "\"values\"", "starts at -1", "view()");
  Kokkos::sort(Kokkos::Serial(), Offset(middle.view()));
  EXPECT_EQ(test::to_vector(keys), (std::vector<std::int64_t>{4, 2, 3, 1}));
}

SPACE_TEST(SortByKey, IsStable) {
  for (const int count : lengths<Space>()) {
    for (const auto& keys : inputs(count)) {
      const auto view = test::to_view<Space>(keys);
      const auto values = test::to_view<Space>(positions(count));
      sort_by_key(Space(), view, values);
      ASSERT_EQ(test::to_vector(view), sorted(keys)) << count << " keys";
      ASSERT_EQ(test::to_vector(values), origins(keys)) << count << " keys";
    }
  }
}

SPACE_TEST(SortByKey, TakesAComparatorAndStridedValues) {
  const auto keys = inputs(9000)[5];
  const auto view = test::to_view<Space>(keys);
  const Kokkos::View<int* [2], Kokkos::LayoutRight, Space> table("table", keys.size());
  const auto values = Kokkos::subview(table, Kokkos::ALL, 1);
  Kokkos::deep_copy(values, test::to_view<Space>(positions(keys.size())));
  sort_by_key(Space(), view, values, TensDescending());
  EXPECT_EQ(test::to_vector(view), sorted(keys, TensDescending()));
  EXPECT_EQ(test::to_vector(values), origins(keys, TensDescending()));
}

SPACE_TEST(SortByKey, TakesLargeValues) {
  const auto keys = inputs(3000)[1];
  const auto values = test::to_view<Space>(records(keys));
  sort_by_key(Space(), test::to_view<Space>(keys), values);
  EXPECT_TRUE(test::to_vector(values) == sorted(records(keys)));
}

SPACE_TEST(SortByKey, MovesWholeRowsOfADynRankView) {
  const auto memory = test::to_view<Space>(positions(12));
  const Kokkos::DynRankView<int, Kokkos::LayoutRight, Space> values(memory.data(), 3, 2, 2);
  sort_by_key(Space(), test::to_view<Space, std::int64_t>({2, 0, 1}), values);
  EXPECT_EQ(test::to_vector(memory), (std::vector<int>{4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3}));
}

SPACE_TEST(SortByKey, RefusesUnequalLengths) {
  const Kokkos::View<std::int64_t*, Space> keys("keys", 5);
  const Kokkos::View<int*, Space> values("values", 4);
  EXPECT_ERROR(sort_by_key(Space(), keys, values), "sort_by_key", "\"values\" has 4", "\"keys\" has 5");
}
