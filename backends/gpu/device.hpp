// One GPU: its properties, and what is known of the kernels that have run on it.
#pragma once

#include "launch_log.hpp"
#include "tuning.hpp"
#include "vendor.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class GpuDevice {
 public:
  SPOROS_UNOPTIMIZED GpuDevice(int device, bool is_only_one)
      : id(device),
        properties(Gpu::properties(device)),
        marker(device),
        m_is_only_one(is_only_one),
        m_passed_event(Gpu::create_passed_event(device)) {}

  const int id;
  const GpuProperties properties;
  typename Gpu::WorkMarker marker;

  /// Makes this the calling thread's current device, as the vendor's other calls need.
  void select() const {
    if (!m_is_only_one) Gpu::select_device(id);
  }

  /// Waits for all work on the device, that on the program's own streams included.
  SPOROS_NOINLINE void wait() {
    const std::uint64_t launches = launch_log.launches();
    select();
    Gpu::wait_for_device();
    launch_log.forget(launches, id, LaunchLog::any_instance);
  }

  /// Writes out what kernels have printed so far. A driver does so at any wait, also one for an event that has long
  /// passed, and that holds nothing up.
  void flush_output() const { Gpu::wait_for_event(m_passed_event); }

  /// Keyed by address, because shared libraries may each have a kernel of one name.
  SPOROS_NOINLINE const KernelProperties& kernel(const void* kernel_id) {
    std::atomic<KnownKernel*>& bucket = m_kernels[reinterpret_cast<std::uintptr_t>(kernel_id) / 16 % kernel_buckets];
    for (const KnownKernel* known = bucket.load(std::memory_order_acquire); known != nullptr; known = known->next) {
      if (known->kernel_id == kernel_id) return known->properties;
    }
    select();
    auto* const added = new KnownKernel{kernel_id, Gpu::kernel_properties(kernel_id), bucket.load()};
    while (!bucket.compare_exchange_weak(added->next, added)) {
    }
    return added->properties;
  }

  /// How many blocks of a kernel the device holds at once.
  SPOROS_NOINLINE Index resident_blocks(const KernelProperties& kernel_properties, int threads,
                                        Index shared_bytes) const {
    const Index by_registers = kernel_properties.resident_threads / round_up(threads, properties.wave_width);
    const Index by_shared =
        properties.shared_bytes_per_multiprocessor / (shared_bytes + kernel_properties.static_shared_bytes + 1024);
    return max_of(min_of(min_of(by_registers, by_shared), 32), 1) * properties.multiprocessors;
  }

  /// Whether a kernel's registers leave much of a multiprocessor empty.
  bool is_heavy(const KernelProperties& kernel_properties) const {
    return 100 * kernel_properties.resident_threads <
           Tuning::heavy_below_percent * properties.threads_per_multiprocessor;
  }

  Index max_blocks(int threads) const { return min_of(properties.max_blocks, properties.max_grid_threads / threads); }

 private:
  struct KnownKernel {
    const void* kernel_id;
    KernelProperties properties;
    KnownKernel* next;
  };
  static constexpr std::size_t kernel_buckets = 509;

  const bool m_is_only_one;
  typename Gpu::Event m_passed_event;
  std::atomic<KnownKernel*> m_kernels[kernel_buckets] = {};
};

}  // namespace Kokkos::Impl
