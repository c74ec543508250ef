// A scope in which a thread's GPU launches are held back, and sent in batches.
#pragma once

#include <sporos/runtime/wait.hpp>

namespace Kokkos::Impl {

SPOROS_PER_THREAD(bool, batches_launches);

}  // namespace Kokkos::Impl

namespace sporos {

/// While it lives, the calling thread's GPU launches are held back and replayed as graphs, which makes many small ones
/// cheaper. Sporos's own waits, copies and frees send them first, but a program's own CUDA or HIP calls do not. Without
/// a GPU it does nothing.
class [[nodiscard]] BatchLaunches {
 public:
  BatchLaunches() : m_flag(SPOROS_OF_THIS_THREAD(Kokkos::Impl::batches_launches)) {}

  /// Sends what is held, and waits for nothing. If that fails, the next launch or wait throws.
  ~BatchLaunches() {
    if (const auto send = Kokkos::Impl::device_hooks.send_held_launches) send();
  }

  BatchLaunches(const BatchLaunches&) = delete;
  BatchLaunches& operator=(const BatchLaunches&) = delete;

 private:
  Kokkos::Impl::ScopedFlag m_flag;
};

}  // namespace sporos
