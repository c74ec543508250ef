// Graphs: dependences, replay, each kind of node, lifetimes and misuse.
#include <Kokkos_Graph.hpp>

#include <optional>

#include "support/teams.hpp"

using Kokkos::RangePolicy;
using Kokkos::View;
using Kokkos::Experimental::create_graph;
using Kokkos::Experimental::Graph;
using Kokkos::Experimental::when_all;

SPACE_TEST(Graph, ADiamondRunsInOrderEachTimeItIsSubmitted) {
  const int n = test::is_real_gpu<Space> ? 3000000 : 3000;
  const View<long*, Space> a("a", n), b("b", n), c("c", n);
  const View<long, Space> sum("sum"), most("most");
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1);

  const Graph<Space> graph(instances[0]);
  const auto top = graph.root_node().then_parallel_for("top", n, KOKKOS_LAMBDA(int i) { a(i) += i; });
  const auto left = top.then_parallel_for(RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int i) { b(i) = a(n - 1 - i); });
  const auto right = top.then_parallel_for(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {n / 3, 3}),
      KOKKOS_LAMBDA(int i, int j) { c(3 * i + j) = 2 * a(3 * i + j); });
  const auto both = when_all(left, right, top, left);
  both.then_parallel_reduce("sum", n, KOKKOS_LAMBDA(int i, long& total) { total += b(i) + c(i); }, sum);
  both.then_parallel_reduce(
      n, KOKKOS_LAMBDA(int i, long& top_value) { top_value = Kokkos::max(top_value, c(i) - b(i)); },
      Kokkos::Max<long, Space>(most));
  Kokkos::fence();
  EXPECT_EQ(test::on_host(sum)(), 0);

  for (long round = 1; round <= 3; ++round) {
    round == 2 ? graph.submit(instances[1]) : graph.submit();
    instances[round == 2 ? 1 : 0].fence();
    EXPECT_EQ(test::on_host(sum)(), round * 3 * n * (n - 1L) / 2);
    EXPECT_EQ(test::on_host(most)(), round * 2 * (n - 1));
  }
}

SPACE_TEST(Graph, SideBySideNodesHaveTheirOwnScratchAndLargeClosures) {
  const View<int[2], Space> sums("sums");
  const Graph<Space> graph;
  for (int k = 0; k < 2; ++k) {
    Kokkos::Array<int, 9000> table{};
    table[8999] = k + 1;
    graph.root_node().then_parallel_reduce(
        Kokkos::TeamPolicy<Space>(50, Kokkos::AUTO).set_scratch_size(1, Kokkos::PerTeam(64)),
        KOKKOS_LAMBDA(const test::Team<Space>& team, int& sum) {
          int* const slot = static_cast<int*>(team.team_scratch(1).get_shmem(4));
          if (team.team_rank() == 0) *slot = table[8999];
          team.team_barrier();
          if (team.team_rank() == team.team_size() - 1) sum += *slot;
        },
        Kokkos::subview(sums, k));
  }
  graph.submit();
  graph.submit();
  EXPECT_EQ(test::to_vector(sums), (std::vector<int>{50, 100}));
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
SPACE_TEST(Graph, SingleThreadHostAndEmptyNodesKeepTheChain) {
  const View<int, Kokkos::SharedHostPinnedSpace> digits("digits");
  const auto append_1 = KOKKOS_LAMBDA { digits() = 10 * digits() + 1; };
  const auto nothing = KOKKOS_LAMBDA(int){};
  const auto graph = create_graph<Space>([&](const auto& root) {
    root.then("one", append_1)
        .then_parallel_for(0, nothing)
        .then_host("two", [digits] { digits() = 10 * digits() + 2; })
        .then(append_1);
  });
  graph.instantiate();
  graph.submit();
  graph.submit();
  graph.get_execution_space().fence();
  EXPECT_EQ(digits(), 121121);
  create_graph(Space()).submit();
}
#endif

SPACE_TEST(Graph, KeepsItsViewsAliveAndMayGoWhileItRuns) {
  const View<int*, Space> data("data", 100);
  std::optional<Graph<Space>> graph = create_graph(Space());
  graph->root_node().then_parallel_for(100, KOKKOS_LAMBDA(int i) { data(i) = 7; });
  EXPECT_GT(data.use_count(), 1);
  graph->submit();
  graph.reset();
  EXPECT_EQ(data.use_count(), 1);
  EXPECT_EQ(test::to_vector(data), std::vector<int>(100, 7));
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
namespace nodes {

using Digits = View<int, Kokkos::SharedHostPinnedSpace>;
struct Two {};
struct Append {
  Digits digits;
  KOKKOS_FUNCTION void operator()() const { digits() = 10 * digits() + 1; }
  KOKKOS_FUNCTION void operator()(Two) const { digits() = 10 * digits() + 2; }
};

}  // namespace nodes

SPACE_TEST(Graph, TakesDeviceHandlesPropertiesAndTags) {
  using Kokkos::Experimental::node_props;
  const Kokkos::Experimental::ThenPolicy<nodes::Two> two;
  const nodes::Append append{nodes::Digits("digits")};
  const Space instance = test::new_instance(Space());
  const auto device = Kokkos::Experimental::get_device_handle(instance);
  const auto graph = create_graph(device, [&](const auto& root) {
    root.then(node_props("first", device), append)
        .then(node_props(device), two, append)
        .then(two, append)
        .then_host(node_props("on the host"), append)
        .then(node_props(), append);
  });
  EXPECT_TRUE(graph.get_device_handle() == device);
  static_assert(std::is_same_v<decltype(Graph(device)), Graph<Space>>);
  static_assert(std::is_same_v<decltype(create_graph(device)), Graph<Space>>);
  graph.submit(instance);
  instance.fence();
  EXPECT_EQ(append.digits(), 12211);
  EXPECT_ERROR(graph.root_node().then(node_props(device, "late"), append), "\"late\"", "instantiated");
}

SPACE_TEST(Graph, AnyReferenceKnowsTheKindOfItsNode) {
  using Kind = Kokkos::Experimental::GraphNodeKind;
  const nodes::Append append{nodes::Digits("digits")};
  const Graph<Space> graph;
  Kokkos::Experimental::GraphNodeRef<Space> node = graph.root_node();
  static_assert(decltype(node)::node_kind == Kind::TypeErased);
  EXPECT_EQ(node.get_node_kind(), Kind::Root);
  node = node.then(append);
  EXPECT_EQ(node.get_node_kind(), Kind::Kernel);
  node = node.then_host("host", append);
  EXPECT_EQ(node.get_node_kind(), Kind::Host);
  EXPECT_EQ(when_all(node).get_node_kind(), Kind::Aggregate);
}

SPACE_TEST(Graph, BuildsIntoTheProgramsOwnGraphAndNamesItsNodes) {
  if constexpr (Kokkos::Impl::has_native_graphs<Space>) {
    using Vendor = typename Space::impl_vendor::Graphs;
    const nodes::Append append{nodes::Digits("digits")};
    const auto own = Vendor::create();
    {
      const Graph graph(Kokkos::Experimental::get_device_handle(Space()), own);
      EXPECT_EQ(graph.cuda_graph(), own);
      const auto first = graph.root_node().then(append);
      const auto empty = first.then_parallel_for(0, KOKKOS_LAMBDA(int){});
      EXPECT_NE(first.cuda_node(), empty.hip_node());
      EXPECT_ERROR(graph.root_node().cuda_node(), "root", "no node");
      EXPECT_EQ(graph.cuda_graph_exec(), nullptr);
      graph.submit();
      EXPECT_NE(graph.hip_graph_exec(), nullptr);
    }
    EXPECT_EQ(append.digits(), 1);
    Vendor::destroy(own);
    EXPECT_ERROR(Graph<Space>(Space(), typename Vendor::Graph()), "null graph");
  } else {
    GTEST_SKIP() << "this space has no graphs of its own";
  }
}
#endif

#if defined(SPOROS_ENABLE_EMULATED_GPU) || (defined(KOKKOS_ENABLE_CUDA) && CUDART_VERSION >= 12020)
/// Describes a host call whose argument is this very object.
struct AppendNode {
  nodes::Digits digits;

  static void run(void* self) {
    int& value = *static_cast<AppendNode*>(self)->digits.data();
    value = 10 * value + 3;
  }
  auto operator()() {
#if defined(KOKKOS_ENABLE_CUDA)
    cudaGraphNodeParams parameters{};
    parameters.type = cudaGraphNodeTypeHost;
    parameters.host.fn = run;
    parameters.host.userData = this;
    return parameters;
#else
    return Kokkos::Impl::EmulatedVendor::Graphs::NodeParameters{run, this};
#endif
  }
};

TEST(NativeGraph, TakesANodeOfTheVendorsAndKeepsItsFunctor) {
  const nodes::Append append{nodes::Digits("digits")};
  const Graph<> graph;
  const auto node = graph.root_node().then(append).then_cuda_node("three", AppendNode{append.digits});
  EXPECT_EQ(node.get_node_kind(), Kokkos::Experimental::GraphNodeKind::Native);
  node.then(append);
  graph.submit();
  Kokkos::fence();
  EXPECT_EQ(append.digits(), 131);
}
#endif

SPACE_TEST(Graph, MisuseIsNamed) {
  const auto nothing = KOKKOS_LAMBDA(int){};
  const auto count = KOKKOS_LAMBDA(int, int& sum) { ++sum; };
  const Graph<Space> graph, other;
  const auto root = graph.root_node();
  EXPECT_ERROR(when_all(root, other.root_node()), "different graphs");
  EXPECT_ERROR(Kokkos::Experimental::GraphNodeRef<Space>().then_parallel_for("lost", 1, nothing), "\"lost\"",
               "empty GraphNodeRef");
  if (test::is_gpu<Space>) {
    const View<int, Kokkos::HostSpace> on_host("on host");
    EXPECT_ERROR(root.then_parallel_reduce("far", 1, count, on_host), "\"far\"", "cannot reach");
  }
  graph.submit();
  EXPECT_ERROR(graph.instantiate(), "already instantiated");
  EXPECT_ERROR(root.then_parallel_for("late", 1, nothing), "\"late\"", "instantiated");
}

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
struct Increment {
  View<unsigned char*> bytes;
  KOKKOS_FUNCTION void operator()(int i) const { ++bytes(i); }
};

TEST(NativeGraph, CapturesTheVendorsOwnCalls) {
  using Gpu = Kokkos::DefaultExecutionSpace;
  const View<unsigned char*> bytes("bytes", 1000);
  const auto set_to_4 = [bytes](const Gpu& on) {
    EXPECT_EQ(VENDOR(MemsetAsync)(bytes.data(), 4, bytes.size(), on.VENDOR(_stream)()), VENDOR(Success));
  };
  const Graph<Gpu> graph;
  graph.root_node().VENDOR(_capture)(Gpu(), set_to_4).then_parallel_for(1000, Increment{bytes});
  EXPECT_EQ(test::to_vector(bytes), std::vector<unsigned char>(1000, 0));
  graph.submit();
  EXPECT_EQ(test::to_vector(bytes), std::vector<unsigned char>(1000, 5));

  std::size_t nodes = 0;
  EXPECT_EQ(VENDOR(GraphGetNodes)(graph.native_graph(), nullptr, &nodes), VENDOR(Success));
  EXPECT_EQ(nodes, 2U);
  EXPECT_NE(graph.native_graph_exec(), nullptr);
}
#endif
