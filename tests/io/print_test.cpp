// The text that print writes.
#include <sporos/io/print.hpp>

#include <iomanip>
#include <numeric>

#include "support/test.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;

/// All but the first line.
template <class ViewType>
std::string printed(const ViewType& view, const sporos::io::PrintOptions& options = {}) {
  std::ostringstream out;
  sporos::io::print(view, out << std::setprecision(3), options);
  return out.str().substr(out.str().find('\n') + 1);
}

/// A View in `Space` that counts from 0 in the order of C.
template <class Space>
View<int***, Space> counting(int n0, int n1, int n2) {
  const View<int***, Kokkos::LayoutRight, HostSpace> numbers("numbers", n0, n1, n2);
  std::iota(numbers.data(), numbers.data() + numbers.size(), 0);
  const View<int***, Space> view("counts", n0, n1, n2);
  Kokkos::deep_copy(view, numbers);
  return view;
}

SPACE_TEST(Print, ShowsLabelExtentsSpaceAndAlignedElements) {
  const auto view = counting<Space>(2, 2, 3);
  std::ostringstream out;
  sporos::io::print(view, out);
  EXPECT_EQ(out.str(), "View \"counts\" (2, 2, 3) in " + std::string(Space::memory_space::name()) +
                           "\n[[[ 0  1  2]\n  [ 3  4  5]]\n\n [[ 6  7  8]\n  [ 9 10 11]]]\n");
  EXPECT_EQ(printed(Kokkos::subview(view, Kokkos::ALL, 1, 2)), "[ 5 11]\n");
  EXPECT_EQ(printed(Kokkos::subview(view, 1, 1, 1)), "10\n");
  EXPECT_EQ(printed(counting<Space>(2, 0, 3)), "[]\n");
}

SPACE_TEST(Print, ShowsTheFirstIndicesOfAnOffsetView) {
  std::ostringstream out;
  sporos::io::print(Kokkos::Experimental::OffsetView<int***, Space>(counting<Space>(1, 1, 3), {-1, 0, 7}), out);
  EXPECT_EQ(out.str(), "OffsetView \"counts\" (1, 1, 3) from (-1, 0, 7) in " +
                           std::string(Space::memory_space::name()) + "\n[[[0 1 2]]]\n");
}

SPACE_TEST(Print, ShowsALargeViewByItsEdges) {
  EXPECT_EQ(printed(counting<Space>(1, 1, 1001)), "[[[   0    1    2 ...  998  999 1000]]]\n");
  EXPECT_EQ(printed(counting<Space>(1, 1, 1000)).find("..."), std::string::npos);
  EXPECT_EQ(printed(counting<Space>(3, 2, 10), {10, 1}),
            "[[[ 0 ...  9]\n  [10 ... 19]]\n\n ...\n\n [[40 ... 49]\n  [50 ... 59]]]\n");
}

TEST(Print, ElementsTakeTheFormatOfTheStream) {
  EXPECT_EQ(printed(test::to_view<HostSpace>(std::vector<double>{1.0 / 3, -2})), "[0.333    -2]\n");
  EXPECT_EQ(printed(test::to_view<HostSpace>(std::vector<std::int8_t>{65, -1})), "[65 -1]\n");
  EXPECT_EQ(printed(test::to_view<HostSpace>(std::vector<Kokkos::complex<float>>{{1, 2}})), "[(1,2)]\n");
  EXPECT_EQ(printed(View<const double, HostSpace>()), "no memory\n");
}

}  // namespace
