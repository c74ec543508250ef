// CUDA's and HIP's graphs and stream captures, as the `Graphs` of graph.hpp.
//
// The including back end defines SPOROS_GRAPHS(Name) and SPOROS_GRAPHS_PREFIX, as it does for native_runtime.hpp. They
// stand apart because HIP declares these calls for NVIDIA's GPUs only to nvcc, and so there CUDA's own are used.
#pragma once

#if defined(SPOROS_GRAPHS)
#include <vector>

#include "native.hpp"

#define SPOROS_GRAPHS_CALL(Name, ...) check(SPOROS_GRAPHS(Name)(__VA_ARGS__), SPOROS_GRAPHS_PREFIX #Name)

namespace Kokkos::Impl {

template <class Gpu>
struct NativeGraphs {
  using Stream = SPOROS_GRAPHS(Stream_t);
  using Graph = SPOROS_GRAPHS(Graph_t);
  using Node = SPOROS_GRAPHS(GraphNode_t);
  using Executable = SPOROS_GRAPHS(GraphExec_t);

  /// While any thread captures a stream, the runtime refuses calls that a graph could not replay, such as cudaMalloc,
  /// and spoils the capture. For the length of a scope, this says that the caller does not expect a replay.
  class RelaxedCapture {
   public:
    RelaxedCapture() noexcept { exchange_mode(); }
    ~RelaxedCapture() { exchange_mode(); }
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;

   private:
    void exchange_mode() noexcept { succeeds(SPOROS_GRAPHS(ThreadExchangeStreamCaptureMode)(&m_mode)); }

    SPOROS_GRAPHS(StreamCaptureMode) m_mode = SPOROS_GRAPHS(StreamCaptureModeRelaxed);
  };

  static bool is_capturing(Stream stream) noexcept {
    auto status = SPOROS_GRAPHS(StreamCaptureStatusNone);
    succeeds(SPOROS_GRAPHS(StreamIsCapturing)(stream, &status));
    return status != SPOROS_GRAPHS(StreamCaptureStatusNone);
  }

  /// The graph's copies and executables share a user object, which goes once they are gone and their launches done.
  /// HIP has these from 5.3 on. Before that, and for a capture that has failed, `release` is never called.
  SPOROS_UNOPTIMIZED static void give_to_capture([[maybe_unused]] Stream stream,
                                                 [[maybe_unused]] void (*release)(void*), [[maybe_unused]] void* data) {
#if defined(SPOROS_GRAPHS_CAPTURE_INFO)
    auto status = SPOROS_GRAPHS(StreamCaptureStatusNone);
    Graph graph = nullptr;
    check(SPOROS_GRAPHS_CAPTURE_INFO(stream, &status, nullptr, &graph), SPOROS_GRAPHS_PREFIX "StreamGetCaptureInfo");
    if (status == SPOROS_GRAPHS(StreamCaptureStatusNone)) return release(data);  // another thread has just ended it
    if (status != SPOROS_GRAPHS(StreamCaptureStatusActive)) return;
    SPOROS_GRAPHS(UserObject_t) object = nullptr;
    SPOROS_GRAPHS_CALL(UserObjectCreate, &object, data, release, 1, SPOROS_GRAPHS(UserObjectNoDestructorSync));
    SPOROS_GRAPHS_CALL(GraphRetainUserObject, graph, object, 1, SPOROS_GRAPHS(GraphUserObjectMove));
#endif
  }

  static Graph create() {
    Graph graph = nullptr;
    SPOROS_GRAPHS_CALL(GraphCreate, &graph, 0);
    return graph;
  }
  static void destroy(Graph graph) noexcept { succeeds(SPOROS_GRAPHS(GraphDestroy)(graph)); }

  static Executable instantiate(Graph graph) {
    Executable executable = nullptr;
    SPOROS_GRAPHS_CALL(GraphInstantiateWithFlags, &executable, graph, 0);
    return executable;
  }
  static void destroy_executable(Executable executable) noexcept {
    succeeds(SPOROS_GRAPHS(GraphExecDestroy)(executable));
  }
  static void launch(Executable executable, Stream stream) { SPOROS_GRAPHS_CALL(GraphLaunch, executable, stream); }

  static Node add_kernel(Graph graph, const std::vector<Node>& after, Label label, const void* kernel_id,
                         const LaunchShape& shape, Argument kernel, Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    const auto parameters = kernel_parameters(kernel_id, shape, arguments);
    Node node = nullptr;
    check(SPOROS_GRAPHS(GraphAddKernelNode)(&node, graph, after.data(), after.size(), &parameters),
          SPOROS_GRAPHS_PREFIX "GraphAddKernelNode", label);
    return node;
  }

  static void update_kernel(Executable executable, Node node, Label label, const void* kernel_id,
                            const LaunchShape& shape, Argument kernel, Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    const auto parameters = kernel_parameters(kernel_id, shape, arguments);
    check(SPOROS_GRAPHS(GraphExecKernelNodeSetParams)(executable, node, &parameters),
          SPOROS_GRAPHS_PREFIX "GraphExecKernelNodeSetParams", label);
  }

  static Node add_host_call(Graph graph, const std::vector<Node>& after, void (*function)(void*), void* data) {
    const SPOROS_GRAPHS(HostNodeParams) parameters{function, data};
    Node node = nullptr;
    SPOROS_GRAPHS_CALL(GraphAddHostNode, &node, graph, after.data(), after.size(), &parameters);
    return node;
  }

  static Node add_empty(Graph graph, const std::vector<Node>& after) {
    Node node = nullptr;
    SPOROS_GRAPHS_CALL(GraphAddEmptyNode, &node, graph, after.data(), after.size());
    return node;
  }

  /// CUDA has the call from 12.2 on, and HIP from 6.2. As it depends on `Parameters`, only a use looks it up.
  template <class Parameters>
  static Node add_native(Graph graph, const std::vector<Node>& after, Label label, Parameters& parameters) {
    Node node = nullptr;
    const char* const call = SPOROS_GRAPHS_PREFIX "GraphAddNode";
    if constexpr (compiles<AddWithEdgeData, Parameters>) {
      check(SPOROS_GRAPHS(GraphAddNode)(&node, graph, after.data(), nullptr, after.size(), &parameters), call, label);
    } else {
      check(SPOROS_GRAPHS(GraphAddNode)(&node, graph, after.data(), after.size(), &parameters), call, label);
    }
    return node;
  }

  static void begin_capture(Stream stream) {
    SPOROS_GRAPHS_CALL(StreamBeginCapture, stream, SPOROS_GRAPHS(StreamCaptureModeRelaxed));
  }
  static void abandon_capture(Stream stream) noexcept {
    Graph captured = nullptr;
    succeeds(SPOROS_GRAPHS(StreamEndCapture)(stream, &captured));
    if (captured != nullptr) destroy(captured);
  }
  static Node add_captured(Graph graph, const std::vector<Node>& after, Stream stream) {
    Graph captured = nullptr;
    SPOROS_GRAPHS_CALL(StreamEndCapture, stream, &captured);
    Node node = nullptr;
    const Status status = SPOROS_GRAPHS(GraphAddChildGraphNode)(&node, graph, after.data(), after.size(), captured);
    destroy(captured);  // the node holds a copy
    check(status, SPOROS_GRAPHS_PREFIX "GraphAddChildGraphNode");
    return node;
  }

 private:
  using Status = SPOROS_GRAPHS(Error_t);

  /// The form that the call has in CUDA 13.
  template <class Parameters>
  using AddWithEdgeData =
      decltype(SPOROS_GRAPHS(GraphAddNode)(nullptr, Graph(), nullptr, nullptr, 0, std::declval<Parameters*>()));

  static SPOROS_GRAPHS(KernelNodeParams)
      kernel_parameters(const void* kernel_id, const LaunchShape& shape, void** arguments) {
    SPOROS_GRAPHS(KernelNodeParams) parameters{};
    parameters.func = const_cast<void*>(kernel_id);
    parameters.gridDim = shape.blocks;
    parameters.blockDim = static_cast<unsigned>(shape.threads);
    parameters.sharedMemBytes = static_cast<unsigned>(shape.shared_bytes);
    parameters.kernelParams = arguments;
    return parameters;
  }

  static bool succeeds(Status status) noexcept { return Gpu::succeeds(Gpu::status_of(status)); }
  static void check(Status status, const char* call, Label label = Label()) {
    Gpu::check(Gpu::status_of(status), call, label);
  }
};

}  // namespace Kokkos::Impl

#undef SPOROS_GRAPHS_CALL
#endif
