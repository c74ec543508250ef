// Kernels and their dependences, described once and submitted many times.
#pragma once

#include <sporos/graph/node.hpp>

namespace Kokkos::Experimental {

/// A CUDA or HIP graph on those spaces, and a list of launches on the host. Copies refer to the same graph.
template <class Space = DefaultExecutionSpace>
class Graph {
 public:
  using execution_space = Space;
  using graph = Graph;
  using root_t = GraphNodeRef<Space>;

  Graph(const Space& space = Space()) : m_state(std::make_shared<Impl::GraphState<Space>>(space)) {}

  const Space& get_execution_space() const { return m_state->space; }
  root_t root_node() const { return {m_state, {}}; }

  /// Fixes the graph's shape. The first `submit` does so if nothing has.
  void instantiate() const {
    if (m_state->is_instantiated) Impl::fail({"This graph is already instantiated, by instantiate or by submit."});
    m_state->native.instantiate();
    m_state->is_instantiated = true;
  }

  /// Queues the whole graph on `space`, in order with its other work.
  void submit(const Space& space) const {
    if (!m_state->is_instantiated) instantiate();
    m_state->native.submit(space);
  }
  void submit() const { submit(get_execution_space()); }

  /// The cudaGraph_t or hipGraph_t, and its executable form.
  auto native_graph() const { return m_state->native.native_graph(); }
  auto native_graph_exec() const { return m_state->native.native_executable(); }

 private:
  std::shared_ptr<Impl::GraphState<Space>> m_state;
};

/// A graph whose nodes `define(root)` adds.
template <class Space, class Define, std::enable_if_t<is_execution_space_v<Space>, int> = 0>
Graph<Space> create_graph(const Space& space, Define&& define) {
  const Graph<Space> graph(space);
  std::forward<Define>(define)(graph.root_node());
  return graph;
}

template <class Space = DefaultExecutionSpace, class Define,
          std::enable_if_t<!is_execution_space_v<Impl::Bare<Define>>, int> = 0>
Graph<Space> create_graph(Define&& define) {
  return create_graph(Space(), std::forward<Define>(define));
}

/// An empty graph.
template <class Space = DefaultExecutionSpace, std::enable_if_t<is_execution_space_v<Space>, int> = 0>
Graph<Space> create_graph(const Space& space = Space()) {
  return Graph<Space>(space);
}

}  // namespace Kokkos::Experimental
