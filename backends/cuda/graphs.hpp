// CUDA graphs, in the words of gpu/graph.hpp.
#pragma once

#include <vector>

#include "vendor.hpp"

namespace Kokkos::Impl {

struct CudaVendor::Graphs {
  using Graph = cudaGraph_t;
  using Node = cudaGraphNode_t;
  using Executable = cudaGraphExec_t;

  static Graph create() {
    Graph graph = nullptr;
    check(cudaGraphCreate(&graph, 0), "cudaGraphCreate");
    return graph;
  }
  static void destroy(Graph graph) noexcept { clear(cudaGraphDestroy(graph)); }

  static Executable instantiate(Graph graph) {
    Executable executable = nullptr;
    check(cudaGraphInstantiateWithFlags(&executable, graph, 0), "cudaGraphInstantiate");
    return executable;
  }
  static void destroy_executable(Executable executable) noexcept { clear(cudaGraphExecDestroy(executable)); }
  static void launch(Executable executable, Stream stream) {
    check(cudaGraphLaunch(executable, stream), "cudaGraphLaunch");
  }

  static Node add_kernel(Graph graph, const std::vector<Node>& after, Label label, const void* function,
                         const LaunchShape& shape, Argument kernel, Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    const auto parameters = kernel_node<cudaKernelNodeParams>(function, shape, arguments);
    Node node = nullptr;
    check(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters), "cudaGraphAddKernelNode",
          label);
    return node;
  }

  static Node add_host_call(Graph graph, const std::vector<Node>& after, void (*function)(void*), void* data) {
    const cudaHostNodeParams parameters{function, data};
    Node node = nullptr;
    check(cudaGraphAddHostNode(&node, graph, after.data(), after.size(), &parameters), "cudaGraphAddHostNode");
    return node;
  }

  static void begin_capture(Stream stream) {
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "cudaStreamBeginCapture");
  }
  static void abandon_capture(Stream stream) noexcept {
    Graph captured = nullptr;
    clear(cudaStreamEndCapture(stream, &captured));
    if (captured != nullptr) destroy(captured);
  }
  static Node add_captured(Graph graph, const std::vector<Node>& after, Stream stream) {
    Graph captured = nullptr;
    check(cudaStreamEndCapture(stream, &captured), "cudaStreamEndCapture");
    Node node = nullptr;
    const cudaError_t status = cudaGraphAddChildGraphNode(&node, graph, after.data(), after.size(), captured);
    destroy(captured);  // the node holds a copy
    check(status, "cudaGraphAddChildGraphNode");
    return node;
  }
};

}  // namespace Kokkos::Impl
