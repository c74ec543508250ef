// The entry point of every SYCL kernel, and the record through which it is launched.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>

#include <memory>

#include "work_item.hpp"

#if defined(__SPIR__)
#define SPOROS_WITH_SUB_GROUP_SIZE [[sycl::reqd_sub_group_size(SPOROS_SYCL_SUB_GROUP_SIZE)]]
#else
#define SPOROS_WITH_SUB_GROUP_SIZE
#endif

namespace Kokkos::Impl {

/// The unit of local memory, which gives it its alignment.
using LocalMemoryLine = Bytes<64, 64>;

/// It holds its arguments as bytes, because SYCL takes only what is trivially copyable, and a View is not.
template <class Kernel, class Body>
struct SyclEntry {
  Bytes<sizeof(Kernel), alignof(Kernel)> kernel;
  Bytes<sizeof(Body), alignof(Body)> body;
  sycl::local_accessor<LocalMemoryLine> local_memory;
  int* wave_width;  // if not null, the kernel does nothing but write that

  SPOROS_WITH_SUB_GROUP_SIZE KOKKOS_FUNCTION void operator()(sycl::nd_item<1> /*item*/) const {
#if SPOROS_DEVICE_PASS
    const SyclWorkItem me(reinterpret_cast<char*>(&local_memory[0]));
    if (wave_width == nullptr) {
      reinterpret_cast<const Kernel&>(kernel)(me, reinterpret_cast<const Body&>(body));
    } else if (me.index() == 0) {
      *wave_width = me.wave_width();
    }
#endif
  }

  static void submit(sycl::queue& queue, const LaunchShape& shape, Argument kernel_bytes, Argument body_bytes,
                     int* found_width) {
    queue.submit([&](sycl::handler& handler) {
      const std::size_t lines = divide_up(SyclWorkItem::collective_bytes + shape.shared_bytes, sizeof(LocalMemoryLine));
      SyclEntry entry{{}, {}, sycl::local_accessor<LocalMemoryLine>(sycl::range<1>(lines), handler), found_width};
      std::memcpy(&entry.kernel, kernel_bytes.data, kernel_bytes.bytes);
      std::memcpy(&entry.body, body_bytes.data, body_bytes.bytes);
      const auto threads = static_cast<std::size_t>(shape.threads);
      handler.parallel_for(sycl::nd_range<1>(shape.blocks * threads, threads), entry);
    });
  }
};

/// A SYCL kernel has no address, so that of this record stands for it.
struct SyclKernel {
  void (*submit)(sycl::queue&, const LaunchShape&, Argument kernel, Argument body, int* wave_width);
  int (*max_work_group_size)(const sycl::context&, const sycl::device&);

  /// Intel's runtime for CPUs gives sub-groups of one work-item to a kernel that it cannot vectorise, whatever size
  /// that requires, and reports the required size all the same. Only the kernel can tell.
  SPOROS_UNOPTIMIZED bool is_scalar(const sycl::context& context, const sycl::device& device) const {
    if (!device.is_cpu()) return false;
    sycl::queue queue(context, device);
    const auto free = [&](int* memory) { sycl::free(memory, queue); };
    const std::unique_ptr<int, decltype(free)> width(sycl::malloc_host<int>(1, queue), free);
    if (width == nullptr) throw std::bad_alloc();
    const Argument none{"", 0};
    submit(queue, {1, SyclWorkItem::sub_group_size}, none, none, width.get());
    queue.wait();
    return *width == 1;
  }
};

template <class Entry>
inline constexpr SyclKernel sycl_kernel{Entry::submit, SyclImplementation::max_work_group_size<Entry>};

}  // namespace Kokkos::Impl

#undef SPOROS_WITH_SUB_GROUP_SIZE
