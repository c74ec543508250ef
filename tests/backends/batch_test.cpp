// Launches that are held back and replayed as graphs, and the order of large loops.
#include <random>
#include <thread>

#include "support/restart.hpp"

#if defined(TESTS_NATIVE_GRAPHS)
namespace {

using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::RangePolicy;
using Numbers = Kokkos::View<unsigned*>;
namespace Tuning = Kokkos::Impl::Tuning;

/// No two of these commute, so the result shows their order. `Kind` makes different kernels.
template <int Kind>
struct Step {
  unsigned* numbers;
  unsigned term;

  KOKKOS_FUNCTION void operator()(int i) const { numbers[i] = numbers[i] * (3 + 2 * Kind) + term + i; }
};

struct ReadFirst {
  Numbers numbers;

  KOKKOS_FUNCTION void operator()(int /*index*/, unsigned& sum) const { sum += numbers(0); }
};

/// An array on an instance, and a copy on the host that gets the same steps.
struct Twins {
  explicit Twins(Gpu on = test::new_instance()) : space(std::move(on)) {}

  template <int Kind>
  void step(unsigned term, int count = size) {
    Kokkos::parallel_for("step", RangePolicy<>(space, 0, count), Step<Kind>{numbers.data(), term});
    for (int i = 0; i < count; ++i) Step<Kind>{expected.data(), term}(i);
  }

  /// Fills the two short batches that follow a wait.
  void fill_early_batches() {
    for (int k = 0; k < 3 * Tuning::shortest_graph; ++k) step<0>(k, 1);
  }

  void expect_equal() const { EXPECT_EQ(test::to_vector(numbers), expected); }

  int graphs() const {
    auto& batch = Kokkos::Impl::LaunchBatch<Gpu::impl_vendor>::of(space.impl_instance());
    return static_cast<Kokkos::Impl::LaunchBatch<Gpu::impl_vendor>&>(batch).graph_count();
  }

  static constexpr int size = 300;
  Gpu space;
  Numbers numbers{"numbers", size};
  std::vector<unsigned> expected = std::vector<unsigned>(size);
};

TEST(Batches, ReplayWithEachRoundsArgumentsAndGrids) {
  for (const Gpu& space : {Gpu(), Twins().space}) {
    Twins twins(space);
    const sporos::BatchLaunches scope;
    for (int round = 0; round < 12; ++round) {
      for (int k = 0; k < 25; ++k) {
        twins.step<0>(k);
        twins.step<1>(round, 1 + (round * 97 + k) % Twins::size);
      }
      twins.expect_equal();
    }
    EXPECT_GE(twins.graphs(), 2);
  }
}

TEST(Batches, OfALoopThatNeverWaitsNeedFewGraphs) {
  Twins twins;
  const sporos::BatchLaunches scope;
  for (int round = 0; round < 200; ++round) {
    twins.step<0>(round, 5);
    for (int k = 0; k < 5; ++k) twins.step<1>(k, 5);
    twins.step<2>(1, 5);
  }
  twins.expect_equal();
  EXPECT_GE(twins.graphs(), 1);
  EXPECT_LE(twins.graphs(), 2);
}

TEST(Batches, ThatNeverRepeatGetNoGraph) {
  Twins twins;
  const sporos::BatchLaunches scope;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    twins.fill_early_batches();
    for (int k = 0; k < 15; ++k) {
      const unsigned kind = random() % 3;
      kind == 0 ? twins.step<0>(k, 5) : kind == 1 ? twins.step<1>(k, 5) : twins.step<2>(k, 5);
    }
    twins.space.fence();
  }
  twins.expect_equal();
  EXPECT_EQ(twins.graphs(), 2);  // those of the early batches
}

TEST(Batches, KeepABoundedNumberOfGraphs) {
  Twins twins;
  const sporos::BatchLaunches scope;
  for (int sequence = 0; sequence < 2 * Tuning::cached_batches; ++sequence) {
    for (int round = 0; round < Tuning::sightings_for_a_graph; ++round) {
      twins.fill_early_batches();
      for (int bit = 0; bit < 8; ++bit) (sequence >> bit & 1) != 0 ? twins.step<0>(bit, 1) : twins.step<1>(bit, 1);
      twins.space.fence();
    }
  }
  twins.expect_equal();
  EXPECT_EQ(twins.graphs(), Tuning::cached_batches);
}

TEST(Batches, AreSentBeforeACopyAFillOrAReduction) {
  Twins twins;
  const Numbers copy("copy", Twins::size);
  const sporos::BatchLaunches scope;
  twins.step<0>(1);
  Kokkos::deep_copy(twins.space, copy, twins.numbers);
  const std::vector<unsigned> copied = twins.expected;

  twins.step<1>(2);
  Kokkos::deep_copy(twins.space, twins.numbers, 0);
  twins.expected.assign(Twins::size, 0);

  twins.step<2>(3);
  unsigned first = 0;
  Kokkos::parallel_reduce(RangePolicy<>(twins.space, 0, 1), ReadFirst{twins.numbers}, first);
  EXPECT_EQ(first, 3U);
  EXPECT_EQ(test::to_vector(copy), copied);
  twins.expect_equal();
}

TEST(Batches, AreSentBeforeTheirMemoryIsReused) {
  const auto [first, second] = Kokkos::Experimental::partition_space(Gpu(), 1, 1);
  const sporos::BatchLaunches scope;
  for (int round = 0; round < 10; ++round) {
    {
      const Numbers freed(Kokkos::view_alloc(first, "freed"), 64);
      first.fence();
      Kokkos::parallel_for(RangePolicy<>(first, 0, 64), Step<0>{freed.data(), 7});
    }
    const Numbers next(Kokkos::view_alloc(second, "next"), 64);
    second.fence();
    EXPECT_EQ(test::to_vector(next), std::vector<unsigned>(64));
  }
}

/// Whether a launch has reached the stream, as the program's own wait for that shows, once `action` is done.
template <class Action>
bool is_sent_by(const Action& action) {
  const Kokkos::View<unsigned, Kokkos::SharedHostPinnedSpace> number("number");
  const auto stream = Gpu().impl_instance().stream;
  const sporos::BatchLaunches scope;
  Kokkos::parallel_for(1, Step<0>{number.data(), 1});
  action();
  Gpu::impl_vendor::wait(stream);
  return *number.data() == 1;
}

TEST(Batches, AreSentByARequestForTheStreamAndAtTheEndOfAScope) {
  EXPECT_FALSE(is_sent_by([] {}));
  EXPECT_TRUE(is_sent_by([] { Gpu().impl_instance().share_stream(); }));
  EXPECT_TRUE(is_sent_by([] { const sporos::BatchLaunches inner; }));
  EXPECT_TRUE(is_sent_by([] { Numbers("made and freed", 1); }));
}

TEST(Batches, AreSentWhenTheirInstanceEnds) {
  const Numbers numbers("numbers", 1);
  const sporos::BatchLaunches scope;
  Kokkos::parallel_for(RangePolicy<>(Twins().space, 0, 1), Step<0>{numbers.data(), 5});
  EXPECT_EQ(test::to_vector(numbers)[0], 5U);
}

TEST(Batches, KeepTheOrderOfEachThreadThatSharesAnInstance) {
  Twins held{Gpu()}, direct{Gpu()};
  std::thread other([&] {
    for (int k = 0; k < 300; ++k) direct.step<0>(k, 5);
  });
  const sporos::BatchLaunches scope;
  for (int k = 0; k < 300; ++k) held.step<1>(k, 5);
  other.join();
  held.expect_equal();
  direct.expect_equal();
}

using LaunchSettings = test::Restart;

TEST_F(LaunchSettings, BatchEveryLaunchOfAnUnchangedProgram) {
  set_variable("SPOROS_BATCH_LAUNCHES", "1");
  start({});
  Twins twins{Gpu()};
  for (int k = 0; k < 1000; ++k) twins.step<0>(k, 5);
  twins.expect_equal();
  EXPECT_EQ(twins.graphs(), 1);
}

/// Whether a loop of that many items would run backwards now.
bool plans_backwards(int items, bool reduces = false) {
  auto& instance = Gpu().impl_instance();
  const Kokkos::Impl::KernelProperties light{1024, instance.device.properties.threads_per_multiprocessor, 0};
  const Kokkos::Impl::BoxPlan<Gpu::impl_vendor, RangePolicy<>, int> plan("", {0, items}, instance, light, {reduces, 0});
  return plan.work.tiling.runs_backwards;
}

TEST_F(LaunchSettings, LargeLoopsTakeTurnsAndReductionsRunForwards) {
  constexpr int large = 1 << 24;
  start({});
  EXPECT_FALSE(plans_backwards(large));
  EXPECT_FALSE(plans_backwards(10));
  EXPECT_TRUE(plans_backwards(large));
  EXPECT_FALSE(plans_backwards(large));
  EXPECT_FALSE(plans_backwards(large, true));
  EXPECT_TRUE(plans_backwards(large));

  Kokkos::finalize();
  start({"--sporos-plain-launches"});
  for (int k = 0; k < 2; ++k) EXPECT_FALSE(plans_backwards(large));
}

}  // namespace
#endif
