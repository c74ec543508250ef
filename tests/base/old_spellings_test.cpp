// Old and rare spellings, and what programs expect to arrive with Kokkos_Core.hpp.
#include <Kokkos_Core.hpp>

static_assert(INT_MAX > 0 && DBL_EPSILON > 0 && sizeof(std::complex<float>) == sizeof(Kokkos::complex<float>));
static_assert(std::is_same_v<decltype(Kokkos::Experimental::expint1(1.0)), double>);
static_assert(!std::is_move_constructible_v<Kokkos::ScopeGuard>);

#include <Kokkos_DualView.hpp>
#include <Kokkos_ScatterView.hpp>

#include <impl/Kokkos_Error.hpp>

#include "support/test.hpp"

namespace {

static_assert(Kokkos::Experimental::is_scatter_view_v<const Kokkos::Experimental::ScatterView<int*>>);
static_assert(!Kokkos::Experimental::is_scatter_view<Kokkos::View<int*>>::value);

TEST(OldSpellings, InitArgumentsBecomeSettings) {
  Kokkos::InitArguments arguments;
  arguments.num_threads = 3;
  const Kokkos::InitializationSettings settings = arguments;
  EXPECT_EQ(settings.get_num_threads(), 3);
  EXPECT_FALSE(settings.has_device_id());
}

TEST(OldSpellings, SerialGivesNewInstances) { EXPECT_TRUE(Kokkos::Serial(Kokkos::NewInstance()) != Kokkos::Serial()); }

TEST(OldSpellings, ProgramsThrowThroughTheLibrary) {
  EXPECT_ERROR(Kokkos::Impl::throw_runtime_exception("mine"), "mine");
}

TEST(OldSpellings, BoundsTakeDoubleBracesAndMixedTypes) {
  const std::vector<char> seven(7);
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> policy({{0, 1}}, {{seven.size(), 3}}, {{2U, 1}});
  EXPECT_EQ(policy.m_upper[0], 7);
  EXPECT_EQ(policy.m_tile[0], 2);
}

SPACE_TEST(OldSpellings, PartitionsAreAVectorOrAnArray) {
  const auto parts = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const std::vector<Space> vector = parts;
  const auto& [first, second] = parts;
  EXPECT_TRUE(vector == (std::vector<Space>{first, second}));
}

SPACE_TEST(OldSpellings, DualViewMarksAreVariables) {
  Kokkos::DualView<int*, Space> dual("dual", 1);
  dual.h_view(0) = 4;
  dual.modified_host() = dual.modified_device() + 1;
  EXPECT_TRUE(dual.need_sync_device());
  dual.sync_device();
  EXPECT_EQ(test::to_vector(dual.d_view), std::vector<int>{4});
  EXPECT_EQ(std::as_const(dual).modified_host(), 0U);
}

SPACE_TEST(OldSpellings, ScratchLevelIsATemplateArgument) {
  using Policy = Kokkos::TeamPolicy<Space>;
  int granted = 0;
  Kokkos::parallel_reduce(
      Policy(1, 1).set_scratch_size(1, Kokkos::PerTeam(64), Kokkos::PerThread(64)),
      KOKKOS_LAMBDA(const typename Policy::member_type& team, int& sum) {
        sum += team.template team_scratch<0>().get_shmem(64) != nullptr ? 1 : 0;
        sum += team.template team_scratch<1>().get_shmem(64) != nullptr ? 10 : 0;
        sum += team.template thread_scratch<1>().get_shmem(64) != nullptr ? 100 : 0;
      },
      granted);
  EXPECT_EQ(granted, 110);
}

}  // namespace
