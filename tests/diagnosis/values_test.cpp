// Reads of stale and of unwritten elements that SPOROS_DIAGNOSE stops at, and correct programs that look the same.
#include <Kokkos_DualView.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include "diagnosed.hpp"

namespace test {
namespace {

template <class View>
double host_total(const View& view) {
  double sum = 0;
  for (int i = 0; i < view.extent_int(0); ++i) sum += view(i);
  return sum;
}

template <class View>
void set_on_host(const View& view, double value) {
  for (int i = 0; i < view.extent_int(0); ++i) view(i) = value;
}

TEST(StaleDeathTest, AKernelReadsWhatTheHostHasReplaced) {
  const char* const stale =
      "\"total\" read View \"x\" at .*current value is in View \"x_mirror\". Copy that to the GPU";
  const Reals x = counting("x");
  const auto mirror = Kokkos::create_mirror_view(x);
  EXPECT_STOP((set_on_host(mirror, 1), total(x)), stale);
  Kokkos::deep_copy(mirror, x);
  EXPECT_STOP((mirror(17) = -1, total(x)), "at \\(17\\), in index 17");
  EXPECT_STOP((Kokkos::deep_copy(mirror, 5), total(x)), stale);

  EXPECT_STOP((set_on_host(Kokkos::create_mirror_view(x), 1), total(x)), stale);

  const Kokkos::View<double*, Kokkos::HostSpace> input("input", n);
  set_on_host(input, 1);
  EXPECT_STOP(total(Kokkos::create_mirror_view(sporos::EmulatedGpuSpace(), input)), "is in View \"input\"");
}

TEST(Stale, TheHostReadsWhatAKernelHasReplaced) {
  const char* const stale = "The host read View \"x_mirror\" at (1), but the current value is in View \"x\"";
  const Reals x = counting("x");
  const auto mirror = Kokkos::create_mirror_view(x);
  EXPECT_ERROR(EXPECT_NE(host_total(mirror), 0), stale);
  Kokkos::deep_copy(mirror, x);
  EXPECT_EQ(host_total(mirror), counted);
  Kokkos::parallel_for(1, [=](int) { x(n - 1) = 0; });
  EXPECT_ERROR(EXPECT_NE(host_total(mirror), 0), "at (299)");
  EXPECT_ERROR(EXPECT_NE(host_total(Kokkos::create_mirror_view(counting("x"))), 0), stale);
}

TEST(StaleDeathTest, ADualViewNeedsItsMarkAndItsSync) {
  Kokkos::DualView<double*> field("field", n / 2);
  field.resize(n);
  set_on_host(field.view_host(), 1);
  EXPECT_STOP((field.sync_device(), total(field.view_device())), "modify_host and sync_device");
  field.modify_host();
  EXPECT_STOP(total(field.view_device()), "modify_host and sync_device");
  field.sync_device();
  const auto on_device = field.view_device();
  run(n, [=](int i) { on_device(i) += 1; });
  field.sync_host();
  EXPECT_ERROR(EXPECT_NE(host_total(field.view_host()), 0), "modify_device and sync_host");
  field.modify_device();
  field.sync_host();
  EXPECT_EQ(host_total(field.view_host()), 2 * n);
}

TEST(NotStale, EitherSideMayOverwriteTheOthersValues) {
  const Reals x("x", n);
  const auto mirror = Kokkos::create_mirror_view(x);
  set_on_host(mirror, 1);
  run(n, [=](int i) { x(i) = 0; });
  EXPECT_EQ(total(x), 0);
  set_on_host(mirror, 2);
  Kokkos::Experimental::fill(sporos::EmulatedGpu(), x, 3);
  EXPECT_EQ(total(x), 3 * n);

  const auto zeroed = Kokkos::create_mirror_view(x), by_pointer = Kokkos::create_mirror_view(x);
  Kokkos::deep_copy(zeroed, 0);
  std::fill_n(by_pointer.data(), n, 4);
  EXPECT_EQ(host_total(zeroed) + host_total(by_pointer), 4 * n);
}

TEST(NotStale, AfterAStoreOfTheValueThatWasThere) {
  const Reals x("x", 64), out("out", 64);
  const auto mirror = Kokkos::create_mirror_view(x);
  set_on_host(mirror, 1);
  run(Teams(1, 64), [=](const GpuTeam& team) {
    x(team.team_rank()) = 0;
    team.team_barrier();
    out(team.team_rank()) = x(63 - team.team_rank());
  });
  Kokkos::deep_copy(mirror, x);
  run(64, [=](int i) { x(i) = 5; });
  mirror(0) = 0;
  for (int i = 1; i < 64; ++i) mirror(i) = mirror(i - 1) + 2;
  EXPECT_EQ(total(out) + mirror(63), 126);
}

TEST(NotStale, TheHostPreparesTheNextInputOrCopiesAPart) {
  const Reals x("x", n), y("y", n);
  const auto mirror = Kokkos::create_mirror_view(x);
  for (int step = 1; step <= 3; ++step) {
    set_on_host(mirror, step);
    Kokkos::deep_copy(x, mirror);
    Kokkos::parallel_for(n, [=](int i) { y(i) += x(i); });
  }
  run(n, [=](int i) { x(i) = 1; });
  const auto edge = Kokkos::subview(mirror, std::pair(0, 2));
  Kokkos::deep_copy(edge, Kokkos::subview(x, std::pair(0, 2)));
  edge(0) += edge(1);
  Kokkos::deep_copy(Kokkos::subview(x, std::pair(0, 2)), edge);
  EXPECT_EQ(total(x) + total(y), 7 * n + 1);
}

TEST(NotStale, CreateMirrorMakesAViewOfItsOwn) {
  const Reals x = counting("x");
  const auto own = Kokkos::create_mirror(x);
  EXPECT_EQ(host_total(own), 0);
  set_on_host(own, 1);
  EXPECT_EQ(total(x), counted);
}

template <class View = Reals>
View unwritten() {
  return View(Kokkos::view_alloc("fresh", Kokkos::WithoutInitializing), n);
}

TEST(UnwrittenDeathTest, AKernelReadsOrUpdatesAnElement) {
  const char* const never = "read View \"fresh\" at .*nothing has written it";
  const Reals reals = unwritten();
  const Integers counts = unwritten<Integers>();
  EXPECT_STOP(run(n, [=](int i) { reals(i) += 1; }), never);
  EXPECT_STOP(run(n, [=](int i) { counts(i) += 1; }), never);
  EXPECT_STOP(run(n, [=](int) { Kokkos::atomic_inc(&counts(0)); }), never);
  run(n - 1, [=](int i) { reals(i) = counts(i) = i; });
  EXPECT_STOP(total(reals), "at \\(299\\), in index 299, but nothing");
  EXPECT_STOP(total(counts), "at \\(299\\), in index 299, but nothing");
  const auto from_scratch = [=](const GpuTeam& team) { reals(0) = Tile<int>(team.team_scratch(0), 1)(0); };
  EXPECT_STOP(run(Teams(1, 1).set_scratch_size(0, Kokkos::PerTeam(64)), from_scratch), "a scratch View.*nothing has");
}

TEST(UnwrittenDeathTest, AHaloMayCopyAnElementThatNothingMayUse) {
  const Reals field = unwritten();
  run(2, [=](int i) { field(i) = field(3 - i); });
  double product = 0;
  const auto multiply = [=](int, double& sum) { sum += field(0) * field(1); };
  EXPECT_STOP(Kokkos::parallel_reduce(1, multiply, product), "at \\(0\\), in index 0, but nothing has written it");
}

TEST(Unwritten, TheHostReadsAnElement) {
  const auto fresh = unwritten<Kokkos::View<double*, Kokkos::HostSpace>>();
  set_on_host(Kokkos::subview(fresh, std::pair(0, n - 1)), 1);
  EXPECT_ERROR(EXPECT_NE(host_total(fresh), 0), "The host read View \"fresh\" at (299), but nothing has written it");
  const auto copied = Kokkos::create_mirror_view_and_copy(unwritten());
  EXPECT_ERROR(EXPECT_NE(host_total(copied), 0), "at (0), but nothing has written it");
}

TEST(Written, ThroughAPointerACopyOrAnEarlierStore) {
  const Reals by_pointer = unwritten(), by_store = unwritten(), copy = unwritten(), unused = unwritten();
  run(n, [=](int i) {
    (&by_pointer(0))[i] = 1;
    by_store(i) = 0;
    by_store(i) += 1;
    const double& maybe = unused(i);
    if (by_store(i) < 0) by_store(i) = maybe;
  });
  Kokkos::deep_copy(copy, unused);
  Kokkos::deep_copy(copy, by_pointer);
  EXPECT_EQ(total(copy) + total(by_store), 2 * n);
}

}  // namespace
}  // namespace test
