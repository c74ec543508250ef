// Joins the values of a kernel's threads, with any reducer, in that same kernel and with no barrier.
//
// A `reduction` clause will not do: OpenACC's takes no reducer of a program's own, and neither model promises an order.
// Here the values are the leaves of a fixed tree, so the bits repeat. No thread waits. Whichever is the last to arrive
// at a node joins its children and climbs on.
#pragma once

#include <sporos/numeric/atomic.hpp>

#include "backend.hpp"

namespace Kokkos::Impl {

template <class R>
struct JoinTree {
  using T = typename R::value_type;
  static constexpr int fan_in = DirectiveTuning::fan_in;
  static constexpr bool stays_in_memory = R::is_array || sizeof(T) > DirectiveTuning::largest_local_value;

  R reduction;
  int leaves;
  T* values;           // one for each leaf. A node's takes the place of its first leaf's
  unsigned* arrivals;  // one for each node, level by level. They start and end at zero
  T* result;           // null unless the device is to write it

  /// Calls `accumulate(value)` on the identity, and joins that into the result.
  template <class Accumulate>
  void contribute(int leaf, const Accumulate& accumulate) const {
    if constexpr (stays_in_memory) {
      construct_identity(reduction, slot(leaf));
      accumulate(value_at<R>(slot(leaf)));
    } else {
      T value = Impl::identity(reduction);
      accumulate(value);
      ::new (static_cast<void*>(slot(leaf))) T(value);
    }
    if (!climbs_to_root(leaf)) return;
    reduction.final(value_at<R>(values));
    for (int i = 0; result != nullptr && i < reduction.length(); ++i) result[i] = values[i];
  }

 private:
  T* slot(int leaf) const { return values + Index(leaf) * reduction.length(); }

  bool climbs_to_root(int node) const {
    unsigned* level = arrivals;
    SPOROS_NO_UNROLL
    for (int nodes = leaves, spacing = 1; nodes > 1; spacing *= fan_in) {
      node /= fan_in;
      const int children = min_of(nodes - node * fan_in, fan_in);
      memory_fence();
      if (atomic_fetch_inc(level + node) + 1 != static_cast<unsigned>(children)) return false;
      memory_fence();
      level[node] = 0;
      join_children(node * fan_in * spacing, children, spacing);
      nodes = divide_up(nodes, fan_in);
      level += nodes;
    }
    return true;
  }

  void join_children(int first, int count, int spacing) const {
    if constexpr (stays_in_memory) {
      for (int k = 1; k < count; ++k) reduction.join(value_at<R>(slot(first)), value_at<R>(slot(first + k * spacing)));
    } else {
      *slot(first) = joined_run(reduction, *slot(first), slot(first) + spacing, count - 1, spacing);
    }
  }
};

/// The most leaves that a tree of such values may have.
template <class Directive>
Index most_leaves(Index value_bytes) {
  const Index affordable = DirectiveTuning::most_working_bytes / max_of(value_bytes, 1);
  return max_of(min_of(DirectiveRuntime<Directive>::get().most_workers(), affordable), 1);
}

/// The counters for a tree on `space`, whose lock the caller holds.
template <class Directive>
SPOROS_NOINLINE unsigned* arrival_counters(Label kernel, const typename Directive::Space& space) {
  unsigned*& counters = space.impl_state().counters;
  if (counters != nullptr) return counters;
  const Index nodes = 2 * most_leaves<Directive>(1) / DirectiveTuning::fan_in;  // the first level is more than half
  LaunchMemory<Directive> memory(kernel, nodes * sizeof(unsigned));
  DirectiveBackend<Directive>::zero_bytes(space, memory.template as<void>(), nodes * sizeof(unsigned));
  counters = static_cast<unsigned*>(memory.release());
  return counters;
}

}  // namespace Kokkos::Impl
