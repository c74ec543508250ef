// Which execution space can reach which memory.
#pragma once

#include <sporos/base/capabilities.hpp>
#include <sporos/base/reach.hpp>
#include <sporos/space/concepts.hpp>
#include <sporos/space/defaults.hpp>

namespace Kokkos {

/// Stands for any memory space, in a View that a kernel passes on to a function.
class AnonymousSpace {
 public:
  using memory_space = AnonymousSpace;
  using execution_space = DefaultExecutionSpace;
  using device_type = Device<execution_space, memory_space>;
  using size_type = std::size_t;
  using index_type = std::make_signed_t<size_type>;

  static constexpr const char* name() { return "Anonymous"; }
  static constexpr bool host_accessible = true;
  static constexpr bool device_accessible = true;
};

namespace Impl {

template <class Memory>
using SaysHostAccessible = std::bool_constant<Memory::host_accessible>;
template <class Memory>
using SaysDeviceAccessible = std::bool_constant<Memory::device_accessible>;

/// Unless a memory space says otherwise, it is within reach of the side that its execution space runs on, and no other.
template <class Memory, class>
struct MemoryReach {
  static constexpr bool is_on_device = has_separate_memory<typename Memory::execution_space>;
  static constexpr bool host = DetectedOr<std::bool_constant<!is_on_device>, SaysHostAccessible, Memory>::value;
  static constexpr bool device = DetectedOr<std::bool_constant<is_on_device>, SaysDeviceAccessible, Memory>::value;
};

/// A space that says both is not asked for its execution space, which may not be a complete type yet.
template <class Memory>
struct MemoryReach<Memory, std::void_t<SaysHostAccessible<Memory>, SaysDeviceAccessible<Memory>>> {
  static constexpr bool host = Memory::host_accessible;
  static constexpr bool device = Memory::device_accessible;
};

template <class ExecutionSpace, class MemorySpace>
inline constexpr bool can_access =
    has_separate_memory<ExecutionSpace> ? device_can_reach<MemorySpace> : host_can_reach<MemorySpace>;

/// Whether `To` is the usual memory of the host or of a device, and `From` is another kind on that side, such as pinned
/// or managed memory.
template <class To, class From, class Execution = typename To::execution_space>
inline constexpr bool is_usual_memory_for =
    std::is_same_v<To, typename Execution::memory_space> && can_access<Execution, From> &&
    has_separate_memory<Execution> == has_separate_memory<typename From::execution_space>;

/// Whether a View in `To` may refer to memory from `From`. Specialise it for spaces that say so themselves.
template <class To, class From, class = void>
inline constexpr bool can_alias = std::is_same_v<To, From> || std::is_same_v<To, AnonymousSpace> ||
                                  std::is_same_v<From, AnonymousSpace> || is_usual_memory_for<To, From>;

/// The device of a host mirror of memory in `Space`.
template <class Space>
using HostMirrorSpace =
    std::conditional_t<!host_can_reach<typename Space::memory_space>, HostSpace,
                       std::conditional_t<has_separate_memory<typename Space::execution_space>,
                                          Device<DefaultHostExecutionSpace, typename Space::memory_space>, Space>>;

}  // namespace Impl

/// How an execution space, a memory space or a Device stands to `MemorySpace`.
template <class Space, class MemorySpace>
struct SpaceAccessibility {
  static_assert(is_space_v<Space> && is_space_v<MemorySpace>, "SpaceAccessibility compares two spaces.");

  /// Kernels of `Space` may read and write it.
  static constexpr bool accessible =
      Impl::can_access<typename Space::execution_space, typename MemorySpace::memory_space>;
  /// A View in it may be assigned to a View in `Space`.
  static constexpr bool assignable = Impl::can_alias<typename Space::memory_space, typename MemorySpace::memory_space>;
  static constexpr bool deepcopy = true;

  /// Where `Space` can work on such data: in place if it can, else in its own memory.
  using space =
      Device<typename Space::execution_space,
             std::conditional_t<accessible, typename MemorySpace::memory_space, typename Space::memory_space>>;
};

}  // namespace Kokkos
