// References to the nodes of a graph, through which more nodes are added.
#pragma once

#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/graph/state.hpp>

#include <memory>

namespace Kokkos {

namespace Impl {

template <class Functor>
struct CallOnce {
  Functor functor;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(int /*index*/) const { functor(); }
};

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

struct TypeErasedTag {};

template <class Space>
class Graph;

/// A place in a graph. Each `then` function adds a node that runs after it, and returns the place after that node.
/// All places of one space have one type, so the last two template arguments say nothing.
template <class Space, class = TypeErasedTag, class = TypeErasedTag>
class GraphNodeRef {
  using State = Impl::GraphState<Space>;
  using Ends = typename State::Native::Ends;

 public:
  using execution_space = Space;

  GraphNodeRef() = default;

  template <class Work, class Functor, Impl::IfWork<Work> = 0>
  GraphNodeRef then_parallel_for(Impl::Label label, Work work, const Functor& functor) const {
    return then_launch(
        label, work, [functor](Impl::Label name, const auto& policy) { Kokkos::parallel_for(name, policy, functor); });
  }
  template <class Work, class Functor, Impl::IfWork<Work> = 0>
  GraphNodeRef then_parallel_for(Work work, const Functor& functor) const {
    return then_parallel_for(Impl::Label(), work, functor);
  }

  /// `result` is a View that the space can reach, or a reducer on one.
  template <class Work, class Functor, class Result, Impl::IfWork<Work> = 0>
  GraphNodeRef then_parallel_reduce(Impl::Label label, Work work, const Functor& functor, const Result& result) const {
    Impl::check_graph_result<Space>(label, result);
    return then_launch(label, work, [functor, result](Impl::Label name, const auto& policy) {
      Kokkos::parallel_reduce(name, policy, functor, result);
    });
  }
  template <class Work, class Functor, class Result, Impl::IfWork<Work> = 0>
  GraphNodeRef then_parallel_reduce(Work work, const Functor& functor, const Result& result) const {
    return then_parallel_reduce(Impl::Label(), work, functor, result);
  }

  /// Calls `functor()` on one thread of the space.
  template <class Functor>
  GraphNodeRef then(Impl::Label label, const Space& on, const Functor& functor) const {
    return then_parallel_for(label, RangePolicy<Space>(on, 0, 1), Impl::CallOnce<Functor>{functor});
  }
  template <class Functor>
  GraphNodeRef then(Impl::Label label, const Functor& functor) const {
    return then(label, graph(label).space, functor);
  }
  template <class Functor>
  GraphNodeRef then(const Functor& functor) const {
    return then(Impl::Label(), functor);
  }

  /// Calls `functor()` on the host. In a GPU's graph it may neither throw nor use the GPU.
  template <class Functor>
  GraphNodeRef then_host(Impl::Label label, const Functor& functor) const {
    auto& kept = graph(label).keep(label, [functor](const Space&) { functor(); });
    const auto call = [](void* work) { (*static_cast<typename State::Work*>(work))(Space()); };
    return {m_graph, m_graph->native.add_host_call(m_ends, call, &kept)};
  }

  /// Adds what `functor(on)` queues on the stream of `on` through the vendor's own libraries.
  template <class Functor>
  GraphNodeRef cuda_capture(const Space& on, const Functor& functor) const {
    const auto& kept = graph("capture").keep("capture", functor);
    const Impl::ScopedFlag recording(Impl::this_thread.records_graph);
    return {m_graph, m_graph->native.add_capture(on, m_ends, kept)};
  }
  template <class Functor>
  GraphNodeRef hip_capture(const Space& on, const Functor& functor) const {
    return cuda_capture(on, functor);
  }

  /// The place after both this one and `other`.
  GraphNodeRef impl_joined(const GraphNodeRef& other) const {
    if (&graph("when_all") != &other.graph("when_all")) Impl::fail({"when_all was given nodes of different graphs."});
    return {m_graph, m_graph->native.join(m_ends, other.m_ends)};
  }

 private:
  friend class Graph<Space>;

  GraphNodeRef(std::shared_ptr<State> state, Ends ends) : m_graph(std::move(state)), m_ends(std::move(ends)) {}

  State& graph(Impl::Label label) const {
    if (m_graph == nullptr) Impl::fail({"Node ", label, " follows an empty GraphNodeRef. Start from a graph's root."});
    return *m_graph;
  }

  /// A count runs on the graph's instance.
  template <class Work, class Run>
  GraphNodeRef then_launch(Impl::Label label, const Work& work, const Run& run) const {
    if constexpr (is_execution_policy_v<Work>) {
      static_assert(std::is_same_v<typename Work::execution_space, Space>,
                    "A node's policy must name the execution space of its graph.");
      const auto& kept = graph(label).keep(label, [name = std::string(label.c_str()), work, run](const Space& on) {
        typename Work::execution_policy policy = work;
        policy.impl_set_space(on);
        run(name, policy);
      });
      const Impl::ScopedFlag recording(Impl::this_thread.records_graph);
      return {m_graph, m_graph->native.add_launch(work.space(), m_ends, kept)};
    } else {
      return then_launch(label, RangePolicy<Space>(graph(label).space, 0, work), run);
    }
  }

  std::shared_ptr<State> m_graph;
  Ends m_ends;
};

/// The place after all of the given ones.
template <class Space, class... Rest>
GraphNodeRef<Space> when_all(const GraphNodeRef<Space>& first, const Rest&... rest) {
  GraphNodeRef<Space> all = first;
  ((all = all.impl_joined(rest)), ...);
  return all;
}

}  // namespace Experimental
}  // namespace Kokkos
