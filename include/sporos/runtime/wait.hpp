// Waiting for all back ends, without telling a tool.
#pragma once

#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl {

SPOROS_NOINLINE inline void fence_backends() {
  State& shared = state();
  const std::uint64_t copies = shared.host_copies_queued;
  for (int i = 0; i < shared.backend_count; ++i) shared.backends[i].fence();
  shared.host_copies_done.store(copies, std::memory_order_release);
}

/// For destructors. A GPU's fault is sticky, so the program's next wait still reports it.
SPOROS_UNOPTIMIZED inline void fence_backends_quietly() noexcept {
  try {
    fence_backends();
  } catch (const sporos::Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace Kokkos::Impl
