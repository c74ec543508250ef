// The emulated GPU's graphs, as the `Graphs` of gpu/graph.hpp.
#pragma once

#include <queue>

#include "vendor.hpp"

namespace Kokkos::Impl {

struct EmulatedVendor::Graphs {
  using Node = std::size_t;
  struct Task {
    Node node;
    std::vector<Node> after;
    std::function<void(Stream)> queue_on;
  };
  using Graph = std::vector<Task>*;
  using Executable = Graph;

  static Graph create() { return new std::vector<Task>; }
  static void destroy(Graph graph) noexcept { delete graph; }

  /// Of the nodes that are ready, the one that was added last goes first, so that a missing dependence shows.
  static Executable instantiate(Graph graph) {
    const std::vector<Task>& tasks = *graph;
    std::vector<std::vector<Node>> followers(tasks.size());
    std::vector<std::size_t> waits_for(tasks.size());
    std::priority_queue<Node> ready;
    for (Node node = 0; node < tasks.size(); ++node) {
      for (const Node earlier : tasks[node].after) followers[earlier].push_back(node);
      waits_for[node] = tasks[node].after.size();
      if (waits_for[node] == 0) ready.push(node);
    }
    std::vector<Task> ordered;
    while (!ready.empty()) {
      const Node node = ready.top();
      ready.pop();
      ordered.push_back(tasks[node]);
      for (const Node follower : followers[node]) {
        if (--waits_for[follower] == 0) ready.push(follower);
      }
    }
    return new std::vector<Task>(std::move(ordered));
  }
  static void destroy_executable(Executable executable) noexcept { delete executable; }
  static void launch(Executable executable, Stream stream) {
    for (const Task& task : *executable) task.queue_on(stream);
  }

  static Node add_kernel(Graph graph, const std::vector<Node>& after, Label label, const void* kernel_id,
                         const LaunchShape& shape, Argument kernel, Argument body) {
    return add(graph, after, queueing(prepare_launch(label, kernel_id, shape, kernel, body)));
  }
  static void update_kernel(Executable executable, Node node, Label label, const void* kernel_id,
                            const LaunchShape& shape, Argument kernel, Argument body) {
    for (Task& task : *executable) {
      if (task.node == node) task.queue_on = queueing(prepare_launch(label, kernel_id, shape, kernel, body));
    }
  }
  static Node add_host_call(Graph graph, const std::vector<Node>& after, void (*function)(void*), void* data) {
    return add(graph, after, [=](Stream stream) { machine().queue_host_call(stream, function, data); });
  }
  /// The one kind of node that parameters can describe here is a host call.
  struct NodeParameters {
    void (*function)(void*);
    void* data;
  };
  static Node add_native(Graph graph, const std::vector<Node>& after, Label /*label*/, NodeParameters parameters) {
    return add_host_call(graph, after, parameters.function, parameters.data);
  }
  static Node add_empty(Graph graph, const std::vector<Node>& after) {
    return add(graph, after, [](Stream) {});
  }

  static void begin_capture(Stream stream) {
    if (stream->capture != nullptr) fail({"A capture cannot begin on an instance that is being captured already."});
    stream->capture = new EmulatedCapture;
  }
  static void abandon_capture(Stream stream) { machine().end_capture(stream); }
  static Node add_captured(Graph graph, const std::vector<Node>& after, Stream stream) {
    const std::shared_ptr<EmulatedCapture> captured = machine().end_capture(stream);
    return add(graph, after, [captured](Stream on) {
      for (const auto& step : captured->steps) step(on);
    });
  }

 private:
  static std::function<void(Stream)> queueing(const EmulatedLaunch& launch) {
    return [launch](Stream stream) { machine().queue(stream, launch); };
  }

  static Node add(Graph graph, const std::vector<Node>& after, std::function<void(Stream)> queue_on) {
    graph->push_back({graph->size(), after, std::move(queue_on)});
    return graph->size() - 1;
  }
};

}  // namespace Kokkos::Impl
