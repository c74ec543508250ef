// Keeps freed GPU memory for reuse, because the driver takes about 100 microseconds to allocate and free it.
#pragma once

#include <mutex>

#include "tuning.hpp"
#include "vendor.hpp"

namespace Kokkos::Impl {

/// The bookkeeping of the cache. Its owner allocates, frees and waits.
class BlockCache {
 public:
  struct Block {
    void* data = nullptr;
    std::size_t bytes = 0;
    MemoryKind kind = MemoryKind::device;
    std::uint64_t freed_at = 0;  // the number of device-wide waits that had begun by then
  };

  /// Sizes are rounded up so that near ones share blocks: by at most an eighth, and at most 2 MiB.
  static std::size_t size_class(std::size_t bytes) {
    std::size_t step = 512;
    while (step < (2 << 20) && step * 16 <= bytes) step *= 2;
    return round_up(bytes, step);
  }

  /// The oldest block that fits exactly, since it is the likeliest to be idle. Its `data` is null if there is none.
  Block take(MemoryKind kind, std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    for (int i = 0; i < m_count; ++i) {
      if (m_blocks[i].kind == kind && m_blocks[i].bytes == bytes) return remove(i);
    }
    return {};
  }

  /// Keeps `block` if the cache then holds at most `cap` bytes. Otherwise returns a block for the caller to free: the
  /// oldest, to make room for another try, or `block` itself if it can never fit.
  Block keep_or_evict(const Block& block, std::size_t cap) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (block.bytes > cap) return block;
    if (m_count == Tuning::cache_blocks || m_bytes + block.bytes > cap) return remove(0);
    m_blocks[m_count++] = block;
    m_bytes += block.bytes;
    return {};
  }

  Block take_any() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    return m_count > 0 ? remove(m_count - 1) : Block();
  }

  std::size_t bytes() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    return m_bytes;
  }

 private:
  Block remove(int position) {
    const Block block = m_blocks[position];
    for (int i = position + 1; i < m_count; ++i) m_blocks[i - 1] = m_blocks[i];
    --m_count;
    m_bytes -= block.bytes;
    return block;
  }

  std::mutex m_mutex;
  Block m_blocks[Tuning::cache_blocks];
  int m_count = 0;
  std::size_t m_bytes = 0;
};

}  // namespace Kokkos::Impl
