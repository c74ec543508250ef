// Brings a kernel to the device, and runs it.
#pragma once

#include "runtime.hpp"

namespace Kokkos::Impl {

/// Waits for an instance's earlier work: another thread's launch, and what the program has put on its queue. Later
/// work then waits for the end of this scope.
template <class Directive>
class DirectiveLock {
 public:
  SPOROS_NOINLINE explicit DirectiveLock(const typename Directive::Space& space) : m_lock(space.impl_state().mutex) {
    if (space.impl_queue() != Directive::no_queue) Directive::wait(device(), space.impl_queue());
  }

  int device() const { return DirectiveRuntime<Directive>::get().device; }

 private:
  std::lock_guard<std::recursive_mutex> m_lock;  // a reduction clears and copies while it holds this
};

/// Device memory for the length of one launch.
template <class Directive>
class LaunchMemory {
 public:
  LaunchMemory(Label kernel, Index bytes) : m_data(DirectiveRuntime<Directive>::get().allocate(kernel, bytes)) {}
  ~LaunchMemory() {
    if (m_data != nullptr) DirectiveRuntime<Directive>::get().memory.deallocate(m_data);
  }
  LaunchMemory(const LaunchMemory&) = delete;
  LaunchMemory& operator=(const LaunchMemory&) = delete;

  template <class T>
  T* as() const {
    return static_cast<T*>(m_data);
  }

  /// Lets the memory outlive the launch.
  void* release() { return std::exchange(m_data, nullptr); }

 private:
  void* m_data;
};

/// A kernel's closure on the device, for the length of one launch. A data clause would allocate and copy every time,
/// and would try to map what the kernel's lambdas capture.
template <class Directive>
class DeviceClosure {
  using Runtime = DirectiveRuntime<Directive>;

 public:
  SPOROS_NOINLINE DeviceClosure(const void* kernel, std::size_t bytes) {
    Runtime& runtime = Runtime::get();
    const std::string_view content(static_cast<const char*>(kernel), bytes);
    m_entry = runtime.closures.take(content);
    if (!m_entry.empty()) return;
    m_entry = ClosureCache::make(content);
    LaunchMemory<Directive> memory("a kernel's captures", bytes);
    Directive::upload(runtime.device, memory.template as<void>(), kernel, bytes);
    m_entry.mapped() = memory.release();
  }
  SPOROS_NOINLINE ~DeviceClosure() { Runtime::get().closures.keep(std::move(m_entry), Runtime::get().memory); }
  DeviceClosure(const DeviceClosure&) = delete;
  DeviceClosure& operator=(const DeviceClosure&) = delete;

  template <class Kernel>
  const Kernel* as() const {
    return static_cast<const Kernel*>(m_entry.mapped());
  }

 private:
  ClosureCache::Entry m_entry;
};

/// A kernel made of `parts`, whose Views borrow their memory from those of the caller.
template <class Kernel, class... Parts>
Kernel borrowing_kernel(const Parts&... parts) {
  const Borrowing borrowing;
  return {parts...};
}

/// Calls `kernel(i)` for each i below `kernel.count()`.
template <class Directive, class Kernel>
void launch_each(const DirectiveLock<Directive>& lock, const Kernel& kernel) {
  if (kernel.count() == 0) return;
  const DeviceClosure<Directive> closure(&kernel, sizeof kernel);
  const Index share =
      min_of(divide_up(kernel.count(), DirectiveTuning::most_range_threads), DirectiveTuning::most_indices_per_thread);
  const Index blocks = min_of(divide_up(kernel.count(), share * DirectiveTuning::range_block_size), INT32_MAX);
  Directive::for_each(lock.device(), static_cast<int>(blocks), kernel.count(), closure.template as<Kernel>());
}

/// Gives `kernel.teams` their memory, and calls `kernel(block, thread)` for each of their threads.
template <class Directive, class Kernel>
void launch_teams(Label label, const DirectiveLock<Directive>& lock, Kernel kernel) {
  const LaunchMemory<Directive> memory(label, kernel.teams.memory_bytes());
  kernel.teams.set_memory(memory.template as<char>());
  const DeviceClosure<Directive> closure(&kernel, sizeof kernel);
  Directive::for_each_thread(lock.device(), kernel.teams.blocks(), kernel.teams.block_size(),
                             closure.template as<Kernel>());
}

}  // namespace Kokkos::Impl
