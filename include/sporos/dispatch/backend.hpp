// The contract between the core and a back end. contract.hpp checks it, and tests/structure/backwards is a small
// example.
//
// THE EXECUTION SPACE derives from ExecutionSpaceBase, which gives the member types, fence(), operator== and
// impl_capabilities. It can be default constructed at any time, and adds:
//
//   name(), concurrency()        as the Kokkos API says. name() is constexpr
//   impl_hooks<Settings>()       constexpr: the BackendHooks that start it, stop it, fence all of it and describe it
//   impl_wait()                  returns when this instance's work is done
//   impl_concurrency()           the threads of this instance
//   impl_new_instance(threads)   an instance for partition_space
//   impl_tool_type               its number in Tools::Experimental::DeviceType
//   impl_tool_id()               the tool_device_id of this instance
//   impl_describe()              its line of print_configuration
//   impl_backend                 the class below
//
// THE BACK END is a class of static members. Copies and fills are queued on `space`, like kernels.
//
//   TeamMember                              derives from TeamMemberBase: see team_member.hpp
//   vector_length_max(), scratch_size_max(level)
//   max_tile_size, recommend_tile<Order>(box, tile)
//   copy_bytes(space, to, from, bytes), zero_bytes(space, to, bytes)
//   upload(...), download(...)              optional: copy_bytes from and to memory that the space cannot reach
//   touch_pages(space, to, bytes)           optional: zero_bytes for new pages, which hold zeros already
//   fill_run(space, to, count, value)       sets `count` neighbouring elements
//   copy_elements(space, plan, to, from)    follows a CopyPlan. `from` is a pointer, or a Repeated value
//
// THE MEMORY SPACE is HostSpace, or derives from MemorySpaceBase. It says who can reach it, by host_accessible and
// device_accessible.
//
// THE PATTERNS are the three templates below, specialised on the back end: for and reduce over RangePolicy,
// MDRangePolicy and TeamPolicy, and scan over RangePolicy. One that is left out is an error only where it is used. By
// the time of `run` the policy is checked, tools are told, and tags are bound. A body is called with its indices or its
// team member, then the value of a reduction (see reduce/reduction.hpp), then for a scan whether the pass is final.
//
// CAPABILITIES (see base/capabilities.hpp) bring further duties:
//
//   no lanes          impl_hardware_thread_id(). UniqueToken also uses impl_global_token_words(), and the profiler
//                     uses impl_run(threads, task) of the default host space. backends/host/space.hpp has both
//   lanes             impl_vendor::current_thread(), as in backends/gpu/vendor.hpp, and base/primitives.hpp
//   separate_memory   impl_device() in both spaces, and a memory space that is constructed from an instance.
//                     impl_after_work_of(instance_id, memory), the instance on which to destroy a View's elements.
//                     impl_vendor::device_count(). The back end's can_reach(address), for a reducer's variable
//   asynchronous      impl_make_room(), which comes before an allocation on the instance. The back end's
//                     note_host_copy(space, data, bytes), and the DeviceHooks of runtime/wait.hpp, so that host memory
//                     is not freed under a queued copy. The events of impl_vendor, for the profiler
//   native_graphs     the back end's Graph, with the members of SequentialGraph in graph/state.hpp
//   function_pointers a SharedSpace with atomics, team_broadcast, and teams of 128 threads if it has lanes, for tasks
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
inline constexpr bool is_range_policy = false;
template <class... Args>
inline constexpr bool is_range_policy<RangePolicy<Args...>> = true;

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
  static_assert(is_range_policy<Policy>, "parallel_scan takes a count or a RangePolicy.");
  static_assert(!is_range_policy<Policy>, "This execution space has no parallel_scan.");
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
