// The bookkeeping of the memory cache: which freed blocks queued work may still touch, and which are idle.
#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "tuning.hpp"
#include "vendor.hpp"

namespace Kokkos::Impl {

/// Frees are numbered. A block is pending until its owner reports that the work queued before its free is done. Any
/// thread may call this class, which makes no vendor call and allocates nothing.
class FreeBlocks {
 public:
  struct Block {
    void* data = nullptr;
    std::size_t bytes = 0;
    MemoryKind kind = MemoryKind::device;
    int device = 0;
    std::uint64_t number = 0;  // of its free
  };
  using Blocks = std::list<Block>;

  /// Sizes are rounded up so that near ones share blocks: by at most an eighth, and at most 2 MiB.
  static std::size_t size_class(std::size_t bytes) {
    std::size_t step = 512;
    while (step < (2 << 20) && step * 16 <= bytes) step *= 2;
    return round_up(bytes, step);
  }

  void set_cap(std::size_t bytes) {
    const Lock lock(m_mutex);
    m_cap = bytes;
    update_summary();
  }

  /// Moves the one block of `freed` here.
  SPOROS_NOINLINE void add_pending(Blocks& freed) {
    const Lock lock(m_mutex);
    freed.front().number = ++m_frees;
    m_pending_bytes += freed.front().bytes;
    m_pending.splice(m_pending.end(), freed);
    update_summary();
  }

  /// To be read before a wait or a marker, and handed to `set_idle` once that has passed.
  std::uint64_t frees() const { return m_frees; }

  SPOROS_NOINLINE void set_idle(std::uint64_t frees) {
    if (!m_has_pending) return;
    const Lock lock(m_mutex);
    while (!m_pending.empty() && m_pending.front().number <= frees) {
      m_pending_bytes -= m_pending.front().bytes;
      m_idle_bytes += m_pending.front().bytes;
      m_idle.splice(m_idle.begin(), m_pending, m_pending.begin());
    }
    update_summary();
  }

  /// The newest idle block that is like `wanted`, or null.
  SPOROS_NOINLINE void* take_like(const Block& wanted) {
    const Lock lock(m_mutex);
    for (auto block = m_idle.begin(); block != m_idle.end(); ++block) {
      if (block->bytes == wanted.bytes && block->kind == wanted.kind && block->device == wanted.device) {
        return remove_idle(block).data;
      }
    }
    return nullptr;
  }

  /// The oldest idle block, unless the newest could never be kept. Its `data` is null if none is idle, or if
  /// `only_excess` and the cap holds.
  SPOROS_UNOPTIMIZED Block evict(bool only_excess) {
    const Lock lock(m_mutex);
    if (m_idle.empty() || (only_excess && !m_is_over_cap)) return {};
    return remove_idle(m_idle.front().bytes > m_cap ? m_idle.begin() : --m_idle.end());
  }

  std::size_t bytes() {
    const Lock lock(m_mutex);
    return m_idle_bytes + m_pending_bytes;
  }

  bool has_pending() const { return m_has_pending; }
  bool is_over_cap() const { return m_is_over_cap; }
  bool is_pending_over_cap() const { return m_is_pending_over_cap; }

 private:
  using Lock = std::lock_guard<std::mutex>;

  SPOROS_NOINLINE Block remove_idle(Blocks::iterator position) {
    const Block block = *position;
    m_idle_bytes -= block.bytes;
    m_idle.erase(position);
    update_summary();
    return block;
  }

  SPOROS_NOINLINE void update_summary() {
    const auto exceeds_cap = [&](std::size_t bytes, std::size_t count) {
      return bytes > m_cap || count > Tuning::cache_blocks;
    };
    m_has_pending.store(!m_pending.empty(), std::memory_order_release);
    m_is_over_cap.store(exceeds_cap(m_idle_bytes + m_pending_bytes, m_idle.size() + m_pending.size()),
                        std::memory_order_release);
    m_is_pending_over_cap.store(exceeds_cap(m_pending_bytes, m_pending.size()), std::memory_order_release);
  }

  std::mutex m_mutex;
  Blocks m_pending;  // the oldest first
  Blocks m_idle;     // the newest first
  std::size_t m_pending_bytes = 0;
  std::size_t m_idle_bytes = 0;
  std::size_t m_cap = 0;

  // Every fence reads these, without the lock.
  std::atomic<std::uint64_t> m_frees{0};
  std::atomic<bool> m_has_pending{false}, m_is_over_cap{false}, m_is_pending_over_cap{false};
};

}  // namespace Kokkos::Impl
