// The execution space of HPX's lightweight threads.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <hpx/execution/algorithms/just.hpp>
#include <hpx/execution/algorithms/sync_wait.hpp>
#include <hpx/execution_base/any_sender.hpp>

#include "../host/patterns.hpp"
#include "pool.hpp"

namespace Kokkos::Experimental {

/// Runs each kernel on threads of HPX's default pool. HPX threads and others may launch, and wait until it is done.
class HPX : public Kokkos::Impl::HostExecutionSpace<HPX, Kokkos::Impl::HpxPool, 5> {
  using Sender = hpx::execution::experimental::unique_any_sender<>;

 public:
  enum class instance_mode { default_, independent };

  HPX() = default;

  /// The default instance, or a new one with as many workers, whose kernels may run beside those of others.
  explicit HPX(instance_mode mode) : HPX(mode == instance_mode::default_ ? HPX() : impl_new_instance(concurrency())) {}

  /// An independent instance whose kernels follow `sender`. Launches are synchronous, so this waits for it.
  explicit HPX(Sender&& sender) : HPX(instance_mode::independent) {
    hpx::this_thread::experimental::sync_wait(std::move(sender));
  }

  /// A sender that follows this instance's kernels so far. This waits for those that other threads have launched.
  Sender get_sender() const {
    fence("Kokkos::HPX::get_sender");
    return hpx::execution::experimental::just();
  }

  static constexpr const char* name() { return "HPX"; }

  KOKKOS_FUNCTION static int impl_hardware_thread_id() {
#if SPOROS_DEVICE_PASS
    return 0;
#else
    return Kokkos::Impl::this_thread.worker.rank;
#endif
  }

  template <class Settings>
  static constexpr Kokkos::Impl::BackendHooks impl_hooks() {
    Kokkos::Impl::BackendHooks hooks = hooks_for([](const Settings& settings) {
      const bool is_given = settings.num_threads.text != nullptr;
      start(Kokkos::Impl::HpxRuntime::join_or_start(is_given ? settings.num_threads.integer(1) : 0));
    });
    hooks.stop = [] {
      stop();
      Kokkos::Impl::HpxRuntime::leave();
    };
    return hooks;
  }
};

}  // namespace Kokkos::Experimental
#endif
