// Leans on every barrier of the block reduction, scan and broadcast. With any of them taken out, it fails on the
// emulated GPU: tests/structure checks that.
#include "support/teams.hpp"

SPACE_TEST(Barriers, CollectivesBackToBack) {
  const Kokkos::TeamPolicy<Space> policy(4, test::most_team_threads<Space>());
  int wrong = -1;
  Kokkos::parallel_reduce(
      policy,
      KOKKOS_LAMBDA(const test::Team<Space>& team, int& count) {
        for (int round = 1; round < 9; ++round) {
          int sum = round;
          team.team_reduce(Kokkos::Sum<int>(sum));
          count += sum != round * team.team_size();
        }
        for (int round = 0; round < 9; ++round) {
          const int source = round * 37 % team.team_size();
          int value = team.team_rank() + round;
          team.team_broadcast(value, source);
          count += value != source + round;
        }
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

SPACE_TEST(Barriers, AScanOfSeveralTiles) {
  const Kokkos::View<int*, Space> before("before", 20000);
  Kokkos::parallel_scan(
      Kokkos::RangePolicy<Space>(0, 20000), KOKKOS_LAMBDA(int i, int& running, bool is_final) {
        if (is_final) before(i) = running;
        running += 2;
      });
  const auto host = test::on_host(before);
  for (int i = 0; i < 20000; ++i) ASSERT_EQ(host(i), 2 * i);
}
