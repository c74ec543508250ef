// Waiting for all work, on every instance of every execution space.
#pragma once

#include <sporos/runtime/tools.hpp>

namespace Kokkos {

/// Returns when all kernels and copies queued so far are done.
SPOROS_NOINLINE inline void fence(Impl::Label label = "Kokkos::fence: Unnamed Global Fence") {
  const Impl::ToolSpan span(label);
  Impl::fence_backends();
}

}  // namespace Kokkos
