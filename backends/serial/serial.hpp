// The execution space of one host thread.
#pragma once

#include "../host/patterns.hpp"

namespace Kokkos {

/// Asks Serial for an instance of its own.
struct NewInstance {
  explicit NewInstance() = default;
};

/// Runs each kernel on the thread that launches it.
class Serial : public Impl::HostExecutionSpace<Serial, &Impl::State::serial, 0> {
 public:
  Serial() = default;

  /// An instance whose kernels do not take turns with those of other instances.
  explicit Serial(NewInstance) : Serial(impl_new_instance(1)) {}

  static constexpr const char* name() { return "Serial"; }

  KOKKOS_FUNCTION static constexpr int impl_hardware_thread_id() { return 0; }

  template <class Task>
  static void impl_run(int /*threads*/, const Task& task, const void* /*body*/ = nullptr,
                       const void* /*work*/ = nullptr) {
    task(0, 1);
  }

  static void impl_barrier() {}

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    return {[](const Settings&) { start(1); }, stop, impl_wait, impl_describe};
  }
};

}  // namespace Kokkos
