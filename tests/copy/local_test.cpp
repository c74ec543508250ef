// Copies and fills inside a kernel.
#include "support/teams.hpp"

using Kokkos::ALL;
using Kokkos::View;
using Kokkos::Experimental::local_deep_copy;

SPACE_TEST(LocalDeepCopy, TeamsAndThreadsCopyBetweenLayoutsAndFill) {
  const View<int****, Kokkos::LayoutLeft, Space> from("from", 4, 5, 6, 7);
  const View<double****, Kokkos::LayoutRight, Space> to("to", 4, 5, 6, 7);
  const auto source = Kokkos::create_mirror_view(from);
  for (std::size_t i = 0; i < source.size(); ++i) source.data()[i] = static_cast<int>(i);
  Kokkos::deep_copy(from, source);

  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Space>(4, Kokkos::AUTO, 2), KOKKOS_LAMBDA(const test::Team<Space>& team) {
        const int t = team.league_rank();
        const auto mine = Kokkos::subview(to, t, ALL, ALL, ALL);
        local_deep_copy(team, mine, -1);
        if (t % 2 == 0) {
          local_deep_copy(team, mine, Kokkos::subview(from, t, ALL, ALL, ALL));
          return;
        }
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          local_deep_copy(Kokkos::subview(mine, ALL, 2, ALL), Kokkos::subview(from, t, ALL, 2, ALL));
          local_deep_copy(Kokkos::subview(mine, 1, 3, 4), 0.5);
        });
      });

  const auto result = test::on_host(to);
  for (int p = 0; p < 4 * 5 * 6 * 7; ++p) {
    const int t = p % 4, i = p / 4 % 5, j = p / 20 % 6, k = p / 120;
    const double filled = i == 1 && j == 3 && k == 4 ? 0.5 : -1;
    ASSERT_EQ(result(t, i, j, k), t % 2 == 0 || j == 2 ? p : filled) << p;
  }
}

TEST(LocalDeepCopyDeathTest, UnequalExtentsStopTheProgram) {
  const View<int*, Kokkos::HostSpace> three("three", 3), four("four", 4);
  EXPECT_DEATH(local_deep_copy(three, four), "different extents");
}

TEST(LocalDeepCopy, EqualStridesLeaveTheGapsAlone) {
  const View<int**, Kokkos::HostSpace> from("from", 2, 3), whole("whole", 2, 3), part("part", 2, 3);
  for (int i = 0; i < 6; ++i) from.data()[i] = i + 1;
  local_deep_copy(whole, from);
  local_deep_copy(Kokkos::subview(part, ALL, std::pair(0, 2)), Kokkos::subview(from, ALL, std::pair(0, 2)));
  EXPECT_EQ(std::vector(whole.data(), whole.data() + 6), (std::vector{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(std::vector(part.data(), part.data() + 6), (std::vector{1, 2, 0, 4, 5, 0}));
}
