// Work items that wait for one another. Each kernel runs the items that are ready, and queues those that become ready,
// so no thread ever waits for another.
#pragma once

#include <sporos/concurrent/crs.hpp>

namespace Kokkos {

/// Row `i` of the graph lists the items that must wait for item `i`. A run costs one kernel and one wait for each item
/// of the longest chain.
template <class... Args>
class WorkGraphPolicy : public Impl::PolicyBase<Args...> {
 public:
  using typename Impl::PolicyBase<Args...>::execution_space;
  using typename Impl::PolicyBase<Args...>::index_type;
  using member_type = index_type;
  using memory_space = typename execution_space::memory_space;
  using graph_type = Crs<index_type, execution_space, void, index_type>;

  WorkGraphPolicy(const graph_type& graph) : m_graph(graph) {}

  const graph_type& impl_graph() const { return m_graph; }

 private:
  graph_type m_graph;
};

namespace Impl {

template <class Graph>
struct ReadyQueue {
  typename Graph::row_map_type waits_for;  // for each item, how many others it still waits for
  typename Graph::entries_type items;
  View<Index, typename Graph::device_type> size;

  KOKKOS_FUNCTION void push(Index item) const {
    items(atomic_fetch_inc(size.data())) = static_cast<typename Graph::data_type>(item);
  }

  /// Queues the items that wait for none.
  KOKKOS_FUNCTION void operator()(Index item) const {
    if (waits_for(item) == 0) push(item);
  }
};

template <class Caller, class Graph, class Body>
struct RunReadyItem {
  Graph graph;
  ReadyQueue<Graph> queue;
  Body body;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index place) const {
    const auto item = queue.items(place);
    Caller::call(body, item);
    for (auto k = graph.row_map(item); k < graph.row_map(item + 1); ++k) {
      const auto successor = graph.entries(k);
      if (atomic_dec_fetch(&queue.waits_for(successor)) == 0) queue.push(successor);
    }
  }
};

}  // namespace Impl

/// Calls `functor` for each item, after all that it waits for, and returns when they are done.
template <class... Args, class Functor>
void parallel_for(Impl::Label label, const WorkGraphPolicy<Args...>& policy, const Functor& functor) {
  using Policy = WorkGraphPolicy<Args...>;
  using Graph = typename Policy::graph_type;
  using Range =
      RangePolicy<typename Policy::execution_space, typename Policy::schedule_type, typename Policy::launch_bounds>;
  const Graph& graph = policy.impl_graph();

  Impl::ReadyQueue<Graph> queue{
      {}, typename Graph::entries_type("ready items", graph.numRows()), decltype(queue.size)("ready count")};
  get_crs_transpose_counts(queue.waits_for, graph);
  Kokkos::parallel_for("Kokkos::WorkGraphPolicy: first items", Range(0, graph.numRows()), queue);

  const auto& body = Impl::bind_tag<Policy>(functor);
  const Impl::RunReadyItem<Impl::CallerOf<Policy>, Graph, Impl::Bare<decltype(body)>> run{graph, queue, body};
  Impl::Index done = 0;
  while (true) {
    Impl::Index queued = 0;
    deep_copy(queued, queue.size);
    if (queued == done) break;
    Kokkos::parallel_for(label, Range(done, queued), run);
    done = queued;
  }
  if (done < static_cast<Impl::Index>(graph.numRows())) {
    Impl::fail({"Kernel ", label, " ran only ", done, " of its ", graph.numRows(),
                " work items. The others wait for one another in a cycle."});
  }
}

template <class... Args, class Functor>
void parallel_for(const WorkGraphPolicy<Args...>& policy, const Functor& functor) {
  Kokkos::parallel_for(Impl::Label(), policy, functor);
}

}  // namespace Kokkos
