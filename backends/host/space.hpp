// What the Serial and OpenMP classes share. A host launch is finished when it returns.
#pragma once

#include <sporos/space/execution_space.hpp>
#include <sporos/view/layout.hpp>

#include "block.hpp"

namespace Kokkos::Impl {

template <class Space>
struct HostBackend;

struct HostInstance : Instance {
  HostInstance(bool is_default, int thread_count)
      : Instance(is_default), threads(thread_count), first_seat(1 + state().seats_made.fetch_add(max_of(threads, 1))) {}
  int threads;
  std::uint64_t first_seat;
  std::mutex turn;
};

/// `Self` gives `impl_run(threads, task, body, work)`, which calls `task(thread, threads)` on up to that many threads
/// at once. The task will read `body` and `work`. With more than one thread, it may call `impl_barrier` to wait for
/// all.
template <class Self, HostInstance* State::* Default, std::uint32_t ToolType>
class HostExecutionSpace : public ExecutionSpaceBase<Self, HostSpace, LayoutRight, std::size_t, 0> {
 public:
  using impl_backend = HostBackend<Self>;
  static constexpr std::uint32_t impl_tool_type = ToolType;

  /// The threads of `space`, which is the default instance unless given.
  static int concurrency(const Self& space = Self()) { return space.impl_concurrency(); }

  SPOROS_NOINLINE int impl_concurrency() const {
    require_running("Asking for the concurrency of", Self::name());
    return impl_instance().threads;
  }
  int impl_thread_pool_size() const { return impl_concurrency(); }

  SPOROS_NOINLINE HostInstance& impl_instance() const {
    HostInstance* const own = this->m_instance.template get<HostInstance>();
    return own != nullptr ? *own : *(state().*Default);
  }

  static Self impl_new_instance(int threads) {
    Self space;
    space.m_instance = make_handle<HostInstance>(false, threads);
    return space;
  }

  std::uint32_t impl_tool_id() const { return tool_device_id(ToolType, 0, this->impl_instance_id()); }
  static void impl_wait() {}
  SPOROS_UNOPTIMIZED static std::string impl_describe() {
    require_running("Describing", Self::name());
    return message({Self::name(), ": ", (state().*Default)->threads, " thread(s)\n"});
  }

 protected:
  SPOROS_UNOPTIMIZED static void start(int threads) {
    state().*Default = new HostInstance(true, threads);
    state().host_threads = threads;
  }

  SPOROS_UNOPTIMIZED static void stop() {
    delete (state().*Default);
    state().*Default = nullptr;
    WorkingMemory::release_spare();
  }
};

/// Makes the kernels of one instance take turns, whichever threads launch them. A kernel that is launched from inside
/// another runs at once, on the calling thread.
class HostTurn {
 public:
  SPOROS_NOINLINE explicit HostTurn(HostInstance& instance)
      : m_instance(this_thread.in_host_kernel ? nullptr : &instance) {
    if (m_instance == nullptr) return;
    m_instance->turn.lock();
    this_thread.seat = {m_instance->first_seat, 0, m_instance->threads};
  }
  SPOROS_NOINLINE ~HostTurn() {
    if (m_instance == nullptr) return;
    this_thread.seat = {};
    m_instance->turn.unlock();
  }
  HostTurn(const HostTurn&) = delete;
  HostTurn& operator=(const HostTurn&) = delete;

  int threads() const { return m_instance != nullptr ? m_instance->threads : 1; }

 private:
  HostInstance* m_instance;
};

}  // namespace Kokkos::Impl
