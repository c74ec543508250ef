// The execution space and the memory space of a directive model. Its own classes add only their names.
#pragma once

#include <sporos/space/execution_space.hpp>
#include <sporos/view/layout.hpp>

#include "patterns.hpp"

namespace Kokkos::Impl {

/// What the core asks of a device with lanes. No two threads are known to move together, so each is a wave.
template <class Directive>
struct DirectiveVendor {
  static constexpr int least_wave_width = 1;

  struct Count {
    int count;
  };

  struct Thread {
    static unsigned block() { return Directive::block(); }
    static int index() { return Directive::thread(); }
    static int block_size() { return Directive::block_size(); }
    static int wave_width() { return 1; }
    static unsigned converged_lanes() { return 1; }
    static unsigned shuffle(unsigned /*lanes*/, unsigned value, int /*source*/) { return value; }
  };

  /// The host counts as a device where it stands in for one.
  static Count device_count() { return {max_of(Directive::device_count(), 1)}; }
  static Thread current_thread() { return {}; }
};

template <class Directive>
struct DirectiveInstance : Instance {
  explicit DirectiveInstance(int queue) : Instance(false), state(queue) {}
  ~DirectiveInstance() {
    if (state.counters != nullptr) DirectiveRuntime<Directive>::get().release(state);
  }
  DirectiveInstance(const DirectiveInstance&) = delete;
  DirectiveInstance& operator=(const DirectiveInstance&) = delete;

  InstanceState state;
};

/// A launch or a copy is done when its call returns, so an instance only makes host threads take turns.
template <class Directive, class Memory>
class DirectiveExecutionSpace : public ExecutionSpaceBase<typename Directive::Space, Memory, LayoutLeft, std::size_t,
                                                          Capability::separate_memory | Capability::lanes> {
  using Self = typename Directive::Space;
  using Runtime = DirectiveRuntime<Directive>;

 public:
  using impl_backend = DirectiveBackend<Directive>;
  using impl_vendor = DirectiveVendor<Directive>;
  static constexpr std::uint32_t impl_tool_type = Directive::tool_type;

  static constexpr const char* name() { return Directive::name; }

  /// The threads that fill a large GPU.
  static int concurrency(const Self& /*space*/ = Self()) { return impl_concurrency(); }

  static int impl_concurrency() {
    require_running("Using", Directive::name);
    return Runtime::get().concurrency();
  }

  static int impl_device() { return state().device_id; }

  int impl_queue() const {
    const auto* const own = this->m_instance.template get<DirectiveInstance<Directive>>();
    return own != nullptr ? own->state.queue : Directive::no_queue;
  }

  static Self impl_new_instance(int /*threads*/) { return impl_on_queue(Directive::no_queue); }

  static Self impl_on_queue(int queue) {
    Self space;
    space.m_instance = make_handle<DirectiveInstance<Directive>>(queue);
    return space;
  }

  static Self impl_after_work_of(std::uint32_t /*id*/, const Memory& /*memory*/) { return Self(); }

  void impl_wait() const { const DirectiveLock<Directive> lock(this->self()); }

  InstanceState& impl_state() const {
    auto* const own = this->m_instance.template get<DirectiveInstance<Directive>>();
    return own != nullptr ? own->state : Runtime::get().default_instance;
  }

  std::uint32_t impl_tool_id() const {
    return tool_device_id(impl_tool_type, max_of(impl_device(), 0), this->impl_instance_id());
  }
  static std::string impl_describe() {
    require_running("Describing", Directive::name);
    return Runtime::describe();
  }
  template <class Settings>
  static constexpr BackendHooks impl_hooks() {
    return Runtime::template hooks<Settings>();
  }
};

template <class Directive, class Self>
class DirectiveMemorySpace : public MemorySpaceBase<Self, typename Directive::Space> {
  using Runtime = DirectiveRuntime<Directive>;

 public:
  using size_type = std::size_t;
  using index_type = std::make_signed_t<size_type>;

  static constexpr bool host_accessible = false;
  static constexpr bool device_accessible = true;

  DirectiveMemorySpace() = default;

  /// A process has one device, so every instance has the same memory.
  template <class Space, std::enable_if_t<std::is_same_v<Space, typename Directive::Space>, int> = 0>
  explicit DirectiveMemorySpace(const Space& /*space*/) {}

  static int impl_device() { return state().device_id; }

  static void* impl_allocate(std::size_t bytes, Label label) {
    require_running("Allocating", label);
    return Runtime::get().memory.allocate(Runtime::get().device, bytes);
  }
  static void impl_deallocate(void* data, std::size_t /*bytes*/) noexcept { Runtime::get().memory.deallocate(data); }
};

}  // namespace Kokkos::Impl
