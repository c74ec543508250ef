// Waiting for all work, on every instance of every execution space.
#pragma once

#include <sporos/runtime/tools.hpp>

namespace Kokkos {

namespace Impl {

inline void fence_backends() {
  State& shared = state();
  const std::uint64_t copies = shared.host_copies_queued;
  for (int i = 0; i < shared.backend_count; ++i) shared.backends[i].fence();
  shared.host_copies_done.store(copies, std::memory_order_release);
}

/// For destructors. A GPU's fault is sticky, so the program's next wait still reports it.
inline void fence_backends_quietly() noexcept {
  try {
    fence_backends();
  } catch (const sporos::Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace Impl

/// Returns when all kernels and copies queued so far are done.
inline void fence(Impl::Label label = "Kokkos::fence: Unnamed Global Fence") {
  const Impl::ToolSpan span(Impl::state().tools.fence, label, 0);
  Impl::fence_backends();
}

}  // namespace Kokkos
