// Advice on a policy changes neither its range nor its tag.
#include "support/test.hpp"

namespace {

using Kokkos::Experimental::DesiredOccupancy;
using Kokkos::Experimental::WorkItemProperty;

struct Twice {};
struct Count {
  KOKKOS_FUNCTION void operator()(Twice, int i, int& sum) const { sum += 2 * i; }
};

SPACE_TEST(Hints, LeaveThePolicyAsItWas) {
  const Kokkos::RangePolicy<Space, Twice> plain(3, 6);
  const auto light = Kokkos::Experimental::require(plain, WorkItemProperty::HintLightWeight);
  static_assert(std::is_same_v<typename decltype(plain)::work_item_property, WorkItemProperty::None_t>);
  static_assert(std::is_same_v<typename decltype(light)::work_item_property, WorkItemProperty::HintLightWeight_t>);
  int sum = 0;
  Kokkos::parallel_reduce(Kokkos::Experimental::prefer(light, DesiredOccupancy(50)), Count(), sum);
  EXPECT_EQ(sum, 24);

  const auto teams = Kokkos::TeamPolicy<Space>(7, 1).set_scratch_size(1, Kokkos::PerTeam(40));
  const auto heavy = Kokkos::Experimental::require(teams, WorkItemProperty::HintHeavyWeight);
  EXPECT_EQ(heavy.league_size(), 7);
  EXPECT_EQ(heavy.team_scratch_size(1), 40U);
  EXPECT_ERROR(DesiredOccupancy(101), "101", "0 to 100");
}

SPACE_TEST(Hints, ABatchSizeIsNeitherATagNorAProperty) {
  using Batched = Kokkos::RangePolicy<Kokkos::Experimental::StaticBatchSize<4>, Space, Twice>;
  static_assert(std::is_same_v<typename Batched::work_item_property, WorkItemProperty::None_t>);
  int sum = 0;
  Kokkos::parallel_reduce(Batched(0, 11), Count(), sum);
  EXPECT_EQ(sum, 110);
}

}  // namespace
