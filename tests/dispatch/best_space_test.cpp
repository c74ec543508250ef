// The choice between CPU and GPU. A made-up clock stands in for the machine, so nothing here depends on its speed.
#include <sporos/best_space.hpp>

#include <cmath>
#include <memory>

#include "support/test.hpp"

namespace {

using sporos::CostModel;
using sporos::Work;

class BestSpace : public testing::Test {
 protected:
  static void wish(const char* side) {
    setenv("SPOROS_BEST_SPACE", side, 1);
    Kokkos::Impl::known_space_choice = Kokkos::Impl::SpaceChoice::unknown;
  }
  void SetUp() override { wish(""); }
  void TearDown() override { wish(""); }
};

bool runs_on_gpu(const Work& work) {
  return sporos::with_best_space(work, [](auto space) { return test::is_gpu<decltype(space)>; });
}

/// Its CPU takes 1 us and 1 ns an element, or 4 ns beyond a cache of 2^16. Its GPU takes 9 us and `gpu_each`.
struct Machine {
  double seconds() const { return now; }
  static double cpu(double size) { return 1e-6 + size * (size <= 65536 ? 1e-9 : 4e-9); }
  double gpu(double size) const { return 9e-6 + size * gpu_each; }

  CostModel model(std::int64_t most) {
    const auto prepare = [this](auto space, std::int64_t size) {
      largest = size;
      return [this, cost = test::is_gpu<decltype(space)> ? gpu(size) : cpu(size)] { now += cost; };
    };
    return CostModel(16, most, prepare, *this);
  }

  double gpu_each = 0.2e-9;
  double now = 0;
  std::int64_t largest = 0;
};

template <class Space>
void number(const Space& space, int* first, int count) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(space, 0, count), KOKKOS_LAMBDA(int i) { first[i] = i; });
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
TEST_F(BestSpace, RunsTheCallableOnceOnTheFasterSideAndWaits) {
  for (const double on_gpu : {1.0, 3.0}) {
    const Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> numbers("numbers", 100);
    std::vector<bool> calls;
    sporos::with_best_space(Work::seconds(2, on_gpu), [&](auto space) {
      calls.push_back(test::is_gpu<decltype(space)>);
      number(space, numbers.data(), 100);
    });
    EXPECT_EQ(calls, std::vector<bool>{SPOROS_HAS_GPU && on_gpu < 2});
    EXPECT_EQ(numbers(99), 99);
  }
  EXPECT_FALSE(runs_on_gpu(Work()));
  EXPECT_EQ(*sporos::with_best_space(Work(), [](auto /*space*/) { return std::make_unique<int>(7); }), 7);
}
#endif

TEST_F(BestSpace, WorkAddsUp) {
  const Work work = Work::seconds(0, 50) + 10 * (Work::seconds(3, 1) + Work::seconds(4, 0.5));
  EXPECT_EQ(work.cpu_seconds(), 70);
  EXPECT_EQ(work.gpu_seconds(), 65);
}

TEST_F(BestSpace, TheEnvironmentOverridesAndSparesMeasuring) {
  Machine machine;
  wish("cpu");
  EXPECT_FALSE(runs_on_gpu(Work::seconds(9, 1) + machine.model(1000)(500)));
  EXPECT_EQ(machine.largest, 0);
  wish("auto");
  EXPECT_EQ(runs_on_gpu(Work::seconds(9, 1)), bool(SPOROS_HAS_GPU));
  wish("gpu");
  if (SPOROS_HAS_GPU) {
    EXPECT_TRUE(runs_on_gpu(1));
  } else {
    EXPECT_ERROR(runs_on_gpu(1), "SPOROS_BEST_SPACE", "without a GPU back end");
  }
  wish("fastest");
  EXPECT_ERROR(runs_on_gpu(1), "SPOROS_BEST_SPACE is \"fastest\"", "cpu, gpu or auto");
}

TEST_F(BestSpace, NamesImpossibleAmounts) {
  EXPECT_ERROR(runs_on_gpu(-8), "size", "is -8");
  EXPECT_ERROR(Work::reduction(std::nan("")), "size", "nan");
  EXPECT_ERROR(HUGE_VAL * Work(), "count", "inf");
  EXPECT_ERROR(Work::seconds(1, -2), "time", "is -2");
  EXPECT_ERROR(Machine().model(15), "from 16 to 15");
}

#if SPOROS_HAS_GPU
TEST_F(BestSpace, AModelFindsOverheadsRatesAndTheCrossing) {
  Machine machine;
  const CostModel model = machine.model(std::int64_t(1) << 40);
  for (const double size : {16.0, 100.0, 9999.0, 65536.0, 140000.0}) {
    EXPECT_NEAR(model(size).cpu_seconds(), Machine::cpu(size), 1e-12) << size;
    EXPECT_NEAR(model(size).gpu_seconds(), machine.gpu(size), 1e-12) << size;
  }
  for (const double size : {0.0, 1e3, 9990.0, 10010.0, 1e5, 1e15})
    EXPECT_EQ(runs_on_gpu(model(size)), size > 1e4) << size;
  EXPECT_LT(machine.largest, 1 << 20);
}

TEST_F(BestSpace, AModelKeepsToItsSizesAndGivesUpOnASlowGpu) {
  Machine machine{100e-9};
  EXPECT_FALSE(runs_on_gpu(machine.model(1 << 30)(1e12)));
  EXPECT_LT(machine.largest, 1 << 14);
  machine.model(100);
  EXPECT_EQ(machine.largest, 100);
}

TEST_F(BestSpace, AModelPassesOverAShortSpellOfGoodOrBadLuck) {
  for (const double luck : {0.5, 2.0}) {
    Machine machine;
    const auto prepare = [&](auto /*space*/, std::int64_t /*size*/) {
      return [&, calls = 0]() mutable { machine.now += ++calls <= 40 ? luck * 1e-6 : 1e-6; };
    };
    EXPECT_NEAR(CostModel(16, 16, prepare, machine)(16).cpu_seconds(), 1e-6, 1e-12) << luck;
  }
}

TEST_F(BestSpace, BuiltInKindsAreMeasuredOnce) {
  for (const auto kind : {Work::loop, Work::reduction, Work::transfer}) {
    EXPECT_GT(kind(1e6).gpu_seconds(), 0);
    EXPECT_EQ(kind(1e6).gpu_seconds(), kind(1e6).gpu_seconds());
  }
  EXPECT_EQ(Work(1e6).cpu_seconds(), Work::loop(1e6).cpu_seconds());
}
#endif

}  // namespace
