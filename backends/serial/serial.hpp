// The execution space of one host thread.
#pragma once

#include "../host/os_waiting.hpp"
#include "../host/patterns.hpp"

namespace Kokkos {

namespace Impl {

SPOROS_PER_PROCESS HostBackendState serial_state;

/// A pool of the launching thread alone.
struct SerialPool : OsThreadWaiting {
  static constexpr bool is_parallel = false;
  SPOROS_ALWAYS_INLINE static HostBackendState& backend_state() { return serial_state; }

  explicit SerialPool(int /*threads*/) {}
};

}  // namespace Impl

/// Asks Serial for an instance of its own.
struct NewInstance {
  explicit NewInstance() = default;
};

/// Runs each kernel on the thread that launches it.
class Serial : public Impl::HostExecutionSpace<Serial, Impl::SerialPool, 0> {
 public:
  Serial() = default;

  /// An instance whose kernels do not wait for those of other instances.
  explicit Serial(NewInstance) : Serial(impl_new_instance(1)) {}

  static constexpr const char* name() { return "Serial"; }

  KOKKOS_FUNCTION static constexpr int impl_hardware_thread_id() { return 0; }

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    return hooks_for([](const Settings&) { start(1); });
  }
};

}  // namespace Kokkos
