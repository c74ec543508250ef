// References to the nodes of a graph, through which more nodes are added.
#pragma once

#include <sporos/dispatch/single.hpp>
#include <sporos/graph/kinds.hpp>
#include <sporos/graph/properties.hpp>
#include <sporos/graph/state.hpp>

#include <memory>

namespace Kokkos {

namespace Impl {

/// A node takes a policy, or a count. By value, so that a `static const` member needs no definition.
template <class Work>
using IfWork = std::enable_if_t<is_execution_policy_v<Work> || is_index_like<Work>, int>;

/// Nothing waits for a node, so its result must go to a View that the kernel itself can write.
template <class Space, class Result>
void check_graph_result(Label node, const Result& result) {
  if constexpr (is_reducer_v<Result>) {
    if constexpr (has_separate_memory<Space> && compiles<ReferencesScalarCall, Result>) {
      if (result.references_scalar() && !destination_in_variable<Space>(result).gpu_can_access) {
        fail({"Node ", node, " reduces into a host variable, which ", Space::name(),
              " cannot reach. Build the reducer on a View."});
      }
    }
    check_graph_result<Space>(node, result.view());
  } else {
    static_assert(is_view_v<Result>, "A graph's reduction takes a View or a reducer for its result, not a variable.");
    if (!SpaceAccessibility<Space, typename Result::memory_space>::accessible) {
      fail({"Node ", node, " reduces into a View in ", Result::memory_space::name(), ", which ", Space::name(),
            " cannot reach. Use a View in its own memory, or in SharedHostPinnedSpace."});
    }
  }
}

}  // namespace Impl

namespace Experimental {

template <class Space>
class Graph;

/// A place in a graph. Each `then` function adds a node that runs after it, and returns the place after that node.
/// Their first argument may be a label, or `node_props`. Any place converts to `GraphNodeRef<Space>`.
template <class Space, class Kind, class Predecessor>
class GraphNodeRef {
  using State = Impl::GraphState<Space>;
  using Ends = typename State::Native::Ends;
  using Options = Impl::NodeOptions<Space>;
  template <GraphNodeKind Next>
  using Ref = Impl::NodeRef<Space, Next>;
  using KernelRef = Ref<GraphNodeKind::Kernel>;

 public:
  using execution_space = Space;
  static constexpr GraphNodeKind node_kind = Impl::kind_named_by<Kind>;

  GraphNodeRef() = default;

  template <class Other, class Before,
            std::enable_if_t<std::is_same_v<Kind, Other> || std::is_same_v<Kind, TypeErasedTag>, int> = 0>
  GraphNodeRef(const GraphNodeRef<Space, Other, Before>& other)
      : m_graph(other.m_graph), m_ends(other.m_ends), m_kind(other.m_kind) {}

  /// The kind of the node, even if the type does not say.
  GraphNodeKind get_node_kind() const { return m_kind; }

  template <class Work, class Functor, Impl::IfWork<Work> = 0>
  KernelRef then_parallel_for(Options options, Work work, const Functor& functor) const {
    return then_launch(options, work, [functor](Impl::Label name, const auto& policy) {
      Kokkos::parallel_for(name, policy, functor);
    });
  }
  template <class Work, class Functor, Impl::IfWork<Work> = 0>
  KernelRef then_parallel_for(Work work, const Functor& functor) const {
    return then_parallel_for(Options(), work, functor);
  }

  /// `result` is a View that the space can reach, or a reducer on one.
  template <class Work, class Functor, class Result, Impl::IfWork<Work> = 0>
  KernelRef then_parallel_reduce(Options options, Work work, const Functor& functor, const Result& result) const {
    Impl::check_graph_result<Space>(options.label, result);
    return then_launch(options, work, [functor, result](Impl::Label name, const auto& policy) {
      Kokkos::parallel_reduce(name, policy, functor, result);
    });
  }
  template <class Work, class Functor, class Result, Impl::IfWork<Work> = 0>
  KernelRef then_parallel_reduce(Work work, const Functor& functor, const Result& result) const {
    return then_parallel_reduce(Options(), work, functor, result);
  }

  /// Calls `functor()`, or `functor(Tag())`, on one thread of the space.
  template <class Tag, class Functor>
  KernelRef then(Options options, const Space& on, ThenPolicy<Tag>, const Functor& functor) const {
    const auto body = Impl::single_body<SinglePolicy<Space, Tag>>(functor);
    return then_parallel_for(options, RangePolicy<Space>(on, 0, 1), body);
  }
  template <class Functor>
  KernelRef then(Options options, const Space& on, const Functor& functor) const {
    return then(options, on, ThenPolicy<>(), functor);
  }
  template <class Tag, class Functor>
  KernelRef then(Options options, ThenPolicy<Tag> policy, const Functor& functor) const {
    return then(options, graph(options.label).space, policy, functor);
  }
  template <class Tag, class Functor>
  KernelRef then(ThenPolicy<Tag> policy, const Functor& functor) const {
    return then(Options(), policy, functor);
  }
  template <class Functor>
  KernelRef then(Options options, const Functor& functor) const {
    return then(options, ThenPolicy<>(), functor);
  }
  template <class Functor>
  KernelRef then(const Functor& functor) const {
    return then(Options(), functor);
  }

  /// Calls `functor()` on the host. In a GPU's graph it may neither throw nor use the GPU.
  template <class Functor>
  Ref<GraphNodeKind::Host> then_host(Options options, const Functor& functor) const {
    auto& kept = graph(options.label).keep(options.label, [functor](const Space&) { functor(); });
    const auto call = [](void* work) { (*static_cast<typename State::Work*>(work))(Space()); };
    return place<GraphNodeKind::Host>(m_graph->native.add_host_call(m_ends, call, &kept));
  }

  /// Adds what `functor(on)` queues on the stream of `on` through the vendor's own libraries.
  template <class Functor>
  Ref<GraphNodeKind::Capture> cuda_capture(const Space& on, const Functor& functor) const {
    static_assert(Impl::has_native_graphs<Space>, "Only a Cuda or HIP graph can capture a stream. Use then_host.");
    const auto& kept = graph("capture").keep("capture", functor);
    const Impl::ScopedFlag recording(SPOROS_OF_THIS_THREAD(Impl::this_thread.records_graph));
    return place<GraphNodeKind::Capture>(m_graph->native.add_capture(on, m_ends, kept));
  }
  template <class Functor>
  Ref<GraphNodeKind::Capture> hip_capture(const Space& on, const Functor& functor) const {
    return cuda_capture(on, functor);
  }

  /// Adds the node that `functor()` describes, with a cudaGraphNodeParams or a hipGraphNodeParams. That may point into
  /// the functor, which the graph keeps.
  template <class Functor>
  Ref<GraphNodeKind::Native> then_cuda_node(Options options, const Functor& functor) const {
    const auto kept = std::make_shared<Functor>(functor);
    graph(options.label).keep(options.label, [kept](const Space&) {});
    const Space& on = options.instance_or(m_graph->space);
    return place<GraphNodeKind::Native>(m_graph->native.add_native(on, m_ends, options.label, (*kept)()));
  }
  template <class Functor>
  Ref<GraphNodeKind::Native> then_hip_node(Options options, const Functor& functor) const {
    return then_cuda_node(options, functor);
  }

  /// The cudaGraphNode_t or hipGraphNode_t. Of a launch that takes several kernels, it is the last.
  auto cuda_node() const {
    if (m_kind == GraphNodeKind::Root || m_kind == GraphNodeKind::Aggregate || m_graph == nullptr) {
      Impl::fail(
          {"A graph's root, when_all and an empty GraphNodeRef have no node of the vendor's. Ask a node that a "
           "`then` function or a capture has added."});
    }
    return m_ends.front();
  }
  auto hip_node() const { return cuda_node(); }

  /// The place after both this one and `other`.
  Ref<GraphNodeKind::Aggregate> impl_joined(const GraphNodeRef<Space>& other) const {
    if (&graph("when_all") != &other.graph("when_all")) Impl::fail({"when_all was given nodes of different graphs."});
    return place<GraphNodeKind::Aggregate>(m_graph->native.join(m_ends, other.m_ends));
  }
  Ref<GraphNodeKind::Aggregate> impl_as_aggregate() const { return place<GraphNodeKind::Aggregate>(m_ends); }

 private:
  friend class Graph<Space>;
  template <class, class, class>
  friend class GraphNodeRef;

  GraphNodeRef(std::shared_ptr<State> state, Ends ends, GraphNodeKind kind)
      : m_graph(std::move(state)), m_ends(std::move(ends)), m_kind(kind) {}

  template <GraphNodeKind Next>
  Ref<Next> place(Ends ends) const {
    return {m_graph, std::move(ends), Next};
  }

  State& graph(Impl::Label label) const {
    if (m_graph == nullptr) Impl::fail({"Node ", label, " follows an empty GraphNodeRef. Start from a graph's root."});
    return *m_graph;
  }

  /// A device handle overrides the policy's instance. Without one, a count runs on the graph's.
  template <class Work, class Run>
  KernelRef then_launch(Options options, const Work& work, const Run& run) const {
    const Impl::Label label = options.label;
    if constexpr (is_execution_policy_v<Work>) {
      static_assert(std::is_same_v<typename Work::execution_space, Space>,
                    "A node's policy must name the execution space of its graph.");
      const auto& kept = graph(label).keep(label, [name = std::string(label.c_str()), work, run](const Space& on) {
        typename Work::execution_policy policy = work;
        policy.impl_set_space(on);
        run(name, policy);
      });
      const Impl::ScopedFlag recording(SPOROS_OF_THIS_THREAD(Impl::this_thread.records_graph));
      return place<GraphNodeKind::Kernel>(m_graph->native.add_launch(options.instance_or(work.space()), m_ends, kept));
    } else {
      return then_launch(options, RangePolicy<Space>(graph(label).space, 0, work), run);
    }
  }

  std::shared_ptr<State> m_graph;
  Ends m_ends;
  GraphNodeKind m_kind = node_kind;
};

/// The place after all of the given ones.
template <class Space, class Kind, class Predecessor, class... Rest>
Impl::NodeRef<Space, GraphNodeKind::Aggregate> when_all(const GraphNodeRef<Space, Kind, Predecessor>& first,
                                                        const Rest&... rest) {
  auto all = first.impl_as_aggregate();
  ((all = all.impl_joined(rest)), ...);
  return all;
}

}  // namespace Experimental
}  // namespace Kokkos
