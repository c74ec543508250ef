// Reductions and scans inside graphs and stream captures: where their results go, and who owns their memory.
#include <Kokkos_Graph.hpp>
#include <sporos/reproducible_sum.hpp>

#include <optional>
#include <thread>

#include "support/teams.hpp"

namespace capture {

using Kokkos::View;
using Kokkos::view_alloc;
using Kokkos::Experimental::Graph;

struct Count {
  KOKKOS_FUNCTION void operator()(int /*i*/, long& sum) const { ++sum; }
};

template <class Space>
using Exact = sporos::ReproducibleSum<double, typename Space::memory_space>;

struct CountExactly {
  KOKKOS_FUNCTION void operator()(int /*i*/, sporos::PartialSum<double>& sum) const { sum += 1.0; }
  KOKKOS_FUNCTION void operator()(int i, sporos::PartialSum<double>& sum, long& indices) const {
    sum += 1.0;
    indices += i;
  }
};

SPACE_TEST(GraphResult, MayBeAReproducibleSum) {
  const View<double, Space> result("result");
  const Graph<Space> graph;
  graph.root_node().then_parallel_reduce(1000, CountExactly(), Exact<Space>(result));
  for (int round = 0; round < 2; ++round) {
    Kokkos::deep_copy(result, -1.0);
    graph.submit();
    EXPECT_EQ(test::on_host(result)(), 1000);
  }
}

SPACE_TEST(ReducerOnAReference, WritesToTheDeviceOrTheHostAsTheAddressSays) {
  using Sum = Kokkos::Sum<long, typename Space::memory_space>;
  const Kokkos::RangePolicy<Space> range(0, 100);
  const View<long*, Space> results("results", 3);
  Kokkos::parallel_reduce(range, Count(), Sum(results.data()[0]));

  double beside = 0;
  Kokkos::parallel_reduce(range, CountExactly(), Exact<Space>(beside), Sum(results.data()[1]));
  EXPECT_EQ(beside, 100);

  const Graph<Space> graph;
  graph.root_node().then_parallel_reduce(7, Count(), Sum(results.data()[2]));
  graph.submit();
  EXPECT_EQ(test::to_vector(results), (std::vector<long>{100, 4950, 7}));

  long variable = 0;
  Kokkos::parallel_reduce(range, Count(), Sum(variable));
  EXPECT_EQ(variable, 100);
}

SPACE_TEST(Graph, JoinsHundredsOfNodesOneByOne) {
  const View<int*, Space> marks("marks", 300);
  const View<long, Space> total("total");
  const Graph<Space> graph;
  auto all = graph.root_node();
  for (int k = 0; k < 300; ++k) {
    const auto mark = KOKKOS_LAMBDA(int) { marks(k) = 1; };
    all = when_all(all, graph.root_node().then_parallel_for(1, mark));
  }
  all.then_parallel_reduce(300, KOKKOS_LAMBDA(int k, long& sum) { sum += marks(k); }, total);
  graph.submit();
  EXPECT_EQ(test::on_host(total)(), 300);
}

#if defined(TESTS_NATIVE_GRAPHS)
constexpr int n = 100000;  // several blocks

using Gpu = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Gpu>;

struct Number {
  View<long*> numbers;
  KOKKOS_FUNCTION void operator()(int i, long& before, bool is_final) const {
    if (is_final) numbers(i) = before;
    ++before;
  }
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += numbers(i); }
};

struct PassThroughScratch {
  long padding[5000];  // too large for a kernel's arguments
  KOKKOS_FUNCTION void operator()(const test::Team<Gpu>& team, long& sum) const {
    auto* const note = static_cast<volatile long*>(team.team_scratch(1).get_shmem(sizeof(long)));
    *note = padding[4999];
    sum += *note;
  }
};

/// Uses every kind of working memory, and a temporary View.
struct Job {
  View<long*> results{"results", 5};
  View<double> exact{"exact"};

  void operator()(const Gpu& on) const {
    const auto result = [&](int k) { return Kokkos::subview(results, k); };
    const Number number{View<long*>(view_alloc(on, "temporary"), n)};
    Kokkos::parallel_reduce(Range(on, 0, n), Count(), result(0));
    Kokkos::parallel_scan(Range(on, 0, n), number, result(1));
    Kokkos::parallel_reduce(Range(on, 0, n), number, result(2));
    Kokkos::parallel_reduce(Range(on, 0, 100), CountExactly(), Exact<Gpu>(exact), result(3));
    PassThroughScratch teams{};
    teams.padding[4999] = 3;
    Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(on, 50, 1).set_scratch_size(1, Kokkos::PerTeam(64)), teams, result(4));
  }

  /// Checks the results, and clears them.
  void expect_done() const {
    EXPECT_EQ(test::to_vector(results), (std::vector<long>{n, n, n * (n - 1L) / 2, 4950, 150}));
    EXPECT_EQ(test::on_host(exact)(), 100);
    Kokkos::deep_copy(results, 0);
    Kokkos::deep_copy(exact, 0);
  }
};

/// Frees all that can be freed, lets new Views take it, and checks that `replay` does the job and leaves those alone.
template <class Replay>
void expect_to_own_its_memory(const Job& job, const Replay& replay) {
  Kokkos::fence();
  std::vector<View<int*>> bystanders;
  for (const int ints : {128, 256, 512, 1024, 2048, 10112, 16384, 2 * n}) {
    for (int k = 0; k < 4; ++k) Kokkos::deep_copy(bystanders.emplace_back("bystander", ints), 7);
  }
  for (int round = 0; round < 2; ++round) {
    replay();
    job.expect_done();
  }
  for (const View<int*>& view : bystanders) ASSERT_EQ(test::to_vector(view), std::vector<int>(view.size(), 7));
}

TEST(Capture, OwnsItsMemoryAndReturnsItWithTheGraph) {
  const Job job;
  std::optional<Graph<Gpu>> graph = Graph<Gpu>();
  {
    const Gpu on = test::new_instance();
    job(on);
    job.expect_done();
    graph->root_node().cuda_capture(on, job);
    job(on);
    job.expect_done();
  }
  expect_to_own_its_memory(job, [&] { graph->submit(); });

#if defined(SPOROS_ENABLE_EMULATED_GPU)  // a driver lets go in its own time
  sporos::empty_device_cache();
  graph.reset();
  if (std::getenv("SPOROS_DEVICE_CACHE_MB") == nullptr) {
    EXPECT_GE(Gpu().impl_instance().shared.cache.bytes(), n * sizeof(long));
  }
#endif
}

TEST(Capture, RefusesAResultThatTheHostWouldWaitFor) {
  const auto into_variable = [](const Gpu& on) {
    long count = 0;
    Kokkos::parallel_reduce("count", Range(on, 0, n), Count(), count);
  };
  EXPECT_ERROR(Graph<Gpu>().root_node().cuda_capture(Gpu(), into_variable), "\"count\"", "goes into a graph");
  into_variable(Gpu());
}

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define ASSERT_SUCCESS(call) ASSERT_EQ(call, VENDOR(Success))

TEST(Capture, OfAProgramsOwnWorksFirstTimeInEveryMode) {
  for (const auto mode :
       {VENDOR(StreamCaptureModeGlobal), VENDOR(StreamCaptureModeThreadLocal), VENDOR(StreamCaptureModeRelaxed)}) {
    const Job job;
    View<int*> freed_meanwhile("freed meanwhile", 10);
    VENDOR(Stream_t) stream = nullptr;
    VENDOR(Graph_t) graph = nullptr;
    VENDOR(GraphExec_t) executable = nullptr;
    sporos::empty_device_cache();
    ASSERT_SUCCESS(VENDOR(StreamCreateWithFlags)(&stream, VENDOR(StreamNonBlocking)));
    ASSERT_SUCCESS(VENDOR(StreamBeginCapture)(stream, mode));
    {
      const Gpu on(stream);
      job(on);
      freed_meanwhile = {};
    }
    ASSERT_SUCCESS(VENDOR(StreamEndCapture)(stream, &graph));
    ASSERT_SUCCESS(VENDOR(GraphInstantiateWithFlags)(&executable, graph, 0));
    ASSERT_SUCCESS(VENDOR(GraphDestroy)(graph));
    expect_to_own_its_memory(job, [&] { ASSERT_SUCCESS(VENDOR(GraphLaunch)(executable, stream)); });
    ASSERT_SUCCESS(VENDOR(GraphExecDestroy)(executable));
    ASSERT_SUCCESS(VENDOR(StreamDestroy)(stream));
  }
}

TEST(PerThreadStream, GivesEachThreadItsOwnWorkingMemory) {
  const Gpu on(VENDOR(StreamPerThread));
  const View<long**, Kokkos::LayoutRight> counts("counts", 4, 300);
  const auto count = [&](int thread) {
    for (int k = 0; k < 300; ++k) {
      Kokkos::parallel_reduce(Range(on, 0, n + thread), Count(), Kokkos::subview(counts, thread, k));
    }
    on.fence();
  };
  std::thread threads[] = {std::thread(count, 0), std::thread(count, 1), std::thread(count, 2), std::thread(count, 3)};
  for (std::thread& thread : threads) thread.join();
  for (int thread = 0; thread < 4; ++thread) {
    EXPECT_EQ(test::to_vector(Kokkos::subview(counts, thread, Kokkos::ALL)), std::vector<long>(300, n + thread));
  }
}
#endif
#endif

}  // namespace capture
