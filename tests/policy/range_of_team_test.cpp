// A RangePolicy that is given a team member in place of an execution space.
#include "support/teams.hpp"

namespace range_of_team {

SPOROS_HOST_OR_DEVICE_CALLEE
template <class Executor, class Row>
KOKKOS_FUNCTION void add_indices(const Executor& executor, const Row& row) {
  const Kokkos::RangePolicy policy(executor, 1, row.extent(0));
  static_assert(std::is_same_v<typename decltype(policy)::execution_type, Executor>);
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&row(i), i); });
}

SPACE_TEST(RangeOfTeam, OneFunctionServesASpaceAndATeam) {
  const int n = 100;
  const Kokkos::View<int*, Space> row("row", n);
  add_indices(Space(), row);

  int wrong = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<Space>(2, Kokkos::AUTO, 4),
      KOKKOS_LAMBDA(const test::Team<Space>& team, int& errors) {
        add_indices(team, row);
        const Kokkos::RangePolicy<Kokkos::IndexType<int>, test::Team<Space>> range(team, 3, 50);
        int sum = 0;
        Kokkos::parallel_reduce(range, [](int i, int& part) { part += i; }, sum);
        errors += sum != 1222 || range.begin() != 3 || range.end() != 50 || &range.space() != &team;
      },
      wrong);
  EXPECT_EQ(wrong, 0);
  const std::vector<int> found = test::to_vector(row);
  for (int i = 0; i < n; ++i) EXPECT_EQ(found[i], 3 * i);
}

}  // namespace range_of_team
