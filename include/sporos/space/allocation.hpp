// The record behind every View and kokkos_malloc: a labelled block of memory, freed with its last handle.
#pragma once

#include <sporos/base/capabilities.hpp>
#include <sporos/runtime/handle.hpp>
#include <sporos/space/custom_memory.hpp>

namespace Kokkos::Impl {

/// While this is set, device memory that the thread frees is put aside until queued work is done with it. Otherwise
/// freeing waits for that work, as cudaFree does. Nothing that is given an instance may wait for another's work.
SPOROS_PER_THREAD(bool, frees_without_waiting);

/// Sets frees_without_waiting for the length of a scope, if `has_instance`.
class InstanceScope {
 public:
  explicit InstanceScope(bool has_instance) : m_before(SPOROS_OF_THIS_THREAD(frees_without_waiting)) {
    SPOROS_OF_THIS_THREAD(frees_without_waiting) |= has_instance;
  }
  ~InstanceScope() { SPOROS_OF_THIS_THREAD(frees_without_waiting) = m_before; }
  InstanceScope(const InstanceScope&) = delete;
  InstanceScope& operator=(const InstanceScope&) = delete;

 private:
  bool m_before;
};

struct Allocation : Counted {
  std::string label;
  const char* space_name = "";
  const void* memory_space = nullptr;  // the instance of that space, or null if the memory is another library's
  void* data = nullptr;
  std::size_t bytes = 0;
  std::uint32_t instance_id = 0;  // of the execution space instance that it was made with, or 0 for none
  bool came_zeroed = false;
  void (*destroy_elements)(const Allocation&) noexcept = nullptr;
};

template <class MemorySpace>
struct AllocationIn : Allocation {
  SPOROS_UNOPTIMIZED AllocationIn(const MemorySpace& given, Label name, std::size_t size) : space(given) {
    label = name.c_str();
    space_name = MemorySpace::name();
    bytes = size;
    memory_space = &space;
    if constexpr (is_built_in_memory<MemorySpace>) {
      data = space.allocate(name.c_str(), bytes);
    } else {
      data = allocate_custom(space, name.c_str(), bytes);
    }
  }

  ~AllocationIn() {
    if (destroy_elements != nullptr) destroy_elements(*this);
    SPOROS_OBSERVE(frees(data))
    SPOROS_IF_BOUNDS_CHECKED(AllocationLog::get().allocations.remove(data);)
    const InstanceScope scope(instance_id != 0);
    if constexpr (is_built_in_memory<MemorySpace>) {
      space.deallocate(label.c_str(), data, bytes);
    } else {
      deallocate_custom(space, label.c_str(), data, bytes);
    }
  }

  AllocationIn(const AllocationIn&) = delete;
  AllocationIn& operator=(const AllocationIn&) = delete;

  MemorySpace space;
};

/// Even an empty allocation has an address of its own.
template <class MemorySpace>
SPOROS_NOINLINE Handle allocate(const MemorySpace& space, Label label, std::size_t bytes) {
  require_running("Allocating", label);
  Handle handle = make_handle<AllocationIn<MemorySpace>>(space, label, bytes);
  SPOROS_IF_BOUNDS_CHECKED(handle.origin() = AllocationLog::get().enter(label, handle.get<Allocation>()->data, bytes);)
  return handle;
}

/// The same for work on `instance`. Neither this nor the freeing waits for another instance.
template <class Space, class MemorySpace>
Handle allocate_on(const Space& instance, const MemorySpace& space, Label label, std::size_t bytes) {
  require_running("Allocating", label);
  if constexpr (is_asynchronous<Space>) instance.impl_make_room();
  Handle handle = allocate(space, label, bytes);
  handle.get<Allocation>()->instance_id = instance.impl_instance_id();
  return handle;
}

/// The memory space instance that `allocation` came from, or else the default one.
template <class MemorySpace>
MemorySpace memory_space_of(const Allocation* allocation) {
  const bool is_known = !std::is_empty_v<MemorySpace> && allocation != nullptr && allocation->memory_space != nullptr &&
                        std::strcmp(allocation->space_name, MemorySpace::name()) == 0;
  return is_known ? *static_cast<const MemorySpace*>(allocation->memory_space) : MemorySpace();
}

}  // namespace Kokkos::Impl
