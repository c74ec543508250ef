// What a Graph and its node references share: the closures, and on a GPU the vendor's graph.
#pragma once

#include <sporos/backends.hpp>

#include <deque>
#include <functional>
#include <vector>

namespace Kokkos::Impl {

/// A host runs the nodes in the order in which they were added, which no dependence can contradict.
template <class Space>
class HostGraph {
 public:
  using Ends = std::vector<int>;

  explicit HostGraph(const Space& /*space*/) {}

  template <class Launch>
  Ends add_launch(const Space& on, const Ends& /*after*/, const Launch& launch) {
    m_nodes.emplace_back([on, &launch] { launch(on); });
    return {};
  }
  Ends add_host_call(const Ends& /*after*/, void (*function)(void*), void* data) {
    m_nodes.emplace_back([=] { function(data); });
    return {};
  }

  Ends join(const Ends& /*ends*/, const Ends& /*more*/) { return {}; }

  void instantiate() {}
  void submit(const Space& /*on*/) const {
    for (const auto& node : m_nodes) node();
  }

 private:
  std::vector<std::function<void()>> m_nodes;
};

template <class Space, bool = has_native_graphs<Space>>
struct NativeGraphOf : TypeIs<HostGraph<Space>> {};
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
