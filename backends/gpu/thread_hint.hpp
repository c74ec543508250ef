// The thread hint of a GPU that cannot tell where in the hardware a thread runs.
#pragma once

#include <sporos/base/macros.hpp>

namespace Kokkos::Impl {

/// The caller's number among all threads of its launch.
template <class Space>
KOKKOS_INLINE_FUNCTION unsigned thread_in_grid() {
  using Gpu = typename Space::impl_vendor;
  return Gpu::block() * Gpu::block_size() + Gpu::thread();
}

}  // namespace Kokkos::Impl
