// What a Graph and its node references share: the closures, and on a GPU the vendor's graph.
#pragma once

#include <sporos/backends.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <vector>

namespace Kokkos::Impl {

/// Runs the nodes in the order in which they were added, which no dependence can contradict. It serves the spaces that
/// have no graph of their own.
template <class Space>
class SequentialGraph {
 public:
  using Ends = std::vector<int>;

  explicit SequentialGraph(const Space& /*space*/) {}

  template <class Launch>
  Ends add_launch(const Space& on, const Ends& /*after*/, const Launch& launch) {
    m_nodes.push_back({on, [on, &launch] { launch(on); }});
    return {};
  }
  Ends add_host_call(const Ends& /*after*/, void (*function)(void*), void* data) {
    m_nodes.push_back({std::nullopt, [=] { function(data); }});
    return {};
  }

  Ends join(const Ends& /*ends*/, const Ends& /*more*/) { return {}; }

  void instantiate() {}
  void submit(const Space& on) const {
    Queue previous = on;
    for (const Node& node : m_nodes) {
      hand_over(previous, node.queue);
      node.run();
      previous = node.queue;
    }
    hand_over(previous, on);
  }

 private:
  /// An instance, or nothing for the host.
  using Queue = std::optional<Space>;

  struct Node {
    Queue queue;
    std::function<void()> run;
  };

  /// Only the work of one instance stays in order by itself.
  static void hand_over(const Queue& from, const Queue& to) {
    if (is_asynchronous<Space> && from && from != to) from->impl_wait();
  }

  std::vector<Node> m_nodes;
};

template <class Space, bool = has_native_graphs<Space>>
struct NativeGraphOf : TypeIs<SequentialGraph<Space>> {};
template <class Space>
struct NativeGraphOf<Space, true> : TypeIs<typename Space::impl_backend::Graph> {};

template <class Space>
struct GraphState {
  using Native = typename NativeGraphOf<Space>::type;
  using Work = std::function<void(const Space&)>;

  explicit GraphState(const Space& instance) : space(instance), native(instance) {}
  template <class Borrowed>
  GraphState(const Space& instance, Borrowed graph) : space(instance), native(instance, graph) {}

  /// Keeps `work`, and so its Views, for as long as the graph.
  Work& keep(Label label, Work work) {
    if (is_instantiated) {
      fail({"Node ", label, " cannot join a graph that is instantiated. Add all nodes before instantiate or submit."});
    }
    return closures.emplace_back(std::move(work));
  }

  Space space;
  std::deque<Work> closures;  // a deque, since nodes point at them
  Native native;
  bool is_instantiated = false;
};

}  // namespace Kokkos::Impl
