// parallel_for, parallel_reduce and parallel_scan on the host.
#pragma once

#include <sporos/dispatch/body.hpp>

#include "backend.hpp"
#include "box_work.hpp"
#include "partials.hpp"
#include "team_work.hpp"

namespace Kokkos::Impl {

template <class Policy, class Loop>
using HostWork = std::conditional_t<is_team_policy<Policy>, HostTeamWork<typename Policy::execution_space>,
                                    HostBoxWork<Policy, Loop>>;

template <class Policy>
Scheduling scheduling_of(const Policy& policy, const HostTurn& turn, bool keeps_results) {
  return {turn.threads(), std::is_same_v<typename Policy::schedule_type, Schedule<Dynamic>>, policy.impl_chunk_size(),
          keeps_results};
}

template <class Policy, class Space>
struct ParallelFor<Policy, HostBackend<Space>> {
  template <class Body>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/) {
    return host_team_sizes(policy.space().impl_concurrency());
  }

  template <class Loop, class Body>
  static void run(Label label, const Policy& policy, const Body& functor) {
    const Body body = borrowed_copy(functor);
    const HostTurn turn(policy.space().impl_instance());
    const HostWork<Policy, Loop> work(label, policy, scheduling_of(policy, turn, false));
    const auto each = [](Index /*partial*/, int /*pass*/, const auto& walk) SPOROS_ALWAYS_INLINE { walk(); };
    if constexpr (is_team_policy<Policy>) {
      work.run(WorkingMemory(label, work.bytes()).data(), body, each);
    } else {
      work.run(nullptr, body, each);
    }
  }
};

template <class Policy, class Space>
struct ParallelReduce<Policy, HostBackend<Space>> {
  template <class Body, class R>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/, const R& /*reduction*/) {
    return host_team_sizes(policy.space().impl_concurrency());
  }

  template <class Loop, class Body, class R>
  static void run(Label label, const Policy& policy, const Body& functor, const R& reduction,
                  const Destination<typename R::value_type>& result) {
    const Body body = borrowed_copy(functor);
    const HostTurn turn(policy.space().impl_instance());
    const HostWork<Policy, Loop> work(label, policy, scheduling_of(policy, turn, true));
    const Index count = work.partial_count();
    const WorkingMemory memory(label, work.bytes() + Partials<R>::bytes(reduction, count));
    const Partials<R> partials(reduction, memory.data() + work.bytes());
    const typename Partials<R>::Lifetime lifetime(partials, count);
    work.run(memory.data(), body, [partials](Index partial, int /*pass*/, const auto& walk) SPOROS_ALWAYS_INLINE {
      partials.make(partial, walk);
    });
    partials.deliver(count, result.place);
  }
};

/// One pass sums each piece but the last. A second runs each piece from the sum of those before it.
template <class... Args, class Space>
struct ParallelScan<RangePolicy<Args...>, HostBackend<Space>> {
  template <class Loop, class Body, class R>
  static void run(Label label, const RangePolicy<Args...>& policy, const Body& functor, const R& reduction,
                  const Destination<typename R::value_type>& total) {
    const Body body = borrowed_copy(functor);
    const HostTurn turn(policy.space().impl_instance());
    const HostBoxWork<RangePolicy<Args...>, Loop> work(label, policy, {turn.threads(), false, 0, true});
    const Index last = work.partial_count() - 1;
    // The sums of the pieces before the last, and then the value that each piece ends with.
    const WorkingMemory memory(label, Partials<R>::bytes(reduction, 2 * last + 1));
    const Partials<R> partials(reduction, memory.data());
    const typename Partials<R>::Lifetime lifetime(partials, 2 * last + 1);

    const auto each = [partials, last](Index piece, int pass, const auto& walk) SPOROS_ALWAYS_INLINE {
      if (pass == 1) {
        partials.make(last + piece, [&](auto& running) SPOROS_ALWAYS_INLINE {
          partials.join_first(piece, running);
          walk(running, true);
        });
      } else if constexpr (!std::is_same_v<Space, Serial>) {
        if (piece < last) partials.make(piece, [&](auto& sum) SPOROS_ALWAYS_INLINE { walk(sum, false); });
      }
    };
    work.run(nullptr, body, each, 2);
    if (total.place != nullptr) *total.place = partials[2 * last];
  }
};

}  // namespace Kokkos::Impl
