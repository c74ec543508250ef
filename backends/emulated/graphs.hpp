// The emulated GPU's graphs, in the words of gpu/graph.hpp.
#pragma once

#include "vendor.hpp"

namespace Kokkos::Impl {

struct EmulatedVendor::Graphs {
  using Node = std::size_t;
  struct Task {
    std::vector<Node> after;
    std::function<void(Stream)> queue_on;
  };
  using Graph = std::vector<Task>*;
  using Executable = Graph;

  static Graph create() { return new std::vector<Task>; }
  static void destroy(Graph graph) noexcept { delete graph; }

  /// Of the nodes that are ready, the one that was added last goes first, so that a missing dependence shows.
  static Executable instantiate(Graph graph) {
    std::vector<Task> ordered;
    std::vector<bool> is_placed(graph->size());
    const auto is_ready = [&](Node node) {
      for (const Node earlier : (*graph)[node].after) {
        if (!is_placed[earlier]) return false;
      }
      return !is_placed[node];
    };
    while (ordered.size() < graph->size()) {
      Node node = graph->size() - 1;
      while (!is_ready(node)) --node;
      is_placed[node] = true;
      ordered.push_back((*graph)[node]);
    }
    return new std::vector<Task>(std::move(ordered));
  }
  static void destroy_executable(Executable executable) noexcept { delete executable; }
  static void launch(Executable executable, Stream stream) {
    for (const Task& task : *executable) task.queue_on(stream);
  }

  static Node add_kernel(Graph graph, const std::vector<Node>& after, Label label, const void* function,
                         const LaunchShape& shape, Argument kernel, Argument body) {
    const EmulatedLaunch prepared = prepare_launch(label, function, shape, kernel, body);
    graph->push_back({after, [prepared](Stream stream) { machine().queue(stream, prepared); }});
    return graph->size() - 1;
  }

  static Node add_host_call(Graph graph, const std::vector<Node>& after, void (*function)(void*), void* data) {
    graph->push_back({after, [=](Stream stream) { machine().queue_host_call(stream, function, data); }});
    return graph->size() - 1;
  }
};

}  // namespace Kokkos::Impl
