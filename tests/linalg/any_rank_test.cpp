// The operations on vectors, given Views of other ranks than 1.
#include <sporos/linalg/blas1.hpp>

#include "support.hpp"
#include "support/teams.hpp"

namespace {

using test::Dice;
using test::Order;
namespace la = sporos::linalg;

template <class Space>
using Tensor = test::Tensor<Space, double****>;

/// What the routines should leave, by plain loops: y = -2 (y + 3 x), and its sums.
struct Expected {
  template <class Host>
  Expected(const Host& x, const Host& y) {
    for (std::size_t number = 0; number < x.size(); ++number) {
      std::size_t at[4] = {};
      for (std::size_t r = 0, rest = number; r < 4; rest /= x.extent(r++)) at[r] = rest % x.extent(r);
      const double given = x(at[0], at[1], at[2], at[3]);
      double& result = y(at[0], at[1], at[2], at[3]);
      result = -2 * (result + 3 * given);
      dot += given * result;
      sum += std::abs(result);
      squares += result * result;
      largest = std::max(largest, std::abs(result));
    }
  }

  double dot = 0, sum = 0, squares = 0, largest = 0;
};

template <class Space>
struct InTeam {
  typename Tensor<Space>::View x, y;

  KOKKOS_FUNCTION void operator()(const test::Team<Space>& team, double& result) const {
    la::axpy(team, 3, x, y);
    la::scal(team, -2, y);
    const double dot = la::dot(team, x, y);
    const double largest = la::norm_inf(team, y);
    Kokkos::single(Kokkos::PerTeam(team), [&] { result = dot + largest; });
  }
};

}  // namespace

SPACE_TEST(AnyRank, MatchesPlainLoopsInEveryPairOfLayouts) {
  Dice dice;
  const std::vector<int> shapes[] = {{3, 4, 5, 2}, {70, 1, 9, 3}, {1, 6, 1, 5}, {1, 1, 1, 1}, {4, 0, 2, 3}};
  for (const std::vector<int>& extents : shapes) {
    for (const Order x_order : {Order::left, Order::right, Order::gaps}) {
      for (const Order y_order : {Order::left, Order::right, Order::gaps}) {
        SCOPED_TRACE(testing::Message() << extents[0] << ", orders " << int(x_order) << " and " << int(y_order));
        const Tensor<Space> x(dice, x_order, extents);
        const Tensor<Space> y(dice, y_order, extents);
        const Expected expected(x.host, y.host);
        la::axpy(3, x.view, y.view);
        la::scal(-2, y.view);
        EXPECT_TRUE(y.matches_host());
        EXPECT_EQ(la::dot(x.view, y.view), expected.dot);
        EXPECT_EQ(la::norm1(y.view), expected.sum);
        EXPECT_EQ(la::norm2(y.view), std::sqrt(expected.squares));
        EXPECT_EQ(la::norm_inf(y.view), expected.largest);
      }
    }
  }
}

SPACE_TEST(AnyRank, WorksInsideAKernel) {
  Dice dice;
  const Tensor<Space> x(dice, Order::right, {3, 4, 5, 2});
  const Tensor<Space> y(dice, Order::gaps, {3, 4, 5, 2});
  const Expected expected(x.host, y.host);
  double result = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<Space>(1, Kokkos::AUTO), InTeam<Space>{x.view, y.view}, result);
  EXPECT_TRUE(y.matches_host());
  EXPECT_EQ(result, expected.dot + expected.largest);
}

TEST(AnyRank, TakesRankZeroAndOneViewTwiceButNotOtherExtents) {
  const Kokkos::View<double> scalar("scalar");
  Kokkos::deep_copy(scalar, -3);
  la::axpy(1, scalar, scalar);
  EXPECT_EQ(la::norm2(scalar), 6);

  const Kokkos::View<double**, Kokkos::LayoutRight> wide("wide", 2, 3), tall("tall", 3, 2), square("square", 2, 2);
  EXPECT_ERROR(la::axpy(1, wide, tall), "same extents", "\"wide\" with extents (2, 3)", "\"tall\" with extents (3, 2)");
  EXPECT_ERROR(la::dot(wide, tall), "same extents");
  EXPECT_ERROR(la::axpy(1, Kokkos::View<double**, Kokkos::LayoutLeft>(square.data(), 2, 2), square), "in place");
}
