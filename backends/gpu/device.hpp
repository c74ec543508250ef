// One GPU: its properties, its memory, and what is known of the kernels that have run on it.
#pragma once

#include <sporos/runtime/fence.hpp>

#include "block_cache.hpp"
#include "launch_log.hpp"

namespace Kokkos::Impl {

/// Never destroyed, so that memory can come back to it after finalize.
template <class Gpu>
class GpuDevice {
 public:
  SPOROS_UNOPTIMIZED GpuDevice(int device, bool is_only_one)
      : id(device), properties(Gpu::properties(device)), m_is_only_one(is_only_one) {}

  const int id;
  const GpuProperties properties;

  /// Makes this the calling thread's current device, as the vendor's other calls need.
  void select() const {
    if (!m_is_only_one) Gpu::select_device(id);
  }

  /// Waits for all work on the device, that on the program's own streams included.
  SPOROS_NOINLINE void wait() {
    const std::uint64_t number = ++m_waits_begun;
    const std::uint64_t launches = launch_log.launches();
    select();
    Gpu::wait_for_device();
    launch_log.forget(launches, id, LaunchLog::any_instance);
    m_waits_done.store(number, std::memory_order_release);
  }

  /// Null if there is no room, even with the cache emptied. A block is reused only after a device-wide wait that
  /// began after it was freed, so no work that could touch it is left.
  SPOROS_NOINLINE void* allocate(MemoryKind kind, std::size_t bytes) {
    const BlockCache::Block block = m_cache.take(kind, block_size(bytes));
    if (block.data != nullptr) {
      wait_for_users_of(block);
      return block.data;
    }
    select();
    if (void* const data = Gpu::allocate(kind, block_size(bytes))) return data;
    empty_cache();
    select();
    return Gpu::allocate(kind, block_size(bytes));
  }

  SPOROS_NOINLINE void deallocate(MemoryKind kind, void* data, std::size_t bytes) noexcept {
    const BlockCache::Block block{data, block_size(bytes), kind, m_waits_begun};
    for (void* freed = nullptr; freed != data;) {
      const BlockCache::Block evicted = m_cache.keep_or_evict(block, m_cache_cap);
      if (evicted.data == nullptr) return;
      free(evicted);
      freed = evicted.data;
    }
  }

  /// The cache keeps at most `cap` bytes from now on. The first call decides whether sizes are rounded for it: with a
  /// cap of 0 they are not, so that a memory checker sees the true ends of Views.
  SPOROS_UNOPTIMIZED void set_cache_cap(std::size_t cap) {
    if (!std::exchange(m_has_cap, true)) m_rounds_sizes = cap > 0;
    m_cache_cap = cap;
    empty_cache();
  }

  std::size_t cached_bytes() { return m_cache.bytes(); }

  /// Keyed by address, because shared libraries may each have a kernel of one name.
  SPOROS_NOINLINE const KernelProperties& kernel(const void* entry) {
    std::atomic<KnownKernel*>& bucket = m_kernels[reinterpret_cast<std::uintptr_t>(entry) / 16 % kernel_buckets];
    for (const KnownKernel* known = bucket.load(std::memory_order_acquire); known != nullptr; known = known->next) {
      if (known->entry == entry) return known->properties;
    }
    select();
    auto* const added = new KnownKernel{entry, Gpu::kernel_properties(entry), bucket.load()};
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
    const void* entry;
    KernelProperties properties;
    KnownKernel* next;
  };
  static constexpr std::size_t kernel_buckets = 509;

  /// At least whole words, since byte atomics touch the word around them.
  std::size_t block_size(std::size_t bytes) const {
    return m_rounds_sizes ? BlockCache::size_class(bytes) : round_up(bytes, 4);
  }

  SPOROS_NOINLINE void wait_for_users_of(const BlockCache::Block& block) {
    if (block.kind != MemoryKind::device && !m_is_only_one) fence_backends();  // any device may have been using it
    if (m_waits_done.load(std::memory_order_acquire) <= block.freed_at) wait();
  }

  SPOROS_UNOPTIMIZED void free(const BlockCache::Block& block) noexcept {
    try {
      wait_for_users_of(block);
    } catch (const sporos::Error&) {  // NOLINT(bugprone-empty-catch): a fault is sticky, and the next wait reports it
    }
    Gpu::deallocate(block.kind, block.data);
  }

  SPOROS_UNOPTIMIZED void empty_cache() {
    for (BlockCache::Block block = m_cache.take_any(); block.data != nullptr; block = m_cache.take_any()) free(block);
  }

  const bool m_is_only_one;
  bool m_has_cap = false;
  bool m_rounds_sizes = false;
  std::atomic<std::size_t> m_cache_cap{0};
  std::atomic<std::uint64_t> m_waits_begun{0}, m_waits_done{0};
  BlockCache m_cache;
  std::atomic<KnownKernel*> m_kernels[kernel_buckets] = {};
};

}  // namespace Kokkos::Impl
