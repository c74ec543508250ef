// parallel_for, parallel_reduce and parallel_scan on the host, over any pool.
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
inline constexpr bool has_dynamic_schedule = std::is_same_v<typename Policy::schedule_type, Schedule<Dynamic>>;

template <class Policy, class Space>
struct ParallelFor<Policy, HostBackend<Space>> {
  using Pool = typename Space::impl_pool;

  template <class Body>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/) {
    return host_team_sizes(policy.space());
  }

  template <class Loop, class Body>
  static void run(Label label, const Policy& policy, const Body& functor) {
    const Body body = borrowed_copy(functor);
    const InstanceLock<Pool> lock(policy.space().impl_instance());
    const int per_thread = has_dynamic_schedule<Policy> ? dynamic_subranges_per_thread : 1;
    const HostWork<Policy, Loop> work(label, policy, {lock.threads(), per_thread, policy.impl_chunk_size(), false});
    const auto each = [](Index /*partial*/, int /*pass*/, const auto& walk) SPOROS_ALWAYS_INLINE { walk(); };
    if constexpr (is_team_policy<Policy>) {
      const WorkingMemory memory(Pool::backend_state().spare_memory, label, work.bytes());
      work.run(lock, memory.data(), body, each);
    } else {
      work.run(lock, nullptr, body, each);
    }
  }
};

template <class Policy, class Space>
struct ParallelReduce<Policy, HostBackend<Space>> {
  using Pool = typename Space::impl_pool;

  template <class Body, class R>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/, const R& /*reduction*/) {
    return host_team_sizes(policy.space());
  }

  template <class Loop, class Body, class R>
  static void run(Label label, const Policy& policy, const Body& functor, const R& reduction,
                  const Destination<typename R::value_type>& result) {
    const Body body = borrowed_copy(functor);
    const InstanceLock<Pool> lock(policy.space().impl_instance());
    int per_thread = 1;
    if constexpr (has_dynamic_schedule<Policy>) {
      per_thread = Partials<R>::affordable_per_thread(reduction, dynamic_subranges_per_thread);
    }
    const HostWork<Policy, Loop> work(label, policy, {lock.threads(), per_thread, policy.impl_chunk_size(), true});

    const Index count = work.partial_count();
    const std::size_t bytes = work.bytes() + Partials<R>::bytes(reduction, count);
    const WorkingMemory memory(Pool::backend_state().spare_memory, label, bytes);
    const Partials<R> partials(reduction, memory.data() + work.bytes());
    const typename Partials<R>::Lifetime lifetime(partials, count);

    const auto each = [partials](Index partial, int /*pass*/, const auto& walk)
                          SPOROS_ALWAYS_INLINE { partials.make(partial, walk); };
    work.run(lock, memory.data(), body, each);
    partials.deliver(count, result.place);
  }
};

/// One pass sums each subrange but the last. A second runs each subrange from the sum of those before it.
template <class... Args, class Space>
struct ParallelScan<RangePolicy<Args...>, HostBackend<Space>> {
  using Pool = typename Space::impl_pool;

  template <class Loop, class Body, class R>
  static void run(Label label, const RangePolicy<Args...>& policy, const Body& functor, const R& reduction,
                  const Destination<typename R::value_type>& total) {
    const Body body = borrowed_copy(functor);
    const InstanceLock<Pool> lock(policy.space().impl_instance());
    const HostBoxWork<RangePolicy<Args...>, Loop> work(label, policy, {lock.threads(), 1, 0, true});

    // The partials are the sums of the subranges before the last, and then the value that each subrange ends with.
    const Index last = work.partial_count() - 1;
    const Index count = 2 * last + 1;
    const WorkingMemory memory(Pool::backend_state().spare_memory, label, Partials<R>::bytes(reduction, count));
    const Partials<R> partials(reduction, memory.data());
    const typename Partials<R>::Lifetime lifetime(partials, count);

    const auto each = [partials, last](Index subrange, int pass, const auto& walk) SPOROS_ALWAYS_INLINE {
      if (pass == 1) {
        partials.make(last + subrange, [&](auto& running) SPOROS_ALWAYS_INLINE {
          partials.join_first(subrange, running);
          walk(running, true);
        });
      } else if constexpr (Pool::is_parallel) {
        if (subrange < last) partials.make(subrange, [&](auto& sum) SPOROS_ALWAYS_INLINE { walk(sum, false); });
      }
    };
    work.run(lock, nullptr, body, each, 2);
    if (total.place != nullptr) *total.place = partials[count - 1];
  }
};

}  // namespace Kokkos::Impl
