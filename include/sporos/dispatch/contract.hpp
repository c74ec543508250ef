// Checks an execution space against the contract in backend.hpp, and says in a sentence what it lacks. It reads only
// declarations, so it compiles none of a back end's functions.
#pragma once

#include <sporos/dispatch/backend.hpp>

namespace Kokkos::Impl {

/// Each alias compiles if that part of the contract is met. `S` is an execution space, `B` its `impl_backend`, and `M`
/// a memory space.
namespace Contract {

/// Declared only, like std::declval.
template <class T>
const T& some();

template <class S>
using PublicTypes = TypeList<typename S::memory_space, typename S::device_type, typename S::array_layout,
                             typename S::size_type, typename S::scratch_memory_space>;
template <class S>
using PublicCalls = decltype(S::name(), some<S>().fence(), some<S>().concurrency(), some<S>() == some<S>());
template <class S>
using Capabilities = decltype(S::impl_capabilities);
template <class S>
using Hooks = std::enable_if_t<std::is_same_v<decltype(S::template impl_hooks<Settings>()), BackendHooks>>;
template <class S>
using Instances = decltype(some<S>().impl_wait(), some<S>().impl_concurrency(), some<S>().impl_new_instance(1),
                           some<S>().impl_instance_id());
template <class S>
using ToolNames = decltype(void(S::impl_tool_type), some<S>().impl_tool_id(), S::impl_describe());
template <class S>
using ThreadNumber = decltype(S::impl_hardware_thread_id());
template <class S>
using Backend = typename S::impl_backend;

template <class M>
using Reach = decltype(M::name(), M::host_accessible&& M::device_accessible);
template <class M>
using Allocates = decltype(some<M>().deallocate("", some<M>().allocate("", 0), 0));

template <class B>
using Teams = TypeList<typename B::TeamMember, decltype(B::vector_length_max()), decltype(B::scratch_size_max(0))>;
template <class B>
using Tiles =
    decltype(void(B::max_tile_size), B::template recommend_tile<Iterate::Left>(some<Box<2>>(), some<Index*>()));
template <class B, class S>
using ByteCopies = decltype(B::copy_bytes(some<S>(), nullptr, nullptr, 0), B::zero_bytes(some<S>(), nullptr, 0));
template <class B, class S>
using ElementCopies = decltype(B::copy_elements(some<S>(), some<CopyPlan>(), some<int*>(), some<const float*>()),
                               B::copy_elements(some<S>(), some<CopyPlan>(), some<int*>(), some<Repeated<int>>()));
template <class B, class S>
using Fill = decltype(B::fill_run(some<S>(), some<int*>(), 0, 0));
template <class B>
using NativeGraph = typename B::Graph;

template <class S>
using DeviceNumbers = decltype(some<S>().impl_device(), typename S::memory_space(some<S>()).impl_device());
template <class B, class S>
using DeviceMemory = decltype(S::impl_after_work_of(0, some<typename S::memory_space>()), B::can_reach(nullptr));
template <class B, class S>
using Queues = decltype(some<S>().impl_make_room(), B::note_host_copy(some<S>(), nullptr, 0));
template <class S>
using Vendor = typename S::impl_vendor;

template <class M>
constexpr void check_memory_space() {
  static_assert(is_memory_space_v<M>, "A memory space names itself as memory_space.");
  static_assert(compiles<Reach, M>, "A memory space needs name(), host_accessible and device_accessible.");
  static_assert(compiles<Allocates, M>,
                "A memory space needs allocate(label, bytes) and deallocate(label, data, bytes).");
}

template <class S, class B = typename S::impl_backend>
constexpr void check_backend() {
  static_assert(compiles<Teams, B>, "A back end needs TeamMember, vector_length_max() and scratch_size_max(level).");
  static_assert(compiles<Tiles, B>, "A back end needs max_tile_size and recommend_tile<Order>(box, tile).");
  static_assert(compiles<ByteCopies, B, S>,
                "A back end needs copy_bytes(space, to, from, bytes) and zero_bytes(space, to, bytes).");
  static_assert(compiles<ElementCopies, B, S>,
                "A back end needs copy_elements(space, plan, to, from), from a pointer and from a Repeated value.");
  static_assert(compiles<Fill, B, S>, "A back end needs fill_run(space, to, count, value).");
}

template <class S, class B = typename S::impl_backend>
constexpr void check_capabilities() {
  static_assert(can_access<S, typename S::memory_space>, "An execution space must reach its own memory_space.");
  static_assert(has_lanes<S> || compiles<ThreadNumber, S>,
                "An execution space without lanes needs impl_hardware_thread_id().");
  static_assert(!has_native_graphs<S> || compiles<NativeGraph, B>, "A back end with native graphs needs Graph.");
  if constexpr (has_separate_memory<S>) {
    static_assert(compiles<DeviceNumbers, S>,
                  "A space with separate memory needs impl_device(), and so does its memory_space, which is "
                  "constructed from it.");
    static_assert(compiles<DeviceMemory, B, S>,
                  "A space with separate memory needs impl_after_work_of(instance_id, memory), and its back end "
                  "can_reach(address).");
  }
  if constexpr (is_asynchronous<S>) {
    static_assert(compiles<Queues, B, S>,
                  "An asynchronous space needs impl_make_room(), and its back end note_host_copy(space, data, bytes).");
  }
  if constexpr (has_lanes<S> || has_separate_memory<S> || is_asynchronous<S>) {
    static_assert(compiles<Vendor, S>, "A device's execution space needs impl_vendor.");
  }
}

}  // namespace Contract

/// True, or else a static_assert has fired.
template <class S>
constexpr bool meets_contract() {
  static_assert(is_execution_space_v<S> && compiles<Contract::PublicTypes, S> && compiles<Contract::Capabilities, S>,
                "An execution space needs the member types and impl_capabilities that Impl::ExecutionSpaceBase gives.");
  static_assert(std::is_default_constructible_v<S> && compiles<Contract::PublicCalls, S>,
                "An execution space needs a default constructor, name(), fence(), concurrency() and operator==.");
  static_assert(compiles<Contract::Hooks, S>,
                "An execution space needs impl_hooks<Settings>(), which gives its BackendHooks.");
  static_assert(compiles<Contract::Instances, S>,
                "An execution space needs impl_wait(), impl_concurrency() and impl_new_instance(threads).");
  static_assert(compiles<Contract::ToolNames, S>,
                "An execution space needs impl_tool_type, impl_tool_id() and impl_describe().");
  static_assert(compiles<Contract::Backend, S>, "An execution space names its back end as impl_backend.");
  Contract::check_memory_space<typename S::memory_space>();
  Contract::check_backend<S>();
  Contract::check_capabilities<S>();
  return true;
}

}  // namespace Kokkos::Impl
