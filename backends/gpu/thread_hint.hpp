// The thread hint of a GPU that cannot tell where in the hardware a thread runs.
#pragma once

#include <sporos/base/macros.hpp>

namespace Kokkos::Impl {

/// The caller's number among all threads of its launch.
template <class Space>
KOKKOS_INLINE_FUNCTION unsigned thread_in_grid() {
  const auto me = Space::impl_vendor::current_thread();
  return me.block() * me.block_size() + me.index();
}

}  // namespace Kokkos::Impl
