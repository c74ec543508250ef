// The parts of backends/gpu that whole kernels do not show: its plans, its working memory, shuffles and the look-back.
#include "support/affine.hpp"
#include "support/test.hpp"

#if SPOROS_HAS_GPU
using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::RangePolicy;
using Kokkos::View;

TEST(TeamPlan, CoversALeagueThatOneGridCannotHold) {
  const Kokkos::TeamPolicy<> policy(INT32_MAX, 256);
  auto& instance = policy.space().impl_instance();
  Kokkos::Impl::TeamPlan<Gpu::impl_vendor> plan("", policy, instance, {1024, 2048, 0}, {});
  std::int64_t covered = 0;
  do {
    ASSERT_EQ(plan.work.first_team, covered);
    ASSERT_LE(plan.shape.blocks, instance.device.max_blocks(256));
    covered += plan.shape.blocks;
  } while (plan.advance());
  EXPECT_EQ(covered, INT32_MAX);
}

TEST(TeamPlan, AutoShrinksATeamOnlyWhereTheLeagueStillFillsTheDevice) {
  const auto& device = Gpu().impl_instance().device;
  const auto size = [&](int league, int lanes, int resident_threads) {
    const Kokkos::TeamPolicy<> policy(league, Kokkos::AUTO, lanes);
    return Kokkos::Impl::TeamPlan<Gpu::impl_vendor>::sizes(policy.impl_request(), device, {1024, resident_threads, 0})
        .recommended;
  };
  const int full = device.properties.threads_per_multiprocessor;
  if (full < 1024) GTEST_SKIP() << "a multiprocessor of this device holds too few threads for these sizes";
  EXPECT_EQ(size(1, 1, full), 512);
  EXPECT_EQ(size(device.properties.multiprocessors, 1, full), 256);
  EXPECT_EQ(size(10'000'000, 1, full), 128);
  EXPECT_EQ(size(10'000'000, 1, full / 4), 64);
  EXPECT_EQ(size(10'000'000, 4, full / 4), 64);
}

/// The bytes that a new instance keeps after it has reduced and scanned `count` ints.
std::size_t working_bytes(int count) {
  const Gpu space = test::new_instance();
  int sum = 0, total = 0;
  Kokkos::parallel_reduce(RangePolicy<>(space, 0, count), KOKKOS_LAMBDA(int, int& partial) { ++partial; }, sum);
  Kokkos::parallel_scan(RangePolicy<>(space, 0, count), KOKKOS_LAMBDA(int, int& running, bool) { ++running; }, total);
  EXPECT_TRUE(sum == count && total == count);
  auto& instance = space.impl_instance();
  const std::size_t of_reduction = instance.reduction_partials.lease("", 0).bytes;
  return of_reduction + instance.scan_board.lease("", 0).bytes;
}

TEST(WorkingMemory, IsUnderAHundredthOfALargeInput) {
  const int count = test::is_real_gpu<Gpu> ? 1 << 28 : 1 << 22;
  const std::size_t bytes = working_bytes(count);
  EXPECT_GT(bytes, 0U);
  EXPECT_LT(bytes, count * sizeof(int) / 100);
}

int wrong_shuffles() {
  using Teams = Kokkos::TeamPolicy<>;
  int wrong = -1;
  Kokkos::parallel_reduce(
      Teams(2, 64),
      KOKKOS_LAMBDA(const Teams::member_type& team, int& count) {
        const int me = team.team_rank();
        const double mine = me + 0.5;
        count += Kokkos::shfl(mine, 3, 8) != (me & ~7) + 3.5;
        count += Kokkos::shfl_down(mine, 2, 4) != (me % 4 < 2 ? mine + 2 : mine);
        count += Kokkos::shfl_up(mine, 1, 16) != (me % 16 > 0 ? mine - 1 : mine);
      },
      wrong);
  return wrong;
}

TEST(Shuffles, StayWithinTheirRunOfLanes) {
  if (test::device_is_cpu()) GTEST_SKIP() << "a CPU device's compiler gives this kernel waves of one lane";
  EXPECT_EQ(wrong_shuffles(), 0);
}

/// Posts sums for `tile` tiles, of which only number `finished` is inclusive, and looks back from the next one.
test::Affine look_back_over(int tile, int finished) {
  using Vendor = Gpu::impl_vendor;
  using Sums = Kokkos::Impl::PostedSums<Vendor, test::Affine>;
  const View<Kokkos::Impl::ScanCell*> cells("cells", tile * Sums::parts);
  const Sums sums{cells.data(), 5};
  Kokkos::parallel_for(
      tile, KOKKOS_LAMBDA(int t) {
        sums.post(t, t == finished ? test::Affine::composed(0, t + 1) : test::Affine::term(t), t == finished);
      });
  const View<test::Affine> result("result");
  using Teams = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(
      Teams(1, 1, Teams::vector_length_max()), KOKKOS_LAMBDA(const Teams::member_type& team) {
        const auto wave = team.impl_group<Kokkos::Impl::Level::thread_lanes>();
        const test::Affine before = sums.look_back(wave, Kokkos::Impl::Reduction<test::Affine>(), tile);
        Kokkos::single(Kokkos::PerTeam(team), [&] { result() = before; });
      });
  return test::on_host(result)();
}

TEST(LookBack, JoinsInOrderHoweverFarBackTheLastFinishedTileIs) {
  for (const int tile : {1, 31, 32, 33, 64, 65, 200}) {
    for (const int finished : {-1, 0, tile / 2, tile - 1}) {
      ASSERT_TRUE(look_back_over(tile, finished) == test::Affine::composed(0, tile)) << tile << " " << finished;
    }
  }
}
#endif

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
/// Keeps writing to `view` for long enough that the host gets ahead.
void scribble_on(const Gpu& space, const View<int*>& view) {
  for (int round = 0; round < 20; ++round) {
    Kokkos::parallel_for(RangePolicy<>(space, 0, view.size()), KOKKOS_LAMBDA(int i) { view(i) = -1; });
  }
}

TEST(OwnStream, IsFoundOnItsDeviceWhicheverIsCurrent) {
  for (int device = 0; device < Kokkos::num_devices(); ++device) {
    VENDOR(Stream_t) stream = nullptr;
    ASSERT_EQ(VENDOR(SetDevice)(device), VENDOR(Success));
    ASSERT_EQ(VENDOR(StreamCreate)(&stream), VENDOR(Success));
    ASSERT_EQ(VENDOR(SetDevice)(Kokkos::device_id()), VENDOR(Success));
    EXPECT_EQ(Gpu(stream, Kokkos::Impl::ManageStream::yes).VENDOR(_device)(), device);
  }
}

TEST(OwnStream, CarriesKernelsInOrderWithTheProgramsCalls) {
  VENDOR(Stream_t) stream = nullptr;
  ASSERT_EQ(VENDOR(StreamCreateWithFlags)(&stream, VENDOR(StreamNonBlocking)), VENDOR(Success));
  {
    const Gpu space(stream);
    EXPECT_EQ(space.VENDOR(_stream)(), stream);
    EXPECT_EQ(space.VENDOR(_device)(), Kokkos::device_id());
    const View<int*> view(Kokkos::view_alloc(space, "view"), 1000000);
    scribble_on(space, view);
    int last = 0;
    ASSERT_EQ(VENDOR(MemcpyAsync)(&last, view.data() + 999999, 4, VENDOR(MemcpyDefault), stream), VENDOR(Success));
    ASSERT_EQ(VENDOR(StreamSynchronize)(stream), VENDOR(Success));
    EXPECT_EQ(last, -1);
  }
  EXPECT_EQ(VENDOR(StreamDestroy)(stream), VENDOR(Success));
}
#endif
