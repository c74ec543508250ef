// SYCL's runtime, as the vendor struct of gpu/vendor.hpp. A stream is an in-order queue, and all memory is USM.
#pragma once

#include <sporos/runtime/state.hpp>

#include "../gpu/launch_log.hpp"
#include "kernels.hpp"
#include "platform.hpp"

namespace Kokkos {
class SYCL;
}

namespace Kokkos::Impl {

SPOROS_PER_THREAD(int, current_sycl_device);

struct SyclVendor {
  using Space = SYCL;
  using Stream = SyclStream*;
  using Event = sycl::event*;
  using Thread = SyclWorkItem;

  static constexpr const char* name = "SYCL";
  static constexpr std::uint32_t tool_type = 7;
  static constexpr std::size_t max_argument_bytes = SyclImplementation::max_argument_bytes;
  static constexpr int least_wave_width = Thread::sub_group_size;
  static constexpr bool can_launch = true;
  static constexpr bool needs_launch_bounds = false;
  static constexpr bool has_real_times = true;
  static constexpr bool has_graphs = false;
  static constexpr bool has_dependent_launch = false;
  static constexpr bool has_function_pointers = false;
  static constexpr bool blocks_may_wait = false;
  static constexpr bool shares_memory_with_host = false;

  KOKKOS_FUNCTION static Thread current_thread() { return Thread(); }

  SPOROS_UNOPTIMIZED static DeviceCount device_count() {
    static std::once_flag once;
    std::call_once(once, [] {
      if (sycl_platform == nullptr) sycl_platform = new SyclPlatform;
    });
    return {static_cast<int>(sycl_platform->devices.size()), sycl_platform->why_none.c_str()};
  }
  static void select_device(int id) { current_sycl_device = id; }

  SPOROS_UNOPTIMIZED static GpuProperties properties(int id) {
    namespace info = sycl::info::device;
    const sycl::device& device = sycl_platform->devices[id].device;
    GpuProperties gpu;
    std::snprintf(gpu.name, sizeof gpu.name, "%s", device.get_info<info::name>().c_str());
    gpu.memory_bytes = device.get_info<info::global_mem_size>();
    gpu.wave_width = Thread::sub_group_size;
    gpu.multiprocessors = static_cast<int>(device.get_info<info::max_compute_units>());
    gpu.threads_per_multiprocessor = SyclImplementation::threads_per_compute_unit;
    gpu.shared_bytes_per_block = static_cast<Index>(device.get_info<info::local_mem_size>());
    gpu.shared_bytes_by_default = gpu.shared_bytes_per_block;
    gpu.shared_bytes_per_multiprocessor =
        SyclImplementation::work_groups_of_full_local_memory * gpu.shared_bytes_per_block;
    gpu.max_blocks = INT32_MAX;
    gpu.max_grid_threads = INT32_MAX;  // DPC++ takes a global ID to fit an int
    gpu.host_may_overlap = false;
    return gpu;
  }

  SPOROS_UNOPTIMIZED static Stream create_stream() {
    const auto rethrow = [](const sycl::exception_list& errors) {
      for (const std::exception_ptr& error : errors) std::rethrow_exception(error);
    };
    return checked("sycl::queue", [&] {
      const sycl::queue queue = SyclImplementation::make_queue(current().device, rethrow, state().times_gpu_work);
      return sycl_platform->open(queue, current_sycl_device);
    });
  }

  /// The stream for a queue of the program's own.
  SPOROS_UNOPTIMIZED static Stream adopt(const sycl::queue& queue) {
    require_running("An instance of", name);
    if (!queue.is_in_order()) {
      fail({"Kokkos::SYCL was given a queue that is out of order. Make it with sycl::property::queue::in_order."});
    }
    for (int id = 0; id < device_count().count; ++id) {
      const SyclPlatform::Device& known = sycl_platform->devices[id];
      if (known.device != queue.get_device()) continue;
      if (!SyclImplementation::ties_memory_to_context || known.context == queue.get_context()) {
        return sycl_platform->open(queue, id);
      }
    }
    fail(
        {"Kokkos::SYCL was given a queue of a device or a context that Sporos does not use. Make it from the context "
         "and a device of Kokkos::SYCL().sycl_queue()."});
  }

  static void destroy_stream(Stream stream) noexcept {
    quietly([&] { sycl_platform->close(stream); });
  }
  static int device_of(Stream stream) { return stream->device; }

  static void wait(Stream stream) { wait_for(stream->queue); }
  static void wait_for_device() {
    for (sycl::queue& queue : sycl_platform->queues_of(current_sycl_device)) wait_for(queue);
  }
  static bool is_idle(Stream stream) { return is_complete(SyclImplementation::mark(stream->queue)); }

  // SYCL has no capture and no queue for each thread, and what kernels print needs no wait of its own.
  static bool is_per_thread(Stream /*stream*/) { return false; }
  static bool is_capturing(Stream /*stream*/) { return false; }
  static void give_to_capture(Stream /*stream*/, void (* /*release*/)(void*), void* /*data*/) {}
  static Event create_passed_event(int /*device*/) { return nullptr; }
  static void wait_for_event(Event /*event*/) {}

  static Event create_event() { return new sycl::event; }
  static void destroy_event(Event event) noexcept { delete event; }
  static void record_event(Event event, Stream stream) noexcept {
    quietly([&] { *event = SyclImplementation::mark(stream->queue); });
  }
  static bool is_pending(Event event) noexcept {
    return quietly([&] { return !is_complete(*event); });
  }
  /// 0 on a program's own queue that was made without enable_profiling.
  static float milliseconds_between(Event first, Event second) noexcept {
    const auto end = [](Event event) { return event->get_profiling_info<sycl::info::event_profiling::command_end>(); };
    return quietly([&] { return 1e-6F * static_cast<float>(static_cast<std::int64_t>(end(second) - end(first))); });
  }

  /// An event in each queue of a device.
  class WorkMarker {
   public:
    explicit WorkMarker(int device) : m_device(device) {}

    static bool sees_all_streams() { return true; }
    void follow(Stream /*stream*/) noexcept {}

    SPOROS_UNOPTIMIZED void set() {
      m_events.clear();
      for (sycl::queue& queue : sycl_platform->queues_of(m_device)) {
        m_events.push_back(checked("sycl::queue::submit", [&] { return SyclImplementation::mark(queue); }));
      }
    }
    bool is_pending() const { return !std::all_of(m_events.begin(), m_events.end(), is_complete); }

   private:
    int m_device;
    std::vector<sycl::event> m_events;
  };

  SPOROS_UNOPTIMIZED static void* allocate(MemoryKind kind, std::size_t bytes) {
    using Usm = sycl::usm::alloc;
    constexpr std::size_t alignment = 128;
    const Usm usm = kind == MemoryKind::device ? Usm::device : kind == MemoryKind::shared ? Usm::shared : Usm::host;
    void* const data = sycl::aligned_alloc(alignment, bytes, current().device, current().context, usm);
    if (data == nullptr) SyclImplementation::forget_failed_allocation(current().device);
    return data;
  }
  static void deallocate(MemoryKind /*kind*/, void* data) noexcept {
    quietly([&] { sycl::free(data, current().context); });
  }
  static void reset_advice(void* /*data*/, std::size_t /*bytes*/, int /*devices*/) {}
  static bool can_reach(const void* address) {
    return sycl::get_pointer_type(address, current().context) != sycl::usm::alloc::unknown;
  }

  SPOROS_NOINLINE static void copy(Stream stream, void* to, const void* from, std::size_t bytes) {
    checked("sycl::queue::memcpy", [&] { stream->queue.memcpy(to, from, bytes); });
  }
  SPOROS_NOINLINE static void zero(Stream stream, void* to, std::size_t bytes) {
    checked("sycl::queue::memset", [&] { stream->queue.memset(to, 0, bytes); });
  }

  template <class Bounds, class Kernel, class Body>
  static const void* kernel_id() {
    return &sycl_kernel<SyclEntry<Kernel, Body>>;
  }

  /// SYCL does not tell a kernel's registers, so each is taken to fill a compute unit.
  SPOROS_UNOPTIMIZED static KernelProperties kernel_properties(const void* kernel_id) {
    const auto& kernel = *static_cast<const SyclKernel*>(kernel_id);
    KernelProperties found;
    found.resident_threads = SyclImplementation::threads_per_compute_unit;
    found.static_shared_bytes = Thread::collective_bytes;
    checked("Building a kernel", [&] {
      found.max_threads = min_of(kernel.max_work_group_size(current().context, current().device), max_block_size);
      found.is_scalar = kernel.is_scalar(current().context, current().device);
    });
    return found;
  }
  static void allow_shared_bytes(const void* /*kernel_id*/, Index /*bytes*/) {}

  static void launch(Label label, Stream stream, const void* kernel_id, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    const auto submit = static_cast<const SyclKernel*>(kernel_id)->submit;
    checked("sycl::queue::submit", [&] { submit(stream->queue, shape, kernel, body, nullptr); }, label);
  }

 private:
  static const SyclPlatform::Device& current() { return sycl_platform->devices[current_sycl_device]; }

  SPOROS_NOINLINE static void wait_for(sycl::queue& queue) {
    checked("sycl::queue::wait", [&] { queue.wait_and_throw(); });
  }

  /// Turns SYCL's exception into Sporos's, which names the call and the kernels that may be at fault.
  template <class Call>
  static std::invoke_result_t<Call> checked(const char* what, const Call& call, Label kernel = Label()) {
    try {
      return call();
    } catch (const sycl::exception& error) {
      fail_vendor_call(what, kernel, error.code().message().c_str(), error.what());
    }
  }
};

}  // namespace Kokkos::Impl
