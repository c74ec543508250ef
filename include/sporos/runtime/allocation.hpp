// The record behind every View and kokkos_malloc: a labelled block of memory, freed with its last handle.
#pragma once

#include <sporos/runtime/fence.hpp>
#include <sporos/runtime/handle.hpp>

namespace Kokkos::Impl {

struct Allocation : Counted {
  std::string label;
  const char* space_name = "";
  void* data = nullptr;
  std::size_t bytes = 0;
  void (*destroy_elements)(const Allocation&) noexcept = nullptr;
};

template <class MemorySpace>
struct AllocationIn : Allocation {
  SPOROS_UNOPTIMIZED AllocationIn(const MemorySpace& memory_space, Label name, std::size_t size) : space(memory_space) {
    label = name.c_str();
    space_name = MemorySpace::name();
    bytes = size;
    data = space.allocate(name.c_str(), bytes);
  }

  ~AllocationIn() {
    if (destroy_elements != nullptr) destroy_elements(*this);
    SPOROS_IF_BOUNDS_CHECKED(Ledger::get().allocations.remove(data);)
    space.deallocate(label.c_str(), data, bytes);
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
  SPOROS_IF_BOUNDS_CHECKED(handle.origin() = Ledger::get().enter(label, handle.get<Allocation>()->data, bytes);)
  return handle;
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_out_of_memory(const char* space, Label label, std::size_t bytes) {
  fail({"Out of memory: ", space, " cannot give ", bytes, " bytes for ", label,
        ". Make it smaller, or free other Views first."});
}

}  // namespace Kokkos::Impl
