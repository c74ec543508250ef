// An instance of a host back end, the state that its back end keeps, and how a fence waits for other threads' kernels.
#pragma once

#include <sporos/space/execution_space.hpp>

#include "kernel_times.hpp"
#include "pool.hpp"
#include "working_memory.hpp"

namespace Kokkos::Impl {

/// Worker ids that have been handed out. All host back ends draw on it, because one ScatterView may serve them all.
SPOROS_PER_PROCESS std::atomic<std::uint64_t> host_worker_ids;

/// The part of an instance that does not depend on its pool.
struct HostInstance : Instance {
  SPOROS_ALWAYS_INLINE HostInstance(bool is_default, int thread_count)
      : Instance(is_default), threads(thread_count), first_worker_id(1 + host_worker_ids.fetch_add(threads)) {}

  /// Counts the start or the end of a kernel. Only the holder of the instance's mutex calls it.
  void advance_epoch() { epoch.store(epoch.load(std::memory_order_relaxed) + 1, std::memory_order_release); }

  SPOROS_ALWAYS_INLINE bool runs_kernel() const { return epoch.load(std::memory_order_acquire) % 2 == 1; }

  /// Waits for the kernel that is running now, and not for later ones. It polls, so a launch has nobody to wake.
  SPOROS_ALWAYS_INLINE void wait_for_kernel(void (*pause)(unsigned)) const {
    const std::uint64_t seen = epoch.load(std::memory_order_acquire);
    if (seen % 2 == 1) wait_past(seen, pause);
  }
  SPOROS_UNOPTIMIZED void wait_past(std::uint64_t seen, void (*pause)(unsigned)) const {
    for (unsigned attempt = 0; epoch.load(std::memory_order_acquire) == seen; ++attempt) pause(attempt);
  }

  int threads;
  std::uint64_t first_worker_id;
  std::atomic<std::uint64_t> epoch{0};  // odd while a kernel runs

  // Guarded by the state's mutex.
  HostInstance* next = nullptr;
  int waiting_fences = 0;
};

/// All that a host back end keeps for the process. It needs no constructor to run, and has no destructor.
struct HostBackendState {
  /// A new instance goes to the front of the list, so that it cannot keep a fence from reaching the end.
  SPOROS_UNOPTIMIZED void add(HostInstance& instance) {
    const std::lock_guard<std::mutex> lock(state().mutex);
    instance.next = other_instances;
    other_instances = &instance;
    ++other_instance_count;
  }

  SPOROS_UNOPTIMIZED void remove(HostInstance& instance, void (*pause)(unsigned)) {
    for (unsigned attempt = 0; !try_to_remove(instance); ++attempt) pause(attempt);
  }

  /// Waits for the kernels that are running now, on all instances.
  void wait_for_kernels(void (*pause)(unsigned)) {
    default_instance->wait_for_kernel(pause);
    if (other_instance_count.load(std::memory_order_acquire) > 0) wait_for_other_instances(pause);
  }

  HostInstance* default_instance = nullptr;
  HostInstance* other_instances = nullptr;   // a list, guarded by the state's mutex
  std::atomic<int> other_instance_count{0};  // spares a fence that mutex while the list is empty
  SpareMemory spare_memory{nullptr};

  /// Zeroed memory for the flags of UniqueTokenScope::Global, with a cache line for each of 4096 threads.
  alignas(memory_alignment) unsigned global_token_words[64 + 4096 * (memory_alignment / sizeof(unsigned))] = {};

 private:
  /// The mutex is let go during a wait, since the kernel may make or drop instances.
  SPOROS_UNOPTIMIZED void wait_for_other_instances(void (*pause)(unsigned)) {
    std::mutex& mutex = state().mutex;
    mutex.lock();
    for (HostInstance* instance = other_instances; instance != nullptr; instance = instance->next) {
      if (!instance->runs_kernel()) continue;
      ++instance->waiting_fences;
      mutex.unlock();
      instance->wait_for_kernel(pause);
      mutex.lock();
      --instance->waiting_fences;
    }
    mutex.unlock();
  }

  /// False while a fence still looks at the instance.
  SPOROS_UNOPTIMIZED bool try_to_remove(HostInstance& instance) {
    const std::lock_guard<std::mutex> lock(state().mutex);
    if (instance.waiting_fences > 0) return false;
    HostInstance** link = &other_instances;
    while (*link != &instance) link = &(*link)->next;
    *link = instance.next;
    --other_instance_count;
    return true;
  }
};

/// An instance and its threads. All but the default one are in their back end's list for as long as they live.
template <class Pool>
struct InstanceWithPool : HostInstance {
  static_assert(check_pool<Pool>());

  SPOROS_UNOPTIMIZED InstanceWithPool(bool is_default, int thread_count)
      : HostInstance(is_default, thread_count), is_listed(!is_default), pool(thread_count) {
    if (is_listed) Pool::backend_state().add(*this);
  }
  SPOROS_UNOPTIMIZED ~InstanceWithPool() {
    if (is_listed) Pool::backend_state().remove(*this, Pool::pause);
  }
  InstanceWithPool(const InstanceWithPool&) = delete;
  InstanceWithPool& operator=(const InstanceWithPool&) = delete;

  bool is_listed;
  typename Pool::Mutex mutex;
  Pool pool;
  std::conditional_t<Pool::is_parallel, KernelTimesTable, std::nullptr_t> kernel_times{};  // guarded by `mutex`
};

/// Whether the calling thread is a worker of a host kernel, or runs a reducer's join or final for one.
SPOROS_ALWAYS_INLINE inline bool is_host_worker() { return this_thread.worker.id != 0; }

/// Holds an instance for one launch, so that its kernels run one at a time, whichever threads launch them. A kernel
/// that is launched from inside another counts as a part of that one: it holds nothing, and runs on the calling thread.
template <class Pool>
class InstanceLock {
 public:
  SPOROS_NOINLINE explicit InstanceLock(InstanceWithPool<Pool>& instance)
      : m_instance(is_host_worker() ? nullptr : &instance) {
    if (m_instance == nullptr) return;
    instance.mutex.lock();
    instance.advance_epoch();
    this_thread.worker = {instance.first_worker_id, 0, instance.threads, Pool::is_parallel};
  }
  SPOROS_NOINLINE ~InstanceLock() {
    if (m_instance == nullptr) return;
    this_thread.worker = {};
    m_instance->advance_epoch();
    m_instance->mutex.unlock();
  }
  InstanceLock(const InstanceLock&) = delete;
  InstanceLock& operator=(const InstanceLock&) = delete;

  /// The threads that the launch may use.
  SPOROS_ALWAYS_INLINE int threads() const { return m_instance != nullptr ? m_instance->threads : 1; }

  /// Only for a launch of more than one thread.
  SPOROS_ALWAYS_INLINE Pool& pool() const { return m_instance->pool; }
  SPOROS_ALWAYS_INLINE auto& kernel_times() const { return m_instance->kernel_times; }

 private:
  InstanceWithPool<Pool>* m_instance;
};

}  // namespace Kokkos::Impl
