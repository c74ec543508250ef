// Adds a back end from outside the library's folders. It is a program of its own, because all files of a program must
// have the same back ends.
#define SPOROS_EXTRA_BACKEND "structure/backwards/names.hpp"
#include <Kokkos_Core.hpp>

#include <gtest/gtest.h>

#include <sstream>
#include <vector>

namespace {

using outside::Backwards;
using outside::calls;
using Range = Kokkos::RangePolicy<Backwards>;
using Teams = Kokkos::TeamPolicy<Backwards>;
using Numbers = std::vector<int>;

static_assert(!std::is_same_v<Kokkos::DefaultHostExecutionSpace, Backwards>);

// missing_parts.cmake compiles each of these, and reads the first error.
#if defined(FOR_OVER_A_BOX)
void mistake() {
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Backwards, Kokkos::Rank<2>>({0, 0}, {2, 2}), [](int, int) {});
}
#elif defined(REDUCE_OVER_TEAMS)
void mistake(int& sum) {
  Kokkos::parallel_reduce(Teams(2, 1), [](const Teams::member_type&, int&) {}, sum);
}
#endif

TEST(OutsideBackend, IsStartedFencedDescribedAndStopped) {
  calls = {};
  Kokkos::initialize();
  EXPECT_EQ(calls.starts, 1);

  calls.global_fences = calls.instance_fences = 0;
  Kokkos::fence();
  EXPECT_EQ(calls.global_fences, 1);
  Backwards().fence();
  EXPECT_EQ(calls.instance_fences, 1);

  std::ostringstream text;
  Kokkos::print_configuration(text);
  EXPECT_NE(text.str().find("Backwards: 1 thread\nSerial"), std::string::npos) << text.str();

  const auto [first, second] = Kokkos::Experimental::partition_space(Backwards(), 1, 1);
  EXPECT_TRUE(first != second);

  EXPECT_EQ(calls.stops, 0);
  Kokkos::finalize();
  EXPECT_EQ(calls.stops, 1);
}

TEST(OutsideBackend, RunsLoopsAndTeams) {
  const Kokkos::ScopeGuard guard;
  Numbers order;
  Kokkos::parallel_for(Range(2, 6), [&](int i) { order.push_back(i); });
  EXPECT_EQ(order, (Numbers{5, 4, 3, 2}));

  Numbers sums;
  Kokkos::parallel_for(Teams(3, Kokkos::AUTO), [&](const Teams::member_type& team) {
    int sum = 0;
    const auto add_rank = [&](int /*i*/, int& partial) { partial += team.league_rank(); };
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 10), add_rank, sum);
    sums.push_back(sum);
  });
  EXPECT_EQ(sums, (Numbers{20, 10, 0}));
  EXPECT_THROW(Kokkos::parallel_for(Teams(3, 2), [](const Teams::member_type&) {}), sporos::Error);
}

TEST(OutsideBackend, ReducesAndScans) {
  const Kokkos::ScopeGuard guard;
  int digits = 0;
  int least = 0;
  const auto visit = [](int i, int& number, int& lowest) {
    number = 10 * number + i;  // shows the order
    lowest = Kokkos::min(lowest, i);
  };
  Kokkos::parallel_reduce(Range(1, 5), visit, digits, Kokkos::Min<int>(least));
  EXPECT_EQ(digits, 4321);
  EXPECT_EQ(least, 1);

  Numbers prefixes;
  int total = 0;
  const auto add = [&](int i, int& sum, bool is_final) {
    if (is_final) prefixes.push_back(sum);
    sum += i;
  };
  Kokkos::parallel_scan(Range(1, 5), add, total);
  EXPECT_EQ(prefixes, (Numbers{6, 3, 1, 0}));
  EXPECT_EQ(total, 10);
}

TEST(OutsideBackend, HoldsFillsAndCopiesViews) {
  const Kokkos::ScopeGuard guard;
  calls = {};
  const Kokkos::View<int**, Backwards> table("table", 2, 3);
  static_assert(std::is_same_v<decltype(table)::array_layout, Kokkos::LayoutLeft>);
  EXPECT_EQ(Numbers(table.data(), table.data() + 6), Numbers(6, 0));
  Kokkos::deep_copy(table, 7);
  EXPECT_EQ(Numbers(table.data(), table.data() + 6), Numbers(6, 7));
  EXPECT_EQ(calls.fills, 2);

  Kokkos::parallel_for(Range(0, 6), [=](int i) { table(i / 3, i % 3) = i; });
  const Kokkos::View<int**, Backwards> same("same", 2, 3);
  const Kokkos::View<int**, Kokkos::LayoutRight, Backwards> by_rows("by rows", 2, 3);
  Kokkos::deep_copy(Backwards(), same, table);
  Kokkos::deep_copy(Backwards(), by_rows, table);
  EXPECT_EQ(Numbers(same.data(), same.data() + 6), (Numbers{0, 3, 1, 4, 2, 5}));
  EXPECT_EQ(Numbers(by_rows.data(), by_rows.data() + 6), (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(calls.copies, 2);

  const Kokkos::View<double**, Kokkos::HostSpace> on_host("on host", 2, 3);
  Kokkos::deep_copy(on_host, table);
  EXPECT_EQ(on_host(1, 2), 5.0);
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
