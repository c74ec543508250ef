// Waiting for all work, on every instance of every execution space.
#pragma once

#include <sporos/runtime/tools.hpp>

namespace Kokkos {

/// Returns when all kernels and copies queued so far are done.
SPOROS_NOINLINE inline void fence(Impl::Label label = "Kokkos::fence: Unnamed Global Fence") {
  Impl::refuse_in_kernel("The fence", label);
  const Impl::ToolSpan span(label);
  Impl::fence_backends();
}

}  // namespace Kokkos

namespace sporos {

/// Waits for the GPU, and gives the driver back the memory that Sporos has kept for reuse. Without a GPU it does
/// nothing.
inline void empty_device_cache() {
  if (const auto empty = Kokkos::Impl::device_hooks.empty_cache) empty();
}

}  // namespace sporos
