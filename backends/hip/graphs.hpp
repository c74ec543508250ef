// HIP graphs, in the words of gpu/graph.hpp.
#pragma once

#include <vector>

#include "vendor.hpp"

namespace Kokkos::Impl {

struct HipVendor::Graphs {
  using Graph = hipGraph_t;
  using Node = hipGraphNode_t;
  using Executable = hipGraphExec_t;

  static Graph create() {
    Graph graph = nullptr;
    check(hipGraphCreate(&graph, 0), "hipGraphCreate");
    return graph;
  }
  static void destroy(Graph graph) noexcept { clear(hipGraphDestroy(graph)); }

  static Executable instantiate(Graph graph) {
    Executable executable = nullptr;
    check(hipGraphInstantiateWithFlags(&executable, graph, 0), "hipGraphInstantiate");
    return executable;
  }
  static void destroy_executable(Executable executable) noexcept { clear(hipGraphExecDestroy(executable)); }
  static void launch(Executable executable, Stream stream) {
    check(hipGraphLaunch(executable, stream), "hipGraphLaunch");
  }

  static Node add_kernel(Graph graph, const std::vector<Node>& after, Label label, const void* function,
                         const LaunchShape& shape, Argument kernel, Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    const auto parameters = kernel_node<hipKernelNodeParams>(function, shape, arguments);
    Node node = nullptr;
    check(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters), "hipGraphAddKernelNode", label);
    return node;
  }

  static Node add_host_call(Graph graph, const std::vector<Node>& after, void (*function)(void*), void* data) {
    const hipHostNodeParams parameters{function, data};
    Node node = nullptr;
    check(hipGraphAddHostNode(&node, graph, after.data(), after.size(), &parameters), "hipGraphAddHostNode");
    return node;
  }

  static void begin_capture(Stream stream) {
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed), "hipStreamBeginCapture");
  }
  static void abandon_capture(Stream stream) noexcept {
    Graph captured = nullptr;
    clear(hipStreamEndCapture(stream, &captured));
    if (captured != nullptr) destroy(captured);
  }
  static Node add_captured(Graph graph, const std::vector<Node>& after, Stream stream) {
    Graph captured = nullptr;
    check(hipStreamEndCapture(stream, &captured), "hipStreamEndCapture");
    Node node = nullptr;
    const hipError_t status = hipGraphAddChildGraphNode(&node, graph, after.data(), after.size(), captured);
    destroy(captured);  // the node holds a copy
    check(status, "hipGraphAddChildGraphNode");
    return node;
  }
};

}  // namespace Kokkos::Impl
