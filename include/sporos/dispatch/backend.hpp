// The contract between the front end and a back end.
//
// An execution space names its back end as `impl_backend`. That type gives the TeamMember class, the limits that
// policies report, and the copies behind deep_copy. The three templates below are then specialised on it: for and
// reduce over RangePolicy, MDRangePolicy and TeamPolicy, and scan over RangePolicy.
//
// By then the policy is checked, tools are told, and tags are bound. A body is called with its indices or its team
// member, then the value of a reduction, then for a scan whether the pass is final.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>
#include <sporos/policy/md_range.hpp>
#include <sporos/policy/range.hpp>
#include <sporos/policy/team.hpp>
#include <sporos/reduce/result.hpp>

namespace Kokkos::Impl {

template <class Policy>
inline constexpr bool is_team_policy = false;
template <class... Args>
inline constexpr bool is_team_policy<TeamPolicy<Args...>> = true;

template <class Policy>
using BackendOf = typename Policy::execution_space::impl_backend;

/// `run<Loop>(label, policy, body)`, where `Loop` is the type of the indices. For a TeamPolicy also
/// `sizes(policy, body)`, which gives its TeamSizes.
template <class Policy, class Backend = BackendOf<Policy>>
struct ParallelFor {
  static_assert(never<Policy>, "This execution space has no parallel_for for this policy.");
};

/// `run<Loop>(label, policy, body, reduction, destination)`. For a TeamPolicy also `sizes(policy, body, reduction)`.
template <class Policy, class Backend = BackendOf<Policy>>
struct ParallelReduce {
  static_assert(never<Policy>, "This execution space has no parallel_reduce for this policy.");
};

/// `run<Loop>(label, policy, body, reduction, destination)`. Operands are joined in index order.
template <class Policy, class Backend = BackendOf<Policy>>
struct ParallelScan {
  static_assert(never<Policy>, "parallel_scan takes a count or a RangePolicy.");
};

/// The team size of a launch, given what its kernel can do.
inline int choose_team_size(Label kernel, const char* space, const TeamRequest& request, TeamSizes sizes) {
  const Index size = request.team_size.is_auto ? sizes.recommended : request.team_size.value;
  if (size >= 1 && size <= sizes.most) return static_cast<int>(size);
  fail({"Kernel ", kernel, " asks for teams of ", max_of(size, 1), " threads with ",
        max_of(request.vector_length.value, 1), " vector lane(s) and ", request.pool_size(0, max_of(size, 1)),
        " bytes of level 0 scratch, but ", space, " can run it with at most ", sizes.most,
        ". Use Kokkos::AUTO, or ask team_size_max."});
}

}  // namespace Kokkos::Impl
