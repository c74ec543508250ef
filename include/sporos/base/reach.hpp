// Whether the host and the device can reach a memory space. The checks ask that too, and lie below the spaces.
#pragma once

namespace Kokkos::Impl {

/// Has the constants `host` and `device`. It is defined in space/accessibility.hpp.
template <class Memory, class = void>
struct MemoryReach;

/// Neither follows from the other: a device may reach the host's memory, and the host that of a device.
template <class Memory>
inline constexpr bool host_can_reach = MemoryReach<Memory>::host;
template <class Memory>
inline constexpr bool device_can_reach = MemoryReach<Memory>::device;

}  // namespace Kokkos::Impl
