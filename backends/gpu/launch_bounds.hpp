// The launch bounds that a policy's kernel is compiled with.
//
// Without one, AMD's compiler leaves registers for 1024 threads, so a heavy body that runs in blocks of 256 spills for
// nothing. There a kernel gets the bound of the blocks that Sporos chooses. A team may ask for more threads than that,
// so its kernel is compiled a second time, without a bound.
#pragma once

#include "launch.hpp"
#include "team_plan.hpp"

namespace Kokkos::Impl {

template <class Gpu, class Policy>
inline constexpr bool gets_own_bounds = Gpu::needs_launch_bounds && Policy::launch_bounds::maxTperB == 0;

template <class Policy>
using OwnBounds = LaunchBounds<Tuning::block_size, Policy::launch_bounds::minBperSM>;

/// Calls `launch(bounds)` with the LaunchBounds of the kernel that serves `policy`.
template <class Gpu, class Policy, class Launch>
SPOROS_ALWAYS_INLINE inline void with_launch_bounds([[maybe_unused]] const Policy& policy, const Launch& launch) {
  if constexpr (!gets_own_bounds<Gpu, Policy>) {
    launch(typename Policy::launch_bounds());
  } else if constexpr (!is_team_policy<Policy>) {
    launch(OwnBounds<Policy>());
  } else {
    const TeamRequest& request = policy.impl_request();
    const int lanes_log2 = TeamPlan<Gpu>::lanes_log2(request, policy.space().impl_instance().device.properties);
    const bool fits = request.team_size.is_auto || request.team_size.value <= Tuning::block_size >> lanes_log2;
    fits ? launch(OwnBounds<Policy>()) : launch(typename Policy::launch_bounds());
  }
}

/// The largest team that any form of the kernel can run, and the size that AUTO gives.
template <class Gpu, class Kernel, class Body, class Policy>
TeamSizes team_sizes(const Policy& policy) {
  GpuInstance<Gpu>& instance = policy.space().impl_instance();
  const auto sizes_with = [&](auto bounds) {
    const KernelProperties& kernel = Launcher<Gpu, Kernel, Body, decltype(bounds)>::properties(instance);
    return TeamPlan<Gpu>::sizes(policy.impl_request(), instance.device, kernel);
  };
  TeamSizes sizes = sizes_with(typename Policy::launch_bounds());
  if constexpr (gets_own_bounds<Gpu, Policy>) sizes.recommended = sizes_with(OwnBounds<Policy>()).recommended;
  return sizes;
}

}  // namespace Kokkos::Impl
