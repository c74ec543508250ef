// A GPU's own graph, built by launching kernels on an instance that records them in place of queueing them.
//
// `Gpu::Graphs` gives, in the manner of vendor.hpp:
//
//   Graph, Node, Executable
//   create(), destroy(graph), instantiate(graph), destroy_executable(executable), launch(executable, stream)
//   add_kernel(graph, after, label, kernel_id, shape, kernel, body), add_host_call(graph, after, function, data)
//   add_empty(graph, after), begin_capture(stream), abandon_capture(stream), add_captured(graph, after, stream)
//   add_native(graph, after, label, parameters)
//   update_kernel(executable, node, label, kernel_id, shape, kernel, body)
#pragma once

#include <algorithm>
#include <vector>

#include "instance.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class GpuGraph {
  using Space = typename Gpu::Space;
  using Calls = typename Gpu::Graphs;

 public:
  /// The nodes that something new has to wait for.
  using Ends = std::vector<typename Calls::Node>;

  explicit GpuGraph(const Space& space) : m_space(space), m_graph(Calls::create()) {}
  GpuGraph(const Space& space, typename Calls::Graph borrowed)
      : m_space(space), m_graph(borrowed), m_is_borrowed(true) {
    if (borrowed == nullptr) fail({"A Graph cannot build into a null graph of ", Gpu::name, "'s. Create that first."});
  }
  ~GpuGraph() {
    // A host call may still need its closure. The program can launch a graph of its own without telling this one.
    if (m_executable != nullptr || m_is_borrowed) wait_for_device_work();
    if (m_executable != nullptr) Calls::destroy_executable(m_executable);
    if (!m_is_borrowed) Calls::destroy(m_graph);
  }
  GpuGraph(const GpuGraph&) = delete;
  GpuGraph& operator=(const GpuGraph&) = delete;

  /// Adds the kernels that `launch(instance)` queues, as a chain. Each call gets working memory of its own, since
  /// nodes may run side by side.
  template <class Launch>
  Ends add_launch(const Space& on, const Ends& after, const Launch& launch) {
    const Handle instance = make_handle<Recorder>(on.impl_instance(), m_graph, after);
    const Space& recording = m_recorders.emplace_back(Space::impl_from(instance));
    launch(recording);
    auto& recorder = static_cast<Recorder&>(recording.impl_instance());
    // Working memory is cleared on this stream, and the graph may be submitted to another.
    if (recorder.has_working_memory()) on.impl_wait();
    // Even a launch over nothing has a node of its own, for the program to ask for.
    if (recorder.ends == after) return {Calls::add_empty(m_graph, after)};
    return recorder.ends;
  }

  template <class Parameters>
  Ends add_native(const Space& on, const Ends& after, Label label, Parameters parameters) {
    on.impl_instance().device.select();
    return {Calls::add_native(m_graph, after, label, parameters)};
  }

  Ends add_host_call(const Ends& after, void (*function)(void*), void* data) {
    return {Calls::add_host_call(m_graph, after, function, data)};
  }

  /// The ends of both. A program may join thousands of nodes one by one, so many ends are gathered in an empty node.
  Ends join(Ends ends, const Ends& more) {
    constexpr std::size_t most_ends = 64;
    for (const auto& end : more) {
      if (std::find(ends.begin(), ends.end(), end) == ends.end()) ends.push_back(end);
    }
    if (ends.size() > most_ends) return {Calls::add_empty(m_graph, ends)};
    return ends;
  }

  /// Adds what `work(on)` queues on the stream of `on` through the vendor's own calls.
  template <class Work>
  Ends add_capture(const Space& on, const Ends& after, const Work& work) {
    on.impl_instance().use();
    const auto stream = on.impl_instance().share_stream();
    Calls::begin_capture(stream);
    on.impl_instance().is_captured();  // so that what `work` frees before its first launch does not wait
    try {
      work(on);
    } catch (...) {
      Calls::abandon_capture(stream);
      throw;
    }
    return {Calls::add_captured(m_graph, after, stream)};
  }

  void instantiate() {
    m_space.impl_instance().device.select();
    m_executable = Calls::instantiate(m_graph);
  }
  void submit(const Space& on) const {
    Calls::launch(m_executable, on.impl_instance().use());
    launch_log.add(on.impl_device(), on.impl_instance_id(), "Kokkos::Experimental::Graph");
  }

  auto native_graph() const { return m_graph; }
  auto native_executable() const { return m_executable; }

 private:
  struct Recorder : GpuInstance<Gpu> {
    Recorder(GpuInstance<Gpu>& on, typename Calls::Graph target, Ends after)
        : GpuInstance<Gpu>(on.shared, false, on.device, on.use(), false, add_node),
          graph(target),
          ends(std::move(after)) {}

    static void add_node(GpuInstance<Gpu>& instance, Label label, const void* kernel_id, const LaunchShape& shape,
                         Argument kernel, Argument body) {
      auto& self = static_cast<Recorder&>(instance);
      self.ends = {Calls::add_kernel(self.graph, self.ends, label, kernel_id, shape, kernel, body)};
    }

    typename Calls::Graph graph;
    Ends ends;
  };

  Space m_space;
  typename Calls::Graph m_graph;
  bool m_is_borrowed = false;
  typename Calls::Executable m_executable = nullptr;
  std::vector<Space> m_recorders;
};

}  // namespace Kokkos::Impl
