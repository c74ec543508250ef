// Impl::MemorySpaceAccess, which pykokkos-base reads, and which YAKL specialises for its own memory space.
#pragma once

#include <sporos/space/host_space.hpp>

namespace Kokkos::Impl {

/// The base of a primary template that libraries specialise. It tells what Sporos would say from what a library states.
struct NotStated {};

template <class Trait>
inline constexpr bool is_stated = !std::is_base_of_v<NotStated, Trait>;

/// How the kernels and Views of `To` stand to memory in `From`.
template <class To, class From>
struct MemorySpaceAccess : NotStated {
  static constexpr bool assignable = can_alias<To, From>;
  static constexpr bool accessible = can_access<typename To::execution_space, From>;
  static constexpr bool deepcopy = true;
};

/// Whether the kernels that use `Side` reach `Memory`: what a library states, or else `Otherwise`.
template <class Side, class Memory, bool Otherwise>
constexpr bool stated_reach() {
  if constexpr (is_stated<MemorySpaceAccess<Side, Memory>>) {
    return MemorySpaceAccess<Side, Memory>::accessible;
  } else {
    return Otherwise;
  }
}

/// The memory of the device, in a build that has one. It depends on `Memory` so that the space may be incomplete here.
template <class Memory>
using DefaultMemoryFor = typename std::conditional_t<true, DefaultExecutionSpace, Memory>::memory_space;

template <class Memory>
constexpr bool has_stated_reach() {
  if constexpr (compiles<SaysHostAccessible, Memory> || compiles<SaysDeviceAccessible, Memory>) {
    return false;
  } else {
    return is_stated<MemorySpaceAccess<HostSpace, Memory>> ||
           is_stated<MemorySpaceAccess<DefaultMemoryFor<Memory>, Memory>>;
  }
}

template <class Memory>
struct MemoryReach<Memory, std::enable_if_t<has_stated_reach<Memory>()>> {
  static constexpr bool is_on_device = has_separate_memory<typename Memory::execution_space>;
  static constexpr bool host = stated_reach<HostSpace, Memory, !is_on_device>();
  static constexpr bool device = has_separate_memory<typename DefaultMemoryFor<Memory>::execution_space> &&
                                 stated_reach<DefaultMemoryFor<Memory>, Memory, is_on_device>();
};

template <class To, class From>
inline constexpr bool can_alias<To, From, std::enable_if_t<is_stated<MemorySpaceAccess<To, From>>>> =
    MemorySpaceAccess<To, From>::assignable;

/// YAKL's pool aligns its blocks to this.
inline constexpr std::size_t MEMORY_ALIGNMENT = memory_alignment;

}  // namespace Kokkos::Impl
