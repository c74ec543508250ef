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
  using root_t = Impl::NodeRef<Space, GraphNodeKind::Root>;

  Graph(const Space& space = Space()) : m_state(std::make_shared<Impl::GraphState<Space>>(space)) {}
  Graph(const Impl::DeviceHandle<Space>& device) : Graph(device.m_exec) {}

  /// Adds its nodes to the program's own cudaGraph_t or hipGraph_t, which it never destroys.
  template <class Native>
  Graph(const Space& space, Native native) : m_state(std::make_shared<Impl::GraphState<Space>>(space, native)) {}
  template <class Native>
  Graph(const Impl::DeviceHandle<Space>& device, Native native) : Graph(device.m_exec, native) {}

  const Space& get_execution_space() const { return m_state->space; }
  Impl::DeviceHandle<Space> get_device_handle() const { return {m_state->space}; }
  root_t root_node() const { return {m_state, {}, GraphNodeKind::Root}; }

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
  /// Kokkos 4 takes the graph's own instance, and Kokkos 5 the default one.
  void submit() const { submit(KOKKOS_VERSION_MAJOR >= 5 ? Space() : get_execution_space()); }

  /// The cudaGraph_t or hipGraph_t, and its executable form.
  auto native_graph() const { return m_state->native.native_graph(); }
  auto native_graph_exec() const { return m_state->native.native_executable(); }
  auto cuda_graph() const { return native_graph(); }
  auto cuda_graph_exec() const { return native_graph_exec(); }
  auto hip_graph() const { return native_graph(); }
  auto hip_graph_exec() const { return native_graph_exec(); }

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

template <class Space, class... Define>
Graph<Space> create_graph(const Impl::DeviceHandle<Space>& device, Define&&... define) {
  const Graph<Space> graph(device);
  (std::forward<Define>(define)(graph.root_node()), ...);
  return graph;
}

template <
    class Space = DefaultExecutionSpace, class Define,
    std::enable_if_t<!is_execution_space_v<Impl::Bare<Define>> && !Impl::is_device_handle<Impl::Bare<Define>>, int> = 0>
Graph<Space> create_graph(Define&& define) {
  return create_graph(Space(), std::forward<Define>(define));
}

/// An empty graph.
template <class Space = DefaultExecutionSpace, std::enable_if_t<is_execution_space_v<Space>, int> = 0>
Graph<Space> create_graph(const Space& space = Space()) {
  return Graph<Space>(space);
}

}  // namespace Kokkos::Experimental
