// The type that ThreadVectorRange returns, used as VPIC uses it.
#include "support/test.hpp"

namespace {

template <template <class, class> class Range, class Loop, class Member>
Loop sum_of_indices(const Range<Loop, Member>& range) {
  Loop sum = 0;
  for (Loop i = range.start; i < range.end; i += range.increment) sum += i;
  return sum;
}

}  // namespace

TEST(LaneRange, AHostThreadCanLoopOverItByHand) {
  using Policy = Kokkos::TeamPolicy<Kokkos::DefaultHostExecutionSpace>;
  const auto body = [](const Policy::member_type& team, long& sum) {
    sum += sum_of_indices(Kokkos::ThreadVectorRange(team, 3, 7L));
  };
  long total = 0;
  Kokkos::parallel_reduce(Policy(2, 1, 4), body, total);
  EXPECT_EQ(total, 2 * (3 + 4 + 5 + 6));
}
