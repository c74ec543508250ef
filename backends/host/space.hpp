// The base class of the host execution spaces.
#pragma once

#include <sporos/view/layout.hpp>

#include "instance.hpp"

namespace Kokkos::Impl {

template <class Space>
struct HostBackend;

/// `Self` adds `name()`, `impl_hardware_thread_id()`, and `impl_hooks<Settings>()`, which chooses the number of threads
/// and passes it to `start`. pool.hpp says what `Pool` gives. `ToolType` is the space's number in Tools::DeviceType.
template <class Self, class Pool, std::uint32_t ToolType>
class HostExecutionSpace : public ExecutionSpaceBase<Self, HostSpace, LayoutRight, std::size_t, 0> {
 public:
  using impl_backend = HostBackend<Self>;
  using impl_pool = Pool;
  static constexpr std::uint32_t impl_tool_type = ToolType;

  /// The threads of `space`, which is the default instance unless given.
  static int concurrency(const Self& space = Self()) { return space.impl_concurrency(); }

  SPOROS_NOINLINE int impl_concurrency() const {
    require_running("Asking for the concurrency of", Self::name());
    return impl_instance().threads;
  }
  int impl_thread_pool_size() const { return impl_concurrency(); }

  SPOROS_NOINLINE InstanceWithPool<Pool>& impl_instance() const {
    auto* const own = this->m_instance.template get<InstanceWithPool<Pool>>();
    return own != nullptr ? *own : default_instance();
  }

  static Self impl_new_instance(int threads) {
    if (threads < 1) fail({Self::name(), " cannot run an instance of ", threads, " threads. Give it at least 1."});
    Self space;
    space.m_instance = make_handle<InstanceWithPool<Pool>>(false, threads);
    return space;
  }

  /// A fence inside a kernel waits for no host kernel: not its own, nor another, which might be fencing too.
  void impl_wait() const {
    if (!is_host_worker()) impl_instance().wait_for_kernel(Pool::pause);
  }

  /// Calls `task(worker, workers)` on each thread of the default instance, with no word to tools.
  template <class Task>
  SPOROS_UNOPTIMIZED static void impl_run(int /*threads*/, const Task& task) {
    const InstanceLock<Pool> lock(default_instance());
    if constexpr (Pool::is_parallel) {
      const auto run = [](const void* context, int worker, int workers, int /*pass*/) {
        (*static_cast<const Task*>(context))(worker, workers);
      };
      if (lock.threads() > 1) return lock.pool().run({run, &task, nullptr, nullptr, 1, 1});
    }
    task(0, 1);
  }

  static auto& impl_global_token_words() { return Pool::backend_state().global_token_words; }

  std::uint32_t impl_tool_id() const { return tool_device_id(ToolType, 0, this->impl_instance_id()); }

  SPOROS_UNOPTIMIZED static std::string impl_describe() {
    require_running("Describing", Self::name());
    return message({Self::name(), ": ", default_instance().threads, " thread(s)\n"});
  }

 protected:
  SPOROS_UNOPTIMIZED static void start(int threads) {
    Pool::backend_state().default_instance = new InstanceWithPool<Pool>(true, threads);
    if (std::is_same_v<Self, DefaultHostExecutionSpace>) state().host_threads = threads;
  }

  SPOROS_UNOPTIMIZED static void stop() {
    // A kernel that calls exit can get here through a static ScopeGuard. Its pool is then still running, and stays.
    if (is_host_worker()) return;
    HostBackendState& backend = Pool::backend_state();
    auto* const instance = &default_instance();
    backend.default_instance = nullptr;
    // The fence in finalize may have seen the last kernel end before the thread that launched it has unlocked.
    instance->mutex.lock();
    instance->mutex.unlock();
    delete instance;
    WorkingMemory::release(backend.spare_memory);
  }

  /// The hooks of a back end that `begin` starts.
  static constexpr BackendHooks hooks_for(void (*begin)(const Settings&)) {
    return {begin, stop, wait_for_all_instances, impl_describe};
  }

 private:
  SPOROS_ALWAYS_INLINE static InstanceWithPool<Pool>& default_instance() {
    return static_cast<InstanceWithPool<Pool>&>(*Pool::backend_state().default_instance);
  }

  static void wait_for_all_instances() {
    if (!is_host_worker()) Pool::backend_state().wait_for_kernels(Pool::pause);
  }
};

}  // namespace Kokkos::Impl
