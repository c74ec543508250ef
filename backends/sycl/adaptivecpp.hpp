// What SYCL 2020 leaves to an implementation, as AdaptiveCpp does it on an NVIDIA GPU. dpcpp.hpp explains the members.
#pragma once

#if defined(__ACPP__)
#include <sycl/sycl.hpp>

#include "../gpu/nvidia_thread.hpp"

namespace Kokkos::Impl {

/// Its own collectives need every lane of a warp, so those of some lanes are CUDA's.
struct SyclImplementation : NvidiaThread {
  static constexpr std::size_t max_argument_bytes = 4096 - 256;
  static constexpr bool ties_memory_to_context = false;

  static constexpr int threads_per_compute_unit = 2048;
  static constexpr int work_groups_of_full_local_memory = 4;

  /// Coarse-grained events spare a CUDA event for each launch.
  static sycl::queue make_queue(const sycl::device& device, const sycl::async_handler& on_error, bool is_timed) {
    namespace property = sycl::property::queue;
    if (is_timed) return sycl::queue(device, on_error, {property::in_order(), property::enable_profiling()});
    return sycl::queue(device, on_error, {property::in_order(), property::AdaptiveCpp_coarse_grained_events()});
  }

  static sycl::event mark(sycl::queue& queue) {
    return queue.AdaptiveCpp_enqueue_custom_operation([](sycl::interop_handle&) {});
  }

  /// It also keeps an error for a failed allocation, which the next wait would throw.
  static void forget_failed_allocation(const sycl::device& device) {
    sycl::queue(device, [](const sycl::exception_list&) {}).throw_asynchronous();
  }

  /// It cannot be asked about a kernel. This many threads fit with any number of registers.
  template <class Entry>
  static int max_work_group_size(const sycl::context& /*context*/, const sycl::device& /*device*/) {
    return 256;
  }

  /// In a kernel, a group reads the hardware's registers, and has no state.
  KOKKOS_FUNCTION static sycl::group<1> work_group() {
#if SPOROS_DEVICE_PASS
    return {};
#else
    __builtin_trap();
#endif
  }
};

}  // namespace Kokkos::Impl
#endif
