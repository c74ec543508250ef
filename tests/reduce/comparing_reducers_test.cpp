// The reducers with an order of the program's own, and those for partitions, against the standard library.
#include <algorithm>

#include "support/test.hpp"

namespace {

/// Under this order the identities of Min and Max would win, were they taken for values.
struct Descending {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

SPACE_TEST(ComparingReducers, FindThePlacesThatTheStandardLibraryDoes) {
  std::vector<int> values(700);
  for (int i = 0; i < 700; ++i) values[i] = (i * 37 + 11) % 101;
  const auto view = test::to_view<Space>(values);

  using Both = Kokkos::MinMaxFirstLastLocCustomComparator<int, int, Descending>;
  using Least = Kokkos::MinFirstLocCustomComparator<int, int, Descending>;
  using Most = Kokkos::MaxFirstLocCustomComparator<int, int, Descending>;
  Both::value_type both{};
  Least::value_type least{}, most{};
  Kokkos::StdIsPartScalar<int> parts{};
  Kokkos::StdPartPointScalar<int> point{};
  const Both find_both(both, {});
  const Least find_least(least, {});
  const Most find_most(most, {});
  const Kokkos::StdIsPartitioned<int> find_parts(parts);
  const Kokkos::StdPartitionPoint<int> find_point(point);
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 700),
      KOKKOS_LAMBDA(int i, Both::value_type& a, Least::value_type& b, Most::value_type& c,
                    Kokkos::StdIsPartScalar<int>& d, Kokkos::StdPartPointScalar<int>& e) {
        find_both.join(a, {view(i), view(i), i, i});
        find_least.join(b, {view(i), i});
        find_most.join(c, {view(i), i});
        find_parts.join(d, {i < 123 ? i : INT_MIN, i < 123 ? INT_MAX : i});
        if (i >= 123) find_point.join(e, {i});
      },
      find_both, find_least, find_most, find_parts, find_point);

  const auto extremes = std::minmax_element(values.begin(), values.end(), Descending());
  EXPECT_EQ(both.min_loc, extremes.first - values.begin());
  EXPECT_EQ(both.max_loc, extremes.second - values.begin());
  EXPECT_EQ(least.loc, both.min_loc);
  EXPECT_EQ(most.loc, std::max_element(values.begin(), values.end(), Descending()) - values.begin());
  EXPECT_EQ(parts.max_loc_true, 122);
  EXPECT_EQ(parts.min_loc_false, 123);
  EXPECT_EQ(point.min_loc_false, 123);
}

}  // namespace
