// What the three patterns do alike before a back end takes over: find the policy, check it, and shape the body.
#pragma once

#include <sporos/dispatch/backend.hpp>
#include <sporos/dispatch/body.hpp>
#include <sporos/dispatch/signature.hpp>
#include <sporos/runtime/tools.hpp>

#include <limits>

namespace Kokkos::Impl {

/// Policies may be derived from.
template <class Policy>
using PolicyOf = std::enable_if_t<is_execution_policy_v<Policy>, typename Policy::execution_policy>;

/// A count in place of a policy. It takes a conversion to make one, so a library's own `parallel_for(int, functor)`,
/// such as YAKL's, wins where argument-dependent lookup finds ours too.
class ItemCount {
 public:
  template <class T, std::enable_if_t<is_index_like<T>, int> = 0>
  SPOROS_ALWAYS_INLINE ItemCount(T count) : m_count(checked_bound<Index>(count)) {}

  /// It runs in the space that its functor names, else in the default one.
  template <class Functor>
  SPOROS_ALWAYS_INLINE auto policy_for(const Functor& /*functor*/) const {
    using Named = DetectedOr<DetectedOr<void, DeviceTypeOf, Functor>, ExecutionSpaceOf, Functor>;
    if constexpr (std::is_void_v<Named>) {
      return RangePolicy<>(0, m_count);
    } else {
      return RangePolicy<typename Named::execution_space>(0, m_count);
    }
  }

 private:
  Index m_count;
};

/// The most scratch that a launch may ask for. Level 1 on a host is plain memory, so there a launch may take more than
/// scratch_size_max advises (see tests/policy/team_test.cpp), and the limit only keeps sizes from overflowing.
template <class Policy>
Index scratch_limit(int level) {
  const bool is_plain_memory = level == 1 && !has_separate_memory<typename Policy::execution_space>;
  return is_plain_memory ? Index(1) << 40 : Policy::scratch_size_max(level);
}

SPOROS_NOINLINE inline void check_team_request(Label kernel, const TeamRequest& request, Index (*limit)(int)) {
  const auto check = [&](const char* what, SizeOrAuto size, int least) {
    if (size.is_auto || size.value >= least) return;
    fail({"Kernel ", kernel, " has a ", what, " of ", size.value, ". It must be at least ", least, "."});
  };
  check("league size", request.league_size, 0);
  check("team size", request.team_size, 1);
  check("vector length", request.vector_length, 1);
  for (int level = 0; level < 2; ++level) {
    const Index team = request.team_scratch[level];
    const Index thread = request.thread_scratch[level];
    if (team == 0 && thread == 0) continue;
    const Index most = limit(level);
    const Index threads = max_of(request.team_size.value, 1);
    const bool team_part_fits = team >= 0 && team <= most;
    if (team_part_fits && thread >= 0 && thread <= (most - team) / threads) continue;
    fail({"Kernel ", kernel, " asks for level ", level, " scratch of ", team, " bytes per team and ", thread,
          " for each of ", threads, " thread(s), but a team can have 0 to ", most, " in all. Ask for less",
          level == 0 ? ", or use level 1." : "."});
  }
}

/// What depends on the kind of policy: the checks, and the body's first parameters. Those are `work_items` values of
/// type `WorkItem`: an index for each dimension, or one team member.
template <class Policy, class Functor, bool = is_team_policy<Policy>>
struct Launch {
  using Loop = LoopIndex<Policy, Functor>;
  using WorkItem = Loop;
  static constexpr int work_items = Policy::impl_rank;

  static void check(Label kernel, const Policy& policy) {
    require_running("Kernel", kernel);
    using Limits = std::numeric_limits<std::conditional_t<sizeof(Loop) < sizeof(Index), Loop, Index>>;
    check_bounds(kernel, policy.impl_box(), Limits::min(), Limits::max());
  }
};

template <class Policy, class Functor>
struct Launch<Policy, Functor, true> {
  static_assert(is_team_handle_v<typename Policy::member_type>,
                "A back end's TeamMember must derive from Impl::TeamMemberBase.");

  using Loop = int;
  using WorkItem = const typename Policy::member_type&;
  static constexpr int work_items = 1;

  static void check(Label kernel, const Policy& policy) {
    require_running("Kernel", kernel);
    check_team_request(kernel, policy.impl_request(), scratch_limit<Policy>);
  }
};

template <class Policy>
Index iterations_of(const Policy& policy) {
  if constexpr (is_team_policy<Policy>) {
    return policy.league_size();
  } else {
    return policy.impl_box().size();
  }
}

template <class Policy, std::size_t Results, class Functor>
decltype(auto) reduction_body(const Functor& functor) {
  using ThisLaunch = Launch<Policy, Functor>;
  return bind_tag_and_parts<Policy, typename ThisLaunch::WorkItem, ThisLaunch::work_items, Results>(functor);
}

template <class Functor>
using TeamShmemSizeCall = decltype(std::declval<const Functor&>().team_shmem_size(1));

/// A functor may ask for level 0 scratch itself, by team size. `sizes` gives the TeamSizes of a policy.
template <class Policy, class Functor, class Sizes>
decltype(auto) with_functor_scratch(const Policy& policy, [[maybe_unused]] const Functor& functor,
                                    [[maybe_unused]] const Sizes& sizes) {
  if constexpr (is_team_policy<Policy> && compiles<TeamShmemSizeCall, Functor>) {
    Policy sized = policy;
    TeamRequest& request = sized.impl_request();
    const auto bytes_for = [&](Index threads) { return static_cast<Index>(functor.team_shmem_size(int(threads))); };
    if (request.team_size.is_auto) {
      int threads = max_of(sizes(policy).recommended, 1);
      while (threads > 1 && bytes_for(threads) + request.pool_size(0, threads) > Policy::scratch_size_max(0))
        threads /= 2;
      request.team_size = threads;
    }
    request.team_scratch[0] += bytes_for(request.team_size.value);
    return sized;
  } else {
    return policy;
  }
}

/// The type that a functor reduces when no result says: its `value_type`, else the parameter after its indices.
template <class Policy, class Functor>
using OwnValueType = DetectedOr<ParameterOf<Launch<Policy, Functor>::work_items, Functor, typename Policy::work_tag>,
                                ValueTypeOf, Functor>;

template <class Policy, class Functor>
auto own_reduction(const Functor& functor) {
  using T = OwnValueType<Policy, Functor>;
  static_assert(!std::is_void_v<T>,
                "With no result argument, a functor with a generic or overloaded call operator "
                "needs a value_type alias.");
  return reduction_of_functor<T, typename Policy::work_tag>(functor);
}

/// Fails if only a GPU could write a result that the host has computed.
template <class Policy, class T>
void check_destination(Label kernel, const Destination<T>& destination) {
  if (has_separate_memory<typename Policy::execution_space> || destination.host_can_access) return;
  fail({"Kernel ", kernel, " runs on ", Policy::execution_space::name(),
        ", which cannot reach the View for its result. Use a variable, or a View in HostSpace."});
}

}  // namespace Kokkos::Impl
