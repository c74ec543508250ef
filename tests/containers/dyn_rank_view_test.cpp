// DynRankView, against Views of the same rank.
#include <Kokkos_DynRankView.hpp>

#include "support/test.hpp"

using Kokkos::ALL;
using Kokkos::DynRankView;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using Ints = std::vector<int>;

static_assert(Kokkos::is_dyn_rank_view_v<const DynRankView<int>> && !Kokkos::is_view_v<DynRankView<int>>);
static_assert(!std::is_convertible_v<DynRankView<const int>, DynRankView<int>>);

namespace {

template <class Layout>
void expect_addresses_of_a_view() {
  using Dyn = DynRankView<int, Layout, HostSpace>;
  const View<int***, Layout, HostSpace> cube("cube", 2, 3, 4);
  const Dyn shared = cube, wrapped(cube.data(), 2, 3, 4, KOKKOS_INVALID_INDEX), laid_out(cube.data(), cube.layout());
  EXPECT_TRUE(shared.rank() == 3 && shared == wrapped && shared == laid_out && shared.extent(3) == 1);
  for (int i = 0; i < 24; ++i) EXPECT_EQ(&shared(i % 2, i / 2 % 3, i / 6), &cube(i % 2, i / 2 % 3, i / 6));
  EXPECT_TRUE(&shared(1, 2, 3, 0, 0) == &shared[23] && &shared.access(1) == &cube(1, 0, 0));
  EXPECT_EQ(&shared.DownCast()(1, 1, 2, 0, 0, 0, 0), &cube(1, 1, 2));
  EXPECT_EQ(Dyn::required_allocation_size(2, 3, 4), 24 * sizeof(int));

  const View<int**, Layout, HostSpace> matrix("matrix", 5, 6);
  const Dyn block = Kokkos::subview(matrix, std::pair(1, 3), std::pair(2, 5));
  EXPECT_TRUE(&block(1, 2) == &matrix(2, 4) && Dyn(block.data(), block.layout()) == block);
  EXPECT_EQ(Kokkos::create_mirror(block).span(), 6U);
}

}  // namespace

TEST(DynRankView, HasTheAddressesOfAView) {
  expect_addresses_of_a_view<LayoutLeft>();
  expect_addresses_of_a_view<LayoutRight>();
}

TEST(DynRankView, TakesItsRankFromItsExtents) {
  using Dyn = DynRankView<int, LayoutRight, HostSpace>;
  const Dyn none, scalar("scalar"), empty("empty", 3, 0), full("full", 1, 2, 1, 2, 1, 2, 1);
  EXPECT_TRUE(none.rank() == 0 && none.size() == 0 && Dyn::const_type(none).size() == 0);
  EXPECT_TRUE(scalar.rank() == 0 && scalar.size() == 1 && rank(full) == 7 && full.size() == 8);
  EXPECT_TRUE(Kokkos::create_mirror(empty).rank() == 2 && Kokkos::create_mirror(full).rank() == 7);
  EXPECT_EQ(Dyn("last is empty", Dyn("seven", 1, 1, 1, 1, 1, 1, 0).layout()).rank(), 7U);
  EXPECT_ERROR(Dyn("bad", 2, -1), "\"bad\"", "negative");
  EXPECT_ERROR(Dyn("bad", 1, 1, 1, 1, 1, 1, 1, 1), "at most 7");

  using Left = DynRankView<int, LayoutLeft, HostSpace>;
  const Dyn matrix("matrix", 2, 3);
  EXPECT_EQ(Left(matrix, 1, ALL).data(), &matrix(1, 0));
  EXPECT_ERROR((void)Left(matrix), "\"matrix\"", "(2, 3)", "(3, 1)");
  EXPECT_ERROR(Dyn(matrix, ALL, 1), "(2)", "(3)");
  EXPECT_ERROR(Kokkos::subview(matrix, 0), "\"matrix\"", "rank is 2");
  EXPECT_ERROR(Kokkos::subview(matrix, 0, 3), "index 3 of dimension 1");
}

SPACE_TEST(DynRankView, IsCopiedSlicedAndResized) {
  DynRankView<int, Space> field("field", 3, 2);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i) {
        field(i, 0) = i;
        Kokkos::subdynrankview(field, i, Kokkos::ALL_t())[1] = 10 + i;
      });
  const View<int*, Space> column("column", 3);
  Kokkos::deep_copy(column, Kokkos::subview(field, ALL, 1));
  EXPECT_EQ(test::to_vector(column), (Ints{10, 11, 12}));
  EXPECT_ERROR(Kokkos::deep_copy(field, column), "\"field\"", "\"column\"", "(3, 2");

  Kokkos::resize(field, 4, 2, 2);
  Kokkos::deep_copy(Space(), Kokkos::subview(field, 3, ALL, ALL), 7);
  const auto host = Kokkos::create_mirror_view_and_copy(HostSpace(), field);
  EXPECT_TRUE(host.rank() == 3 && host(2, 1, 0) == 12 && host(2, 1, 1) == 0 && host(3, 0, 1) == 7);

  int value = 0;
  Kokkos::deep_copy(value, Kokkos::subview(field, 1, 1, 0));
  EXPECT_EQ(value, 11);
  EXPECT_ERROR(Kokkos::deep_copy(value, field), "rank 3");

  Kokkos::realloc(field, 3);
  Kokkos::deep_copy(column, field);
  EXPECT_TRUE(test::to_vector(column) == Ints(3) && field.rank() == 1 && field.label() == "field");
}

SPACE_TEST(DynRankView, LivesInScratch) {
  using Scratch = DynRankView<int, typename Space::scratch_memory_space>;
  using Policy = Kokkos::TeamPolicy<Space>;
  int sum = 0;
  Kokkos::parallel_reduce(
      Policy(2, 1).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(2, 3))),
      KOKKOS_LAMBDA(const typename Policy::member_type& team, int& partial) {
        const Scratch tile(team.team_scratch(0), 2, 3);
        for (int i = 0; i < 6; ++i) tile(i / 3, i % 3) = i;
        for (int i = 0; i < 6; ++i) partial += tile[i];
      },
      sum);
  EXPECT_EQ(sum, 30);
}

#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
SPACE_TEST(DynRankView, AKernelMaySliceWhatItDoesNotUse) {
  const Kokkos::View<int*, Space> memory("memory", 4);
  int start = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& sum) {
        const DynRankView<int, Space> whole(memory.data(), 4);
        sum += static_cast<int>(Kokkos::subview(whole, Kokkos::make_pair(3, 9)).data() - memory.data());
      },
      start);
  EXPECT_EQ(start, 3);
}
#endif
