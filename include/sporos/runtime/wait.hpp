// Waiting for the back ends, without telling a tool.
#pragma once

#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl {

SPOROS_NOINLINE inline void fence_backends() {
  State& shared = state();
  for (int i = 0; i < shared.backend_count; ++i) shared.backends[i].fence();
}

SPOROS_UNOPTIMIZED inline void fence_backends_quietly() noexcept { quietly(fence_backends); }

/// What the core needs of an asynchronous back end. All are null unless one is running.
struct DeviceHooks {
  void (*wait_for_all_work)() noexcept;
  void (*wait_for_copies_of)(const void* host_data, std::size_t bytes) noexcept;
  void (*empty_cache)();
  void (*send_held_launches)() noexcept;
};

SPOROS_PER_PROCESS DeviceHooks device_hooks;

/// For destructors: waits for all that is queued on the devices, but not for other threads' host kernels.
inline void wait_for_device_work() noexcept {
  if (const auto wait = device_hooks.wait_for_all_work) wait();
}

/// Comes before host memory is freed: waits for the instances that have a queued copy to or from it.
inline void wait_for_copies_of(const void* host_data, std::size_t bytes) noexcept {
  if (const auto wait = device_hooks.wait_for_copies_of) wait(host_data, bytes);
}

}  // namespace Kokkos::Impl
