// What the emulated GPU itself tells the Observer of a checked build, beyond what the library does.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/checks/observer.hpp>

#include <functional>

#include "../gpu/vendor.hpp"

namespace Kokkos::Impl {

struct EmulatedLaunch;

/// All of these are called under the machine's lock.
class EmulatedObserver : public Observer {
 public:
  /// `run` runs the blocks of `launch`, in the same order each time.
  virtual void run_kernel(const EmulatedLaunch& /*launch*/, const std::function<void()>& run) { run(); }

  virtual void work_is_queued() {}

  /// A fill has no source.
  virtual void has_copied(const void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) {}

  /// The running thread has ended, or is about to wait.
  virtual void thread_pauses() {}
  virtual void block_has_met() {}
  virtual void lanes_have_met(int /*first_of_wave*/, LaneMask /*lanes*/) {}
};

inline EmulatedObserver* emulated_observer() { return static_cast<EmulatedObserver*>(observer); }

/// Whether to make a costly check the `count`th time: at the `first` times, and then whenever the count has doubled.
inline bool is_sampled(std::uint64_t count, std::uint64_t first) {
  return count <= first || (count & (count - 1)) == 0;
}

}  // namespace Kokkos::Impl

#define SPOROS_OBSERVE_EMULATOR(...) SPOROS_IF_CHECKED(if (observer != nullptr) emulated_observer()->__VA_ARGS__;)
