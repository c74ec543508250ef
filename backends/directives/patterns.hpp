// parallel_for, parallel_reduce and parallel_scan through directives: find the memory, and run one of these kernels.
#pragma once

#include "join_tree.hpp"
#include "scan.hpp"
#include "team_work.hpp"

namespace Kokkos::Impl {

template <class Work, class Body>
struct ForEachPoint {
  Work work;
  Body body;

  Index count() const { return work.size(); }
  SPOROS_ALWAYS_INLINE void operator()(Index position) const { work.visit(position, body); }
};

template <class Work, class Body, class R>
struct ReducePoints {
  Work work;
  Body body;
  JoinTree<R> tree;

  Index count() const { return tree.leaves; }

  void operator()(Index leaf) const {
    const Index size = work.size();
    const Index stride = tree.leaves;
    tree.contribute(static_cast<int>(leaf), [&](auto&& value) {
      for (Index position = leaf; position < size; position += stride) work.visit(position, body, value);
    });
  }
};

template <class Teams, class Body>
struct ForEachTeam {
  Teams teams;
  Body body;

  void operator()(int block, int thread) const { teams.for_each_owned(block, thread, body); }
};

template <class Teams, class Body, class R>
struct ReduceTeams {
  using T = typename R::value_type;

  /// A team joins small values itself, and is then one leaf. Otherwise each of its threads is one.
  static constexpr bool joins_in_team = !R::is_array && fits_exchange<T>;
  static int leaves_for(const Teams& teams) {
    return joins_in_team ? static_cast<int>(teams.slots()) : teams.blocks() * teams.block_size();
  }

  Teams teams;
  Body body;
  JoinTree<R> tree;

  void operator()(int block, int thread) const {
    const auto accumulate = [&](auto&& value) { teams.for_each_owned(block, thread, body, value); };
    if constexpr (joins_in_team) {
      T own = Impl::identity(tree.reduction);
      accumulate(own);
      const auto threads = teams.member(block, thread, 0).template impl_group<Level::team_threads>();
      const T joined = threads.reduce(tree.reduction, own);
      if (threads.rank() != 0) return;
      tree.contribute(static_cast<int>(teams.slot_of(block, thread)), [&](T& value) { value = joined; });
    } else {
      tree.contribute(block * teams.block_size() + thread, accumulate);
    }
  }
};

template <class Policy, class Directive>
struct ParallelFor<Policy, DirectiveBackend<Directive>> {
  using Teams = DirectiveTeams<Directive>;

  template <class Body>
  static TeamSizes sizes(const Policy& /*policy*/, const Body& /*body*/) {
    return Teams::sizes();
  }

  template <class Loop, class Body>
  static void run([[maybe_unused]] Label label, const Policy& policy, const Body& body) {
    const DirectiveLock<Directive> lock(policy.space());
    if constexpr (is_team_policy<Policy>) {
      const Teams teams(label, policy.impl_request(), DirectiveRuntime<Directive>::get().most_workers());
      launch_teams(label, lock, borrowing_kernel<ForEachTeam<Teams, Body>>(teams, body));
    } else {
      using Work = CollapsedBoxOf<Loop, Policy>;
      launch_each(lock, borrowing_kernel<ForEachPoint<Work, Body>>(Work(policy.impl_box()), body));
    }
  }
};

template <class Policy, class Directive>
struct ParallelReduce<Policy, DirectiveBackend<Directive>> {
  using Teams = DirectiveTeams<Directive>;

  template <class Body, class R>
  static TeamSizes sizes(const Policy& /*policy*/, const Body& /*body*/, const R& /*reduction*/) {
    return Teams::sizes();
  }

  template <class Loop, class Body, class R, class T = typename R::value_type>
  static void run(Label label, const Policy& policy, const Body& body, const R& reduction,
                  const Destination<T>& result) {
    const DirectiveLock<Directive> lock(policy.space());
    const Index value_bytes = reduction.length() * Index(sizeof(T));
    const auto with_tree = [&](int leaves, const auto& launch) {
      unsigned* const arrivals = arrival_counters<Directive>(label, policy.space());
      const LaunchMemory<Directive> memory(label, leaves * value_bytes);
      T* const values = memory.template as<T>();
      launch(JoinTree<R>{reduction, leaves, values, arrivals, result.gpu_can_access ? result.place : nullptr});
      if (result.place == nullptr || result.gpu_can_access) return;
      DirectiveBackend<Directive>::download(policy.space(), result.place, values, value_bytes);
    };

    if constexpr (is_team_policy<Policy>) {
      const Teams teams(label, policy.impl_request(), most_leaves<Directive>(value_bytes));
      with_tree(ReduceTeams<Teams, Body, R>::leaves_for(teams), [&](const JoinTree<R>& tree) {
        launch_teams(label, lock, borrowing_kernel<ReduceTeams<Teams, Body, R>>(teams, body, tree));
      });
    } else {
      using Work = CollapsedBoxOf<Loop, Policy>;
      const Work work(policy.impl_box());
      const Index threads = min_of(DirectiveTuning::reducing_threads(work.size()), policy.space().impl_concurrency());
      const Index leaves = max_of(min_of(threads, most_leaves<Directive>(value_bytes)), 1);
      with_tree(static_cast<int>(leaves), [&](const JoinTree<R>& tree) {
        launch_each(lock, borrowing_kernel<ReducePoints<Work, Body, R>>(work, body, tree));
      });
    }
  }
};

template <class... Args, class Directive>
struct ParallelScan<RangePolicy<Args...>, DirectiveBackend<Directive>> {
  template <class Loop, class Body, class R, class T = typename R::value_type>
  static void run(Label label, const RangePolicy<Args...>& policy, const Body& body, const R& reduction,
                  const Destination<T>& total) {
    const CollapsedBox<Loop, Iterate::Left, 1> work(policy.impl_box());
    const LaunchMemory<Directive> memory(label, sizeof(T));
    const bool is_for_host = total.place != nullptr && !total.gpu_can_access;
    T* const on_device = is_for_host ? memory.template as<T>() : total.place;
    const DirectiveLock<Directive> lock(policy.space());
    scan_in_runs(label, lock, work, body, reduction, on_device);
    if (is_for_host) DirectiveBackend<Directive>::download(policy.space(), total.place, on_device, sizeof(T));
  }
};

}  // namespace Kokkos::Impl
