// The state of a directive back end: its device, and the memory that it keeps.
#pragma once

#include <sporos/runtime/device_choice.hpp>

#include "closure_cache.hpp"
#include "memory_cache.hpp"

namespace Kokkos::Impl {

/// A DirectiveRuntime. It is never destroyed, so a View may outlive finalize.
SPOROS_PER_PROCESS void* directive_runtime;

/// What the copies of an execution space instance share.
struct InstanceState {
  explicit InstanceState(int own_queue) : queue(own_queue) {}

  int queue;
  std::recursive_mutex mutex;    // see DirectiveLock
  unsigned* counters = nullptr;  // of its reductions, in the device's memory
};

template <class Directive>
class DirectiveRuntime {
 public:
  static DirectiveRuntime& get() { return *static_cast<DirectiveRuntime*>(directive_runtime); }

  template <class Settings>
  static constexpr BackendHooks hooks() {
    const auto start = [](const Settings& settings) {
      if (directive_runtime == nullptr) directive_runtime = new DirectiveRuntime;
      get().start(settings);
    };
    return {start, [] { get().stop(); }, [] { Directive::wait_for_all(get().device); }, describe};
  }

  SPOROS_UNOPTIMIZED static std::string describe() {
    if (get().device == host_fallback) return message({Directive::name, ": no GPU, so kernels run on the host\n"});
    return message({Directive::name, ": device ", get().device, " of ", Directive::device_count(), "\n"});
  }

  int concurrency() const {
    return device == host_fallback ? DirectiveTuning::host_concurrency : DirectiveTuning::gpu_concurrency;
  }
  /// The most threads that a launch starts if each needs memory of its own.
  Index most_workers() const { return Index(concurrency()) * DirectiveTuning::league_rounds; }

  /// Memory for the kernel `label`.
  void* allocate(Label label, std::size_t bytes) {
    void* const data = memory.allocate(device, max_of(bytes, 1));
    if (data == nullptr) fail_out_of_memory(Directive::name, label.c_str(), bytes);
    return data;
  }

  void release(InstanceState& instance) noexcept {
    if (instance.counters != nullptr) memory.deallocate(std::exchange(instance.counters, nullptr));
  }

  int device = host_fallback;
  DirectiveMemory<Directive> memory;
  ClosureCache closures;
  InstanceState default_instance{Directive::no_queue};

 private:
  SPOROS_UNOPTIMIZED void start(const Settings& settings) {
    const Index cap = given_cache_bytes();
    memory.restart(cap >= 0 ? static_cast<std::size_t>(cap) : DirectiveTuning::cache_bytes);
    const int gpus = Directive::device_count();
    const int chosen = choose_device(settings, max_of(gpus, 1));
    device = gpus > 0 ? chosen : host_fallback;
    if (gpus == 0 && !std::exchange(m_has_warned, true)) {
      warn({Directive::name, " finds no GPU that this program has code for. Its kernels run on the host."});
    }
    Directive::start(device);
    device_hooks.empty_cache = [] { get().memory.empty(); };
    state().device_id = chosen;
  }

  SPOROS_UNOPTIMIZED void stop() {
    release(default_instance);
    closures.clear(memory);
    memory.restart(0);
    device_hooks = {};
    state().device_id = -1;
  }

  bool m_has_warned = false;
};

}  // namespace Kokkos::Impl
