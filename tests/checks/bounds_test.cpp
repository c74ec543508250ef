// Indices and slices in a build with bounds checks, of Views and of the containers.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_ScatterView.hpp>

#include "support/stops.hpp"
#include "support/teams.hpp"

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
namespace {

using Kokkos::View;
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Space, class Body>
void sweep(int count, const Body& body) {
  Kokkos::parallel_for("sweep", Kokkos::RangePolicy<Space>(0, count), body);
}

/// A real GPU does not know its kernel's label.
template <class Space>
std::string by_sweep(const char* pattern) {
  return (test::is_real_gpu<Space> ? "A GPU kernel " : "Kernel \"sweep\" ") + std::string(pattern);
}

SPACE_TEST(BoundsDeathTest, AKernelNamesTheViewTheIndicesAndTheExtents) {
  const View<int**, Space> field("field", 4, 5);
  const View<int**, Space, Kokkos::MemoryUnmanaged> unmanaged = field;
  const auto column = Kokkos::subview(field, Kokkos::ALL, 1);
  const auto beyond = KOKKOS_LAMBDA(int i) { unmanaged(i, i + 2) = 1; };
  const auto before = KOKKOS_LAMBDA(int i) { column(i - 1) = 1; };
  const auto slice = KOKKOS_LAMBDA(int i) { Kokkos::subview(field, i + 1, Kokkos::ALL); };
  EXPECT_STOP(sweep<Space>(4, beyond), by_sweep<Space>("indexed View \"field\" at .3, 5., but its extents are .4, 5.. "
                                                       "Keep index 1 within .0, 5."));
  EXPECT_STOP(sweep<Space>(4, before), by_sweep<Space>("indexed View \"field\" at .-1., but its extents are .4."));
  EXPECT_STOP(sweep<Space>(4, slice), by_sweep<Space>("asked for a subview of View \"field\" with the range .4, 5."));
}

SPACE_TEST(BoundsDeathTest, ScratchViewsMustFitAndBeIndexedWithin) {
  using Scratch = View<double*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  const auto policy = Kokkos::TeamPolicy<Space>(2, 1).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(8)));
  const auto beyond = KOKKOS_LAMBDA(const test::Team<Space>& team) { Scratch(team.team_scratch(0), 8)(8) = 1; };
  const auto too_large = KOKKOS_LAMBDA(const test::Team<Space>& team) { Scratch(team.team_scratch(0), 64)(0) = 1; };
  EXPECT_STOP(Kokkos::parallel_for(policy, beyond), "a scratch View at .8.");
  EXPECT_STOP(Kokkos::parallel_for(policy, too_large), "a scratch View that has no memory.*set_scratch_size");
}

SPACE_TEST(BoundsDeathTest, ContainersInKernels) {
  const Kokkos::Experimental::ScatterView<int*, typename Space::array_layout, Space> bins("bins", 4);
  Kokkos::Experimental::DynamicView<int*, Space> list("list", 8, 100);
  list.resize_serial(3);
  const auto scatter = KOKKOS_LAMBDA(int i) { bins.access()(i) += 1; };
  const auto append = KOKKOS_LAMBDA(int i) { list(i) = 1; };
  EXPECT_STOP(sweep<Space>(5, scatter), "View \"bins\" at .4.");
  EXPECT_STOP(sweep<Space>(4, append), "View \"list\" at .3., but its extents are .3.");
}

TEST(BoundsDeathTest, AbortNamesAHostKernel) {
  EXPECT_DEATH(sweep<Host>(1, [](int) { Kokkos::abort("no mass"); }), "Kernel \"sweep\" aborted: no mass");
}

TEST(Bounds, ALongLabelIsCutBetweenCharacters) {
  std::string label = "x";
  while (label.size() < 2000) label += "€";
  EXPECT_ERROR((View<int*, Host>(label, 1)(1)), "€...\" at (1)", "Keep index 0");
}

TEST(Bounds, TheHostGetsAnException) {
  const View<int* [2], Host> field("a\nb", 3);
  EXPECT_ERROR(field(1, 2), "The host indexed View \"a\\x0ab\" at (1, 2), but its extents are (3, 2)");
  EXPECT_ERROR(field(INT64_MIN, 0), "(-9223372036854775808, 0)");
  EXPECT_ERROR(field.access(1, 1, 1), "at (1, 1, 1)");
  EXPECT_ERROR((View<int*, Host>()(0)), "an unmanaged or empty View", "Give it elements");
  EXPECT_ERROR((View<int, Host>()()), "has no memory");
}

TEST(Bounds, AViewOfAPointerKnowsItsAllocation) {
  const View<int*, Host> field("field", 4);
  const View<int*, Host> too_long(field.data() + 1, 8);
  EXPECT_EQ(&too_long(2), &field(3));
  EXPECT_ERROR(too_long(3), "wraps the memory of View \"field\"", "4 byte(s) past its end");
  EXPECT_ERROR(Kokkos::subview(too_long, 8), "View \"field\"", "[8, 9)");
}

TEST(Bounds, ContainersOnTheHost) {
  const Kokkos::Experimental::OffsetView<int*, Host> halo("halo", {-2, 2});
  EXPECT_ERROR(halo(-3), "View \"halo\" at (-3)", "within [-2, 3)");
  const Kokkos::DynRankView<int, Host> any("any", 2, 3);
  EXPECT_ERROR(any(1, 3), "View \"any\" at (1, 3), but its extents are (2, 3)");
  EXPECT_ERROR(any(1, 1, 1), "at (1, 1, 1), but its extents are (2, 3, 1)");
  EXPECT_ERROR(any[6], "at (6)");
  Kokkos::Array<int, 6> array{};
  EXPECT_ERROR(array[6], "an Array at (6)");
  EXPECT_ERROR(Kokkos::mdspan(array.data(), 2, 3)(2, 0), "an mdspan at (2, 0)");
}

#if defined(SPOROS_CHECKED)
SPACE_TEST(ScratchDeathTest, APointerMayNotRunPastEitherLevel) {
  for (int level = test::is_real_gpu<Space> ? 1 : 0; level < 2; ++level) {
    const auto policy = Kokkos::TeamPolicy<Space>(2, 1).set_scratch_size(level, Kokkos::PerTeam(64));
    const auto overrun = KOKKOS_LAMBDA(const test::Team<Space>& team) {
      static_cast<int*>(team.team_scratch(level).get_shmem(64))[16] = 1;
    };
    EXPECT_STOP(Kokkos::parallel_for("sweep", policy, overrun),
                by_sweep<Space>("wrote past the end of its 64 bytes of level ") + std::to_string(level));
  }
}
#endif

#if defined(SPOROS_CHECKED) && (defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS))
void skip_a_reduction() {
  Kokkos::parallel_for("split", Kokkos::TeamPolicy<Host>(Host::impl_new_instance(3), 2, 3), [](const auto& team) {
    int sum = 1;
    if (team.team_rank() > 0) team.team_reduce(Kokkos::Sum<int>(sum));
  });
}

TEST(BarrierDeathTest, AHostTeamDoesNotHang) { EXPECT_STOP(skip_a_reduction(), "\"split\".* 2 of a team's 3 threads"); }
#endif

}  // namespace
#endif
