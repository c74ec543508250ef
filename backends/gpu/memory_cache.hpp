// Keeps freed GPU memory for reuse, because the driver takes about 100 microseconds to allocate and free it.
//
// A block is reused only when the work that all devices had queued at its free is done. A wait for all devices shows
// that. Whatever is given an instance may not wait for other streams, so it sets a marker and looks at it later.
// The driver's own free waits for the whole device, so blocks go back to it only after a wait, or while it is idle.
#pragma once

#include <chrono>

#include "devices.hpp"
#include "free_blocks.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class MemoryCache {
  using Block = FreeBlocks::Block;

 public:
  explicit MemoryCache(GpuDevices<Gpu>& devices) : m_devices(devices) {}

  /// The first call decides whether sizes are rounded: with a cap of 0 they are not, so that a memory checker sees the
  /// true ends of Views.
  SPOROS_UNOPTIMIZED void start(std::size_t cap) {
    if (!m_has_started) m_rounds_sizes = cap > 0;
    m_has_started = true;
    m_blocks.set_cap(cap);
    m_is_running = true;
  }

  /// Comes after the last wait. Blocks that are freed later go straight back to the driver.
  SPOROS_UNOPTIMIZED void stop() {
    m_is_running = false;
    m_blocks.set_idle(m_blocks.frees());
    evict(false);
  }

  /// Null if there is no room. Only then does it wait, to empty the cache and try again.
  SPOROS_NOINLINE void* allocate(GpuDevice<Gpu>& device, MemoryKind kind, std::size_t bytes) {
    const Block wanted{nullptr, block_size(bytes), kind, device.id};
    void* data = m_blocks.take_like(wanted);
    if (data == nullptr && m_blocks.has_pending()) {
      advance_marker();
      data = m_blocks.take_like(wanted);
    }
    if (data == nullptr) return allocate_new(device, wanted);
    if (kind == MemoryKind::shared) Gpu::reset_advice(data, wanted.bytes, m_devices.found.count);
    return data;
  }

  /// During a stream capture, the graph may use the block whenever it is launched, and so it becomes the owner.
  SPOROS_NOINLINE void deallocate(const GpuDevice<Gpu>& device, MemoryKind kind, void* data, std::size_t bytes,
                                  bool waits) noexcept {
    FreeBlocks::Blocks freed;
    if (!m_is_running || !try_to_list({data, block_size(bytes), kind, device.id}, freed)) {
      quietly([&] { m_devices.wait(); });
      return Gpu::deallocate(kind, data);
    }
    if (give_to_captures(freed)) return;
    m_blocks.add_pending(freed);
    quietly([&] { waits ? wait_for_all_work() : trim_if_idle(); });
  }

  /// Waits for all devices, after which the cache keeps to its cap.
  SPOROS_NOINLINE void wait_for_all_work() {
    const std::uint64_t frees = m_blocks.frees();
    m_devices.wait();
    m_blocks.set_idle(frees);
    if (m_blocks.is_over_cap()) evict(true);
  }

  SPOROS_UNOPTIMIZED void empty() {
    wait_for_all_work();
    evict(false);
  }

  /// For after a wait for one stream: keeps to the cap, if that needs no wait for another.
  void trim_if_idle() {
    if (m_blocks.is_over_cap() && are_devices_idle()) evict(true);
  }

  /// Whether the host has run so far ahead of the devices that it should wait before it allocates more.
  bool is_pending_over_cap() const { return m_blocks.is_pending_over_cap(); }

  std::size_t bytes() { return m_blocks.bytes(); }

 private:
  /// A freed block that graphs own. The last of them to go returns it to the cache, maybe on a thread of the driver's.
  struct CapturedBlock {
    FreeBlocks& cache;
    FreeBlocks::Blocks block;
    std::atomic<int> owners{1};

    static void release(void* captured) {
      auto* const self = static_cast<CapturedBlock*>(captured);
      if (--self->owners > 0) return;
      self->cache.add_pending(self->block);
      delete self;
    }
  };

  /// At least whole words, since byte atomics touch the word around them.
  std::size_t block_size(std::size_t bytes) const {
    return m_rounds_sizes ? FreeBlocks::size_class(bytes) : round_up(bytes, 4);
  }

  /// False if the heap is full.
  static bool try_to_list(const Block& block, FreeBlocks::Blocks& list) noexcept {
    quietly([&] { list.push_back(block); });
    return !list.empty();
  }

  SPOROS_UNOPTIMIZED void* allocate_new(GpuDevice<Gpu>& device, const Block& wanted) {
    device.select();
    if (void* const data = Gpu::allocate(wanted.kind, wanted.bytes)) return data;
    if (m_blocks.bytes() == 0 || m_devices.has_capture()) return nullptr;
    empty();
    device.select();
    return Gpu::allocate(wanted.kind, wanted.bytes);
  }

  /// False if no stream is being captured. A block that a graph cannot be given is kept for good.
  SPOROS_UNOPTIMIZED bool give_to_captures(FreeBlocks::Blocks& freed) noexcept {
    if (!m_devices.has_capture()) return false;
    auto* const captured = new (std::nothrow) CapturedBlock{m_blocks, std::move(freed)};
    if (captured == nullptr) return true;
    quietly([&] {
      m_devices.for_each_capture([&](typename Gpu::Stream stream) {
        ++captured->owners;
        Gpu::give_to_capture(stream, CapturedBlock::release, captured);
      });
      CapturedBlock::release(captured);
    });
    return true;
  }

  SPOROS_UNOPTIMIZED void evict(bool only_excess) {
    for (Block block = m_blocks.evict(only_excess); block.data != nullptr; block = m_blocks.evict(only_excess)) {
      Gpu::deallocate(block.kind, block.data);
    }
  }

  /// Learns what it can of the pending blocks without waiting, and sets a marker for the next look.
  SPOROS_UNOPTIMIZED void advance_marker() {
    const std::lock_guard<std::mutex> lock(m_marker_mutex);
    if (has_marker_passed() && m_blocks.has_pending() && set_marker()) has_marker_passed();
  }

  /// Sets a marker and gives it the time that it takes on idle devices. After one has run late, the devices count as
  /// busy until it passes, so that a long kernel elsewhere does not cost that time at every fence.
  SPOROS_UNOPTIMIZED bool are_devices_idle() {
    const std::lock_guard<std::mutex> lock(m_marker_mutex);
    if ((m_marker == Marker::late && !has_marker_passed()) || !set_marker()) return false;
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::microseconds(Tuning::idle_marker_microseconds);
    while (!has_marker_passed() && m_marker != Marker::late) {
      if (Clock::now() > deadline) m_marker = Marker::late;
    }
    return m_marker == Marker::passed;
  }

  SPOROS_UNOPTIMIZED bool set_marker() {
    if (!m_devices.can_mark_work() || m_devices.has_capture()) return false;
    const std::uint64_t frees = m_blocks.frees();
    m_devices.mark_work();
    m_marked_frees = frees;
    m_marker = Marker::set;
    return true;
  }

  SPOROS_UNOPTIMIZED bool has_marker_passed() {
    if (m_marker != Marker::passed && m_devices.is_marked_work_done()) {
      m_blocks.set_idle(m_marked_frees);
      m_marker = Marker::passed;
    }
    return m_marker == Marker::passed;
  }

  GpuDevices<Gpu>& m_devices;
  FreeBlocks m_blocks;
  bool m_has_started = false;
  bool m_rounds_sizes = false;
  std::atomic<bool> m_is_running{false};

  enum class Marker { passed, set, late };
  std::mutex m_marker_mutex;  // guards what follows
  Marker m_marker = Marker::passed;
  std::uint64_t m_marked_frees = 0;
};

}  // namespace Kokkos::Impl
