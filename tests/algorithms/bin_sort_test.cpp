// BinSort and its BinOps.
#include <Kokkos_Sort.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <random>

#include "support/sorted.hpp"
#include "support/test.hpp"

namespace {

template <class Space>
using Keys = Kokkos::View<double*, Space>;
template <class Space>
using Op1D = Kokkos::BinOp1D<Keys<Space>>;
template <class Space>
using Sorter = Kokkos::BinSort<Keys<Space>, Op1D<Space>>;

/// Quarters in [low, high], on which the arithmetic of bins is exact.
std::vector<double> quarters(int count, int low, int high) {
  std::mt19937 random(count);
  std::vector<double> keys(count);
  for (double& key : keys) key = low + static_cast<double>(random() % (4 * (high - low) + 1)) / 4;
  return keys;
}

template <class View>
std::vector<int> as_ints(const View& view) {
  const auto numbers = test::to_vector(view);
  return {numbers.begin(), numbers.end()};
}

/// The rows [begin, end) in a stable order of `rank_of(row)`.
template <class RankOf>
std::vector<int> rows_by(int begin, int end, const RankOf& rank_of) {
  std::vector<int> rows(end - begin);
  std::iota(rows.begin(), rows.end(), begin);
  return test::sorted(rows, [&](int a, int b) { return rank_of(a) < rank_of(b); });
}

template <class T>
int bin_of(T key, int bins, T min, T max) {
  const Kokkos::View<const T*, Kokkos::HostSpace> keys(&key, 1);
  return Kokkos::BinOp1D<decltype(keys)>(bins, min, max).bin(keys, 0);
}

/// A program's own BinOp, which takes its arguments by reference and has no default constructor.
struct WholePart {
  explicit WholePart(int count) : bins(count) {}

  KOKKOS_FUNCTION int max_bins() const { return bins; }
  template <class View>
  KOKKOS_FUNCTION int bin(View& keys, const int& i) const {
    return static_cast<int>(keys(i));
  }
  template <class View, class I, class J>
  KOKKOS_FUNCTION bool operator()(View& keys, I& i, J& j) const {
    return keys(i) > keys(j);
  }

  int bins;
};

}  // namespace

TEST(BinOp1D, HasABinForMaxAndClampsTheRest) {
  EXPECT_EQ(Op1D<Kokkos::Serial>(10, 0, 5).max_bins(), 11);
  EXPECT_EQ(bin_of(0.49, 10, 0.0, 5.0), 0);
  EXPECT_EQ(bin_of(0.5, 10, 0.0, 5.0), 1);
  EXPECT_EQ(bin_of(5.0, 10, 0.0, 5.0), 10);
  EXPECT_EQ(bin_of(-1e300, 10, 0.0, 5.0), 0);
  EXPECT_EQ(bin_of(1e300, 10, 0.0, 5.0), 10);
  EXPECT_EQ(bin_of(std::numeric_limits<double>::quiet_NaN(), 10, 0.0, 5.0), 10);
  EXPECT_EQ(bin_of(3.0, 10, 3.0, 3.0), 0);
  EXPECT_EQ(bin_of(2U, 10, 5U, 105U), 0);
}

TEST(BinOp1D, IsExactForIntegers) {
  for (int key = 0; key <= 100; ++key) {
    EXPECT_EQ(bin_of(key, 100, 0, 100), key);
    EXPECT_EQ(bin_of(key - 7, 300, -7, 93), key);
    EXPECT_EQ(bin_of<std::int64_t>(INT64_MAX - key, 50, INT64_MAX - 100, INT64_MAX), (100 - key) / 2);
  }
  EXPECT_EQ(bin_of<std::int64_t>(0, 8, INT64_MIN, INT64_MAX), 4);
}

SPACE_TEST(BinSort, GroupsKeysInTheirOrderAndMeasuresTheBins) {
  for (const int count : {0, 1, 50, 9000}) {
    const auto keys = quarters(count, -2, 22);
    const auto bin = [&](int row) { return static_cast<int>(std::clamp(keys[row], 0.0, 20.0) * 2); };
    Sorter<Space> sorter;
    sorter = Sorter<Space>(test::to_view<Space>(keys), Op1D<Space>(40, 0, 20));
    sorter.create_permute_vector();

    std::vector<int> sizes(41);
    std::vector<int> offsets(41);
    for (int row = 0; row < count; ++row) ++sizes[bin(row)];
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin(), 0);
    EXPECT_EQ(as_ints(sorter.get_permute_vector()), rows_by(0, count, bin));
    EXPECT_EQ(as_ints(sorter.get_bin_count()), sizes);
    EXPECT_EQ(as_ints(sorter.get_bin_offsets()), offsets);
  }
}

SPACE_TEST(BinSort, SortsWithinBinsWhateverTheRange) {
  for (const int count : {0, 1, 60, 200, 9000}) {
    for (const auto& op : {Op1D<Space>(7, 0, 20), Op1D<Space>(7, 3, 3), Op1D<Space>(0, 0, 20)}) {
      auto keys = quarters(count, -2, 22);
      const auto view = test::to_view<Space>(keys);
      Sorter<Space> sorter(Space(), view, op, true);
      sorter.create_permute_vector(Space());
      sorter.sort(Space(), view);
      std::sort(keys.begin(), keys.end());
      EXPECT_EQ(test::to_vector(view), keys);
    }
  }
}

SPACE_TEST(BinSort, PermutesARangeOfRowsOfAnyRank) {
  const auto keys = quarters(60, 0, 9);
  Kokkos::BinSort<Keys<Space>, WholePart> sorter(test::to_view<Space>(keys), 10, 50, WholePart(10), true);
  sorter.create_permute_vector();
  const auto rows = rows_by(10, 50, [&](int row) { return std::pair(static_cast<int>(keys[row]), -keys[row]); });
  ASSERT_EQ(as_ints(sorter.get_permute_vector()), rows);

  const Kokkos::View<int** [2], Space> values("values", 70, 3);
  const auto host = Kokkos::create_mirror(values);
  for (const int begin : {0, 10, 30}) {
    for (int i = 0; i < 70 * 6; ++i) host(i / 6, i / 2 % 3, i % 2) = i;
    Kokkos::deep_copy(values, host);
    begin == 0 ? sorter.sort(values) : sorter.sort(values, begin, begin + 40);
    Kokkos::deep_copy(host, values);
    for (int i = 0; i < 70 * 6; ++i) {
      const int place = i / 6 - begin;
      const int origin = place >= 0 && place < 40 ? rows[place] - 10 + begin : i / 6;
      ASSERT_EQ(host(i / 6, i / 2 % 3, i % 2), origin * 6 + i % 6) << "rows from " << begin;
    }
  }
}

SPACE_TEST(BinSort, BinsPointsOnAGrid) {
  using Points = Kokkos::View<double* [3], Kokkos::LayoutRight, Space>;
  const auto xyz = quarters(3 * 2000, -1, 9);
  const auto memory = test::to_view<Space>(xyz);
  const int bins[] = {2, 4, 8};
  const double min[] = {0, 0, 0};
  const double max[] = {8, 8, 8};
  const auto cell_then_point = [&](int row) {
    const double* const point = &xyz[3 * row];
    int cell = 0;
    for (int a = 0; a < 3; ++a) cell = cell * bins[a] + static_cast<int>(std::clamp(point[a], 0.0, 7.9) * bins[a] / 8);
    return std::array<double, 4>{static_cast<double>(cell), point[0], point[1], point[2]};
  };

  Kokkos::BinSort<Points, Kokkos::BinOp3D<Points>> sorter(Points(memory.data(), 2000), {bins, min, max}, true);
  sorter.create_permute_vector();
  EXPECT_EQ(sorter.get_bin_count().size(), 64U);
  EXPECT_EQ(as_ints(sorter.get_permute_vector()), rows_by(0, 2000, cell_then_point));
}

SPACE_TEST(BinSort, SaysWhatIsWrong) {
  const Keys<Space> keys("keys", 5);
  const Keys<Space> few("few", 3);
  const Op1D<Space> op(4, 0, 1);
  EXPECT_ERROR(Op1D<Space>(-1, 0, 1), "BinOp1D", "-1 bins");
  EXPECT_ERROR(Sorter<Space>(keys, 2, 6, op), "BinSort", "[2, 6)", "\"keys\"");
  EXPECT_ERROR(Sorter<Space>(keys, Op1D<Space>(4, 1, 0)).create_permute_vector(), "key 0", "\"keys\"", "above its max");

  Sorter<Space> sorter(keys, op);
  EXPECT_ERROR(sorter.sort(keys), "create_permute_vector");
  sorter.create_permute_vector();
  EXPECT_ERROR(sorter.sort(few), "[0, 5)", "\"few\"", "3 row(s)");
  EXPECT_ERROR(sorter.sort(few, 0, 3), "3 row(s)", "5 key(s)");

  Kokkos::BinSort<Keys<Space>, WholePart> strays(test::to_view<Space, double>({1, 2, 3, -1}), WholePart(3));
  EXPECT_ERROR(strays.create_permute_vector(), "key 2", "3 bin(s)");

  using Narrow = Kokkos::BinSort<Keys<Space>, Op1D<Space>, Space, std::uint8_t>;
  EXPECT_ERROR(Narrow(Keys<Space>("many", 300), op), "\"many\"", "300", "1 byte(s)");

  const int too_many[] = {2000, 2000, 2000};
  const double corner[] = {0, 0, 0};
  EXPECT_ERROR(Kokkos::BinOp3D<Keys<Space>>(too_many, corner, corner), "2000 x 2000 x 2000");
}
