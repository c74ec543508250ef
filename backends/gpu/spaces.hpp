// The execution space and the three memory spaces of a GPU. A vendor's classes add only their names.
#pragma once

#include <sporos/space/host_space.hpp>
#include <sporos/view/layout.hpp>

#include "patterns.hpp"
#include "shuffles.hpp"

namespace Kokkos::Impl {

/// Whether an instance destroys the stream that it was given.
enum class ManageStream : bool { no, yes };

/// Not a variable template: nvcc would spell that out in the host code, where g++ 12 takes it for a dependent name.
constexpr unsigned gpu_capabilities(bool has_graphs, bool calls_through_pointers) {
  return Capability::separate_memory | Capability::asynchronous | Capability::lanes | Capability::on_chip_scratch |
         (has_graphs ? Capability::native_graphs : 0U) | (calls_through_pointers ? Capability::function_pointers : 0U);
}

template <class Gpu, class DeviceMemory>
class GpuExecutionSpace : public ExecutionSpaceBase<typename Gpu::Space, DeviceMemory, LayoutLeft, unsigned,
                                                    gpu_capabilities(Gpu::has_graphs, Gpu::has_function_pointers)> {
  using Self = typename Gpu::Space;
  using Runtime = GpuRuntime<Gpu>;

 public:
  using impl_backend = GpuBackend<Gpu>;
  using impl_vendor = Gpu;
  static constexpr std::uint32_t impl_tool_type = Gpu::tool_type;

  GpuExecutionSpace() = default;

  /// An instance on the program's own stream, which must outlive it unless it is handed over.
  explicit GpuExecutionSpace(typename Gpu::Stream stream, ManageStream manage = ManageStream::no) {
    Runtime& runtime = Runtime::get("An instance of", Gpu::name);
    GpuDevice<Gpu>& device = runtime.devices[Gpu::device_of(stream)];
    this->m_instance = GpuInstance<Gpu>::make(runtime, false, device, stream, manage == ManageStream::yes);
  }
  GpuExecutionSpace(typename Gpu::Stream stream, bool manage) : GpuExecutionSpace(stream, ManageStream(manage)) {}

  static constexpr const char* name() { return Gpu::name; }

  /// The threads that the device of `space` holds at once.
  static int concurrency(const Self& space = Self()) { return space.impl_concurrency(); }

  int impl_concurrency() const {
    const GpuProperties& gpu = impl_instance().device.properties;
    return gpu.multiprocessors * gpu.threads_per_multiprocessor;
  }

  SPOROS_NOINLINE GpuInstance<Gpu>& impl_instance(const char* what = "Using", Label label = Gpu::name) const {
    auto* const own = this->m_instance.template get<GpuInstance<Gpu>>();
    return own != nullptr ? *own : Runtime::get(what, label).default_instance();
  }

  /// -1 for the default device.
  int impl_device() const { return this->m_instance.get() != nullptr ? impl_instance().device.id : state().device_id; }

  static Self impl_from(Handle instance) {
    Self space;
    space.m_instance = std::move(instance);
    return space;
  }

  Self impl_new_instance(int /*threads*/) const { return impl_new_instance_on(impl_device()); }

  static Self impl_new_instance_on(int device) {
    Runtime& runtime = Runtime::get("An instance of", Gpu::name);
    return impl_from(GpuInstance<Gpu>::make(runtime, false, runtime.devices[device]));
  }

  /// An instance whose next kernel follows the work of instance `id`. If that is 0 or gone, all work is waited for, and
  /// the instance is one on the device of `memory`.
  template <class Memory>
  static Self impl_after_work_of(std::uint32_t id, const Memory& memory) {
    Handle instance = Runtime::unchecked().devices.find(id);
    if (instance.get() != nullptr) return impl_from(std::move(instance));
    wait_for_device_work();
    return memory.impl_device() == state().device_id ? Self() : impl_new_instance_on(memory.impl_device());
  }

  void impl_make_room() const {
    if (impl_device() >= 0) impl_instance().make_room();
  }

  void impl_wait() const {
    if (impl_device() >= 0) impl_instance().wait();
  }

  SPOROS_NOINLINE std::uint32_t impl_tool_id() const {
    return tool_device_id(Gpu::tool_type, max_of(impl_device(), 0), this->impl_instance_id());
  }
  static std::string impl_describe() {
    require_running("Describing", Gpu::name);
    return Runtime::describe();
  }
  template <class Settings>
  static constexpr BackendHooks impl_hooks() {
    return Runtime::template hooks<Settings>();
  }
};

/// Pinned memory belongs to the host's execution space, and the other two kinds to the GPU's.
template <class Gpu, class Self, MemoryKind Kind>
class GpuMemorySpace
    : public MemorySpaceBase<
          Self, std::conditional_t<Kind == MemoryKind::pinned, DefaultHostExecutionSpace, typename Gpu::Space>> {
 public:
  using size_type = unsigned;
  using index_type = int;

  static constexpr bool host_accessible = Kind != MemoryKind::device || Gpu::shares_memory_with_host;
  static constexpr bool device_accessible = true;

  /// The memory of the default device.
  GpuMemorySpace() : m_device(state().device_id) {}

  /// The memory of the device that `space` runs on.
  template <class Space, std::enable_if_t<std::is_same_v<Space, typename Gpu::Space>, int> = 0>
  explicit GpuMemorySpace(const Space& space) : m_device(space.impl_device()) {}

  int impl_device() const { return m_device; }

  void* impl_allocate(std::size_t bytes, Label label) const {
    GpuRuntime<Gpu>& runtime = GpuRuntime<Gpu>::get("Allocating", label);
    return runtime.cache.allocate(runtime.devices[m_device], Kind, bytes);
  }
  void impl_deallocate(void* data, std::size_t bytes) const noexcept {
    GpuRuntime<Gpu>& runtime = GpuRuntime<Gpu>::unchecked();
    runtime.cache.deallocate(runtime.devices[m_device], Kind, data, bytes, !frees_without_waiting);
  }

 private:
  int m_device;
};

}  // namespace Kokkos::Impl
