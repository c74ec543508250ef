// The device's memory, with freed blocks kept for reuse. All work is done when its call returns, so a block is free at
// once.
#pragma once

#include <sporos/space/host_space.hpp>

#include <map>

#include "directive.hpp"

namespace Kokkos::Impl {

template <class Directive>
class DirectiveMemory {
 public:
  /// Null if there is no room, even without the kept blocks.
  SPOROS_NOINLINE void* allocate(int device, std::size_t bytes) {
    bytes = round_up(bytes, granule);
    const Lock lock(m_mutex);
    if (void* const kept = take_kept(device, bytes)) return kept;
    Blocks spare{{nullptr, {device, bytes}}};  // made first, so that nothing throws once the block exists
    void* data = allocate_new(device, bytes);
    if (data == nullptr) {
      shrink_to(0);
      data = allocate_new(device, bytes);
    }
    if (data == nullptr) return nullptr;
    auto entry = spare.extract(spare.begin());
    entry.key() = static_cast<const char*>(data);
    m_blocks.insert(std::move(entry));
    return data;
  }

  SPOROS_NOINLINE void deallocate(void* data) noexcept {
    const Lock lock(m_mutex);
    const Block block = m_blocks[static_cast<const char*>(data)];
    if (block.bytes > m_cap) return release(data);
    shrink_to(m_cap - block.bytes);
    try {
      m_kept.emplace(block.bytes, data);
      m_kept_bytes += block.bytes;
    } catch (const std::bad_alloc&) {
      release(data);
    }
  }

  /// Whether `address` is in a block from here.
  bool holds(const void* address) {
    const Lock lock(m_mutex);
    auto found = m_blocks.upper_bound(static_cast<const char*>(address));
    if (found == m_blocks.begin()) return false;
    --found;
    return std::less<const void*>()(address, found->first + found->second.bytes);
  }

  /// Releases the kept blocks, and keeps at most `cap` bytes from now on.
  void restart(std::size_t cap) {
    const Lock lock(m_mutex);
    shrink_to(0);
    m_cap = cap;
  }

  void empty() {
    const Lock lock(m_mutex);
    shrink_to(0);
  }

 private:
  using Lock = std::lock_guard<std::mutex>;

  struct Block {
    int device;
    std::size_t bytes;
  };

  using Blocks = std::map<const char*, Block>;

  static constexpr std::size_t granule = 256;

  /// On the host, the models' own allocators give no whole cache lines, and GCC's ends the program if it fails.
  static void* allocate_new(int device, std::size_t bytes) {
    return device == host_fallback ? HostSpace::impl_allocate(bytes, "") : Directive::allocate(device, bytes);
  }

  void release(void* data) noexcept {
    const auto found = m_blocks.find(static_cast<const char*>(data));
    const Block block = found->second;
    m_blocks.erase(found);
    if (block.device == host_fallback) return HostSpace::impl_deallocate(data, block.bytes);
    Directive::deallocate(block.device, data);
  }

  /// A kept block that is at most an eighth too large.
  void* take_kept(int device, std::size_t bytes) {
    for (auto kept = m_kept.lower_bound(bytes); kept != m_kept.end() && kept->first - bytes <= bytes / 8; ++kept) {
      void* const data = kept->second;
      if (m_blocks[static_cast<const char*>(data)].device != device) continue;
      m_kept_bytes -= kept->first;
      m_kept.erase(kept);
      return data;
    }
    return nullptr;
  }

  /// The largest go first, since they give the most room for one call of the driver.
  void shrink_to(std::size_t bytes) noexcept {
    while (m_kept_bytes > bytes) {
      const auto largest = std::prev(m_kept.end());
      m_kept_bytes -= largest->first;
      release(largest->second);
      m_kept.erase(largest);
    }
  }

  std::mutex m_mutex;
  Blocks m_blocks;                           // in use or kept
  std::multimap<std::size_t, void*> m_kept;  // by size
  std::size_t m_kept_bytes = 0;
  std::size_t m_cap = 0;
};

}  // namespace Kokkos::Impl
