// What a checked build remembers of allocations: where each lies, and a name for it that any kernel can read.
#pragma once

#include <sporos/checks/report.hpp>

#include <atomic>
#include <cstring>
#include <map>

namespace Kokkos::Impl {

/// What a View knows of its memory, in its Handle. Subviews and Unmanaged Views inherit it.
struct Origin {
  const char* name = nullptr;  // as in `View "field"`
  const char* end = nullptr;   // of the allocation, if the View was made from a pointer into one

  KOKKOS_FUNCTION const char* describe() const { return name != nullptr ? name : "an unmanaged or empty View"; }
};

/// Blocks of memory that do not overlap, by address. Any thread may use it.
class AddressMap {
 public:
  struct Block {
    const char* begin = nullptr;
    std::size_t bytes = 0;
    const char* name = nullptr;

    bool holds(const void* address) const {
      return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < bytes;
    }
  };

  void add(const Block& block) {
    const Lock lock(m_mutex);
    m_blocks[block.begin] = block;
  }
  void remove(const void* begin) {
    const Lock lock(m_mutex);
    m_blocks.erase(static_cast<const char*>(begin));
  }

  /// The block that holds `address`, or one whose `begin` is null.
  Block find(const void* address) {
    const Lock lock(m_mutex);
    auto found = m_blocks.upper_bound(static_cast<const char*>(address));
    if (found == m_blocks.begin()) return {};
    const Block& block = (--found)->second;
    return block.holds(address) ? block : Block();
  }

 private:
  using Lock = std::lock_guard<std::mutex>;

  std::mutex m_mutex;
  std::map<const char*, Block> m_blocks;
};

class AllocationLog;
SPOROS_PER_PROCESS std::atomic<AllocationLog*> the_allocation_log;

/// One for the process, never destroyed.
class AllocationLog {
 public:
  static AllocationLog& get() {
    AllocationLog* known = the_allocation_log.load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    auto* const fresh = new AllocationLog;
    if (the_allocation_log.compare_exchange_strong(known, fresh)) return *fresh;
    delete fresh;
    return *known;
  }

  AddressMap allocations;
  AddressMap name_pages;

  /// Gives memory that every kernel can read, or null. Start-up sets it, since the memory spaces come in a later layer.
  void* (*new_page)(std::size_t bytes) = nullptr;

  /// Records an allocation.
  Origin enter(Label label, const void* data, std::size_t bytes) {
    const char* const name = lasting_copy(describe_labelled("View", label));
    allocations.add({static_cast<const char*>(data), bytes, name});
    return {name};
  }

 private:
  /// An Unmanaged View may outlive its allocation, so names are never freed. Equal ones are kept once.
  const char* lasting_copy(const std::string& name) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    const char*& copy = m_names[name];
    if (copy != nullptr) return copy;
    if (name.size() >= m_room) {
      const std::size_t bytes = max_of(name.size() + 1, 65536);
      char* const page = static_cast<char*>(new_page(bytes));
      if (page == nullptr) return "a View";
      name_pages.add({page, bytes});
      m_next = page;
      m_room = bytes;
    }
    std::memcpy(m_next, name.c_str(), name.size() + 1);
    m_room -= name.size() + 1;
    copy = m_next;
    m_next += name.size() + 1;
    return copy;
  }

  std::mutex m_mutex;
  std::map<std::string, const char*> m_names;
  char* m_next = nullptr;
  std::size_t m_room = 0;
};

/// The origin of a View that wraps `data`. Kernels do not look it up.
KOKKOS_INLINE_FUNCTION Origin origin_of([[maybe_unused]] const volatile void* data) {
#if !SPOROS_DEVICE_PASS
  if (!in_any_kernel()) {
    const AddressMap::Block block = AllocationLog::get().allocations.find(const_cast<const void*>(data));
    return {block.name, block.begin + block.bytes};
  }
#endif
  return {};
}

}  // namespace Kokkos::Impl
