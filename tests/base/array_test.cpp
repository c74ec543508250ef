// Array, pair and kokkos_swap.
#include "support/tabulate.hpp"

namespace {

struct Immovable {
  Immovable(Immovable&&) = delete;
};

struct MoveOnly {
  explicit MoveOnly(int initial) : value(initial) {}
  MoveOnly(MoveOnly&&) = default;
  MoveOnly& operator=(MoveOnly&&) = default;
  int value;
};

template <class T>
using Swap = decltype(Kokkos::kokkos_swap(std::declval<T&>(), std::declval<T&>()));

enum Axis { x_axis, y_axis };

}  // namespace

SPACE_TEST(Array, WorksInKernels) {
  const auto rows = test::tabulate<Space, int>(
      std::vector{1}, KOKKOS_LAMBDA(int one, test::Row<int>& row) {
        Kokkos::Array<int, 3> a = {one, 2};
        Kokkos::Array b{4, 5, 6};
        row.add(a == b, a != b, a[y_axis], a[2], a.size(), a.empty());
        Kokkos::kokkos_swap(a, b);
        for (const int value : a) row.add(value);
        auto& [first, second, third] = b;
        third = first + second;
        row.add(Kokkos::get<2>(b), *(Kokkos::end(b) - 1), Kokkos::to_array({one, 8})[1]);
      });
  EXPECT_EQ(rows[0], (std::vector{0, 1, 2, 0, 3, 0, 4, 5, 6, 3, 3, 8}));
}

TEST(Array, IsAnAggregateThatMayBeEmptyOrMoveOnly) {
  static_assert(std::is_aggregate_v<Kokkos::Array<int, 2>> && sizeof(Kokkos::Array<int, 2>) == 2 * sizeof(int));
  static_assert(Kokkos::to_array("foo").size() == 4 && Kokkos::to_array<long>({0, 1, 3})[2] == 3);

  Kokkos::Array<Immovable, 0> none{};
  Kokkos::kokkos_swap(none, none);
  EXPECT_TRUE(none.empty());
  EXPECT_EQ(none.begin(), none.end());

  auto one = Kokkos::to_array({MoveOnly(3)});
  const MoveOnly taken = Kokkos::get<0>(std::move(one));
  EXPECT_EQ(taken.value, 3);
}

SPACE_TEST(Pair, WorksInKernels) {
  const auto rows = test::tabulate<Space, int>(
      std::vector{1}, KOKKOS_LAMBDA(int one, test::Row<int>& row) {
        const Kokkos::pair<long, double> low = Kokkos::make_pair(one, 2.5F);
        const Kokkos::pair<long, double> high(one, 3);
        row.add(low == high, low != high, (low < high), low <= low, (low > high), high >= low);
        int a = 0;
        int b = 0;
        int c = 0;
        int d = 0;
        Kokkos::tie(a, b) = Kokkos::make_pair(one, 7);
        Kokkos::tie(c, d) = Kokkos::tie(b, a);
        row.add(a, b, c, d);
      });
  EXPECT_EQ(rows[0], (std::vector{0, 1, 1, 1, 0, 1, 1, 7, 7, 1}));
}

TEST(Pair, ConvertsToAndFromStdPair) {
  static_assert(std::is_trivially_copyable_v<Kokkos::pair<int, float>>);
  const Kokkos::pair converted = std::make_pair(1, 2.0F);
  EXPECT_EQ(converted.to_std_pair(), std::make_pair(1, 2.0F));
}

TEST(Swap, ExchangesValuesAndNestedArrays) {
  static_assert(!Kokkos::is_detected_v<Swap, Immovable> && !Kokkos::is_detected_v<Swap, Immovable[2]>);
  static_assert(!Kokkos::is_detected_v<Swap, const int>);

  MoveOnly left(1);
  MoveOnly right(2);
  Kokkos::kokkos_swap(left, right);
  EXPECT_TRUE(left.value == 2 && right.value == 1);

  int a[2][2] = {{1, 2}, {3, 4}};
  int b[2][2] = {};
  Kokkos::kokkos_swap(a, b);
  EXPECT_EQ(a[1][0], 0);
  EXPECT_EQ(b[1][0], 3);
}
