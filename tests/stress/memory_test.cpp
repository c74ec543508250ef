// Makes each allocation of a job fail in turn. The job must throw, leak nothing, and work when it is tried again.
// On the emulator that covers device memory too, whose books are kept with operator new.
// Then a hundred rounds of initialize and finalize must leave memory where it was.
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <functional>
#include <random>

#include "chores.hpp"
#include "heap.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

// The runtimes of ROCm, HPX, SYCL and OpenMP target allocate with operator new too, and may neither keep its count flat
// nor survive a failure.
#if !defined(__HIP_PLATFORM_AMD__) && !defined(KOKKOS_ENABLE_HPX) && !defined(KOKKOS_ENABLE_SYCL) && \
    !defined(KOKKOS_ENABLE_OPENMPTARGET)
namespace {

using Default = Kokkos::DefaultExecutionSpace;
using DefaultChores = test::Chores<Default>;

/// Runs `attempt` while allocation number `point` fails: it must run out of memory, or be right. Returns whether it
/// made too few allocations to meet the failure.
bool is_unharmed(const std::function<bool()>& attempt, long point, bool stays_full) {
  bool is_right = true;
  bool has_thrown = true;
  bool has_failed = false;
  {
    const test::FailingHeap heap(point, stays_full);
    try {
      is_right = attempt();
      has_thrown = false;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    } catch (const sporos::Error& error) {
      is_right = std::strstr(error.what(), "Out of memory") != nullptr;
    }
    has_failed = heap.has_failed();
  }
  EXPECT_TRUE(is_right && (has_failed || !has_thrown)) << "at allocation " << point << ", full " << stays_full;
  return !has_failed;
}

bool holds_emulated_launches() {
#if defined(SPOROS_ENABLE_EMULATED_GPU)
  return std::getenv("SPOROS_BATCH_LAUNCHES") != nullptr;
#else
  return false;
#endif
}

/// Each round has an initialize and a finalize of its own, so that caches start empty and hide no leak.
void fail_at_each_point(const std::function<bool()>& job) {
  if (test::is_diagnosed()) GTEST_SKIP() << "the diagnosis allocates inside kernels, which cannot throw";
  if (holds_emulated_launches()) GTEST_SKIP() << "the emulator allocates to send a launch, and that failure is final";
  ASSERT_TRUE(job());  // what is kept for good, such as the properties of kernels, is allocated now
  Kokkos::finalize();
  for (const bool stays_full : {false, true}) {
    long point = 0;
    for (bool is_done = false; !is_done && !testing::Test::HasFailure(); ++point) {
      const long before = test::live_blocks();
      Kokkos::initialize();
      is_done = is_unharmed(job, point, stays_full);
      EXPECT_TRUE(job()) << "after allocation " << point;
      Kokkos::finalize();
      EXPECT_LE(test::live_blocks(), before) << "at allocation " << point << ", full " << stays_full;
    }
    EXPECT_TRUE(point > 1 || testing::Test::HasFailure());
  }
  Kokkos::initialize();
}

SPACE_TEST(OutOfMemory, InKernelsAndCopies) {
  for (const auto chore : test::Chores<Space>::all) fail_at_each_point([=] { return chore(Space(), 1000); });
}

TEST(OutOfMemory, InInitializeAndFinalize) {
  fail_at_each_point([] {
    if (Kokkos::is_initialized()) Kokkos::finalize();
    try {
      Kokkos::initialize();
    } catch (...) {
      if (!Kokkos::is_initialized()) throw;
      return false;
    }
    Kokkos::push_finalize_hook([] {});
    return DefaultChores::reduce(Default(), 10);
  });
}

struct Marked {
  KOKKOS_FUNCTION Marked() {}
  KOKKOS_FUNCTION ~Marked() { mark = 0; }
  int mark = 7;
};

struct Owning {
  Kokkos::View<int*> numbers{"inner", 10};
};

TEST(OutOfMemory, InTheConstructorsAndDestructorsOfElements) {
  fail_at_each_point([] { return test::on_host(Kokkos::View<Marked*>("marked", 9))(8).mark == 7; });
  fail_at_each_point([] {
    const Kokkos::View<Owning*, Kokkos::HostSpace> outer(Kokkos::view_alloc(Kokkos::SequentialHostInit, "outer"), 3);
    return outer(2).numbers.size() == 10;
  });
}

/// A job that grows what `make` returns, and then finds its contents intact, even if that has thrown.
template <class Make, class Grow, class Check>
void fail_while_growing(const Make& make, const Grow& grow, const Check& is_intact) {
  fail_at_each_point([&] {
    auto container = make();
    try {
      grow(container);
    } catch (...) {
      const test::FailingHeap never(-1, false);
      if (is_intact(container)) throw;
      return false;
    }
    return is_intact(container);
  });
}

TEST(OutOfMemory, LeavesAViewThatWasToBeResized) {
  fail_while_growing([] { return DefaultChores::count_up(Default(), 100); },
                     [](auto& view) { Kokkos::resize(view, 200); },
                     [](auto& view) { return DefaultChores::counts_up(Default(), view, 100); });
}

TEST(OutOfMemory, LeavesBothSidesOfADualView) {
  const auto make = [] {
    Kokkos::DualView<long*> dual("dual", 100);
    for (int i = 0; i < 100; ++i) dual.view_host()(i) = i;
    dual.modify_host();
    return dual;
  };
  fail_while_growing(
      make, [](auto& dual) { dual.resize(200); },
      [](auto& dual) {
        dual.sync_device();
        return dual.view_host().size() == dual.view_device().size() &&
               DefaultChores::counts_up(Default(), dual.view_device(), 100);
      });
}

using Map = Kokkos::UnorderedMap<int, int>;

Map filled_map() {
  const Map map(100);
  Kokkos::parallel_for(50, KOKKOS_LAMBDA(int i) { map.insert(i, -i); });
  return map;
}

bool is_filled(const Map& map) {
  long found = 0;
  Kokkos::parallel_reduce(50, KOKKOS_LAMBDA(int i, long& sum) { sum += map.exists(i); }, found);
  return found == 50;
}

TEST(OutOfMemory, LeavesTheKeysOfAMap) {
  fail_while_growing(filled_map, [](Map& map) { map.rehash(1000); }, is_filled);
}

TEST(OutOfMemory, LeavesTheChunksOfADynamicView) {
  using Dynamic = Kokkos::Experimental::DynamicView<long*>;
  const auto make = [] {
    Dynamic view("dynamic", 64, 1000);
    view.resize_serial(100);
    return view;
  };
  fail_while_growing(
      make, [](Dynamic& view) { view.resize_serial(300); },
      [](Dynamic& view) {
        return (view.size() == 100 || view.size() == 300) && view.allocation_extent() >= view.size();
      });
}

bool graph_counts_up() {
  const DefaultChores::Numbers numbers("numbers", 100);
  const auto add_half = KOKKOS_LAMBDA(int i) { numbers(i) += numbers(i) == 0 ? (i + 1) / 2 : i / 2; };
  auto graph = Kokkos::Experimental::create_graph(
      Default(), [&](const auto& root) { root.then_parallel_for(100, add_half).then_parallel_for(100, add_half); });
  graph.submit();
  return DefaultChores::counts_up(Default(), numbers, 100);
}

TEST(OutOfMemory, InAGraph) { fail_at_each_point(graph_counts_up); }

/// The profiler allocates with malloc. So does a real GPU's driver, as it sees fit.
long malloc_bytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33 && !SPOROS_GPU_COMPILER
  return static_cast<long>(mallinfo2().uordblks);
#else
  return 0;
#endif
}

SPACE_TEST(Restarts, LeaveMemoryFlat) {
  using Chores = test::Chores<Space>;
  std::mt19937 random(7);
  typename Chores::Numbers survivor;
  int hooks_run = 0;
  long blocks = 0;
  long bytes = 0;
  Kokkos::finalize();
  for (int round = 0; round < 100; ++round) {
    setenv("SPOROS_TRACE", round % 2 == 0 ? test::null_device : "", 1);
    Kokkos::initialize();
    Kokkos::push_finalize_hook([&] { ++hooks_run; });
    for (const auto chore : Chores::all) EXPECT_TRUE(chore(Space(), 1 + random() % 2000)) << "round " << round;
    EXPECT_TRUE(Chores::counts_up(Space(), survivor, survivor.extent_int(0))) << "round " << round;
    survivor = Chores::count_up(Space(), 100);
    Kokkos::finalize();
    if (round == 9) {
      blocks = test::live_blocks();
      bytes = malloc_bytes();
    }
  }
  EXPECT_EQ(hooks_run, 100);
  EXPECT_LE(test::live_blocks(), blocks);
  EXPECT_LE(malloc_bytes(), bytes + (64 << 10));  // malloc counts some freed blocks as used
  unsetenv("SPOROS_TRACE");
  Kokkos::initialize();
}

}  // namespace
#endif
