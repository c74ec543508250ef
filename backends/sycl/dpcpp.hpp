// What SYCL 2020 leaves to an implementation, as DPC++ does it. adaptivecpp.hpp has the same members.
#pragma once

#include "../gpu/vendor.hpp"
#include "primitives.hpp"

#if !defined(__ACPP__)
namespace Kokkos::Impl {

struct SyclImplementation {
  /// What Intel's GPUs take, less the local accessor.
  static constexpr std::size_t max_argument_bytes = 2048 - 128;

  /// Whether an allocation may be used only by queues of the context that made it.
  static constexpr bool ties_memory_to_context = true;

  /// SYCL does not say how many work-items or how much local memory a compute unit holds. On an Intel GPU it is a
  /// vector engine, of 8 threads that each run a sub-group, and 8 or 16 engines share the local memory of one
  /// work-group.
  static constexpr int threads_per_compute_unit = 256;
  static constexpr int work_groups_of_full_local_memory = 1;

  static sycl::queue make_queue(const sycl::device& device, const sycl::async_handler& on_error, bool is_timed) {
    namespace property = sycl::property::queue;
    if (is_timed) return sycl::queue(device, on_error, {property::in_order(), property::enable_profiling()});
    return sycl::queue(device, on_error, {property::in_order()});
  }

  /// An event that follows all that `queue` holds.
  static sycl::event mark(sycl::queue& queue) { return queue.ext_oneapi_submit_barrier(); }

  static void forget_failed_allocation(const sycl::device& /*device*/) {}

  template <class Entry>
  static int max_work_group_size(const sycl::context& context, const sycl::device& device) {
    const sycl::kernel_id id = sycl::get_kernel_id<Entry>();
    const sycl::kernel kernel =
        sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {device}, {id}).get_kernel(id);
    return static_cast<int>(kernel.get_info<sycl::info::kernel_device_specific::work_group_size>(device));
  }

  static sycl::group<1> work_group() { return sycl::ext::oneapi::this_work_item::get_work_group<1>(); }
  static int wave_width() { return static_cast<int>(ActiveWorkItems::sub_group().get_max_local_range()[0]); }
  static void fence_system() { sycl::atomic_fence(sycl::memory_order::acq_rel, sycl::memory_scope::system); }

  // SYCL's collectives take a whole sub-group. Here its work-items move together, so those that are present may call.

  static void sync_lanes(LaneMask /*lanes*/) { sycl::group_barrier(ActiveWorkItems::sub_group()); }
  static unsigned shuffle(LaneMask /*lanes*/, unsigned word, int source) {
    return sycl::select_from_group(ActiveWorkItems::sub_group(), word, source);
  }
  static LaneMask ballot(LaneMask /*lanes*/, bool vote) { return ActiveWorkItems::ballot(vote); }
  static LaneMask converged_lanes() { return ActiveWorkItems::ballot(true); }
};

}  // namespace Kokkos::Impl
#endif
