// Raw, labelled memory in any space.
#pragma once

#include <sporos/space/host_space.hpp>

#include <map>

namespace Kokkos {

namespace Impl {

/// The live results of kokkos_malloc. `Map` is a parameter so that only files that use them compile a std::map.
template <class Map>
Map& raw_allocations() {
  State& shared = state();
  if (shared.raw_allocations == nullptr) shared.raw_allocations = new Map;
  return *static_cast<Map*>(shared.raw_allocations);
}

template <class MemorySpace, class Map = std::map<void*, Handle>>
Handle find_raw_allocation(const char* caller, void* data, bool remove) {
  const std::lock_guard<std::mutex> lock(state().mutex);
  Map& all = raw_allocations<Map>();
  const auto entry = all.find(data);
  if (entry == all.end()) fail({caller, " was given a pointer that is not from kokkos_malloc, or is already freed."});
  Handle handle = entry->second;
  const Allocation& allocation = *handle.get<Allocation>();
  if (std::strcmp(allocation.space_name, MemorySpace::name()) != 0) {
    fail({caller, " for ", MemorySpace::name(), " was given ", Label(allocation.label), ", which is in ",
          allocation.space_name, ". Name the space that kokkos_malloc was given."});
  }
  if (remove) all.erase(entry);
  return handle;
}

template <class Map>
void* keep_raw_allocation(Handle&& handle) {
  void* const data = handle.get<Allocation>()->data;
  const std::lock_guard<std::mutex> lock(state().mutex);
  raw_allocations<Map>().emplace(data, std::move(handle));
  return data;
}

/// Whether `data` points into a live result of kokkos_malloc.
template <class T, class Map = std::map<void*, Handle>>
bool is_raw_memory(T* data) {
  const std::lock_guard<std::mutex> lock(state().mutex);
  const Map& all = raw_allocations<Map>();
  auto entry = all.upper_bound(data);
  if (entry == all.begin()) return false;
  --entry;
  const auto offset = reinterpret_cast<std::uintptr_t>(data) - reinterpret_cast<std::uintptr_t>(entry->first);
  return offset < entry->second.template get<Allocation>()->bytes;
}

/// Copies between two blocks of one memory space, and waits for that.
template <class Memory>
void copy_within(void* to, const void* from, std::size_t bytes) {
  if constexpr (is_out_of_reach<Memory>) {
    const Handle staging = allocate(HostSpace(), "Kokkos::kokkos_realloc staging", bytes);
    OwnCopies<Memory>::to_host(staging.get<Allocation>()->data, from, bytes);
    OwnCopies<Memory>::from_host(to, staging.get<Allocation>()->data, bytes);
  } else {
    const typename Memory::execution_space space{};
    Memory::execution_space::impl_backend::copy_bytes(space, to, from, bytes);
    space.fence("Kokkos::kokkos_realloc");
  }
}

}  // namespace Impl

/// `bytes` of uninitialised memory, until kokkos_free. The built-in spaces align it to 64 bytes. A size of 0 gives
/// null.
template <class Space = DefaultExecutionSpace, class Map = std::map<void*, Impl::Handle>>
void* kokkos_malloc(Impl::Label label, std::size_t bytes) {
  if (bytes == 0) return nullptr;
  return Impl::keep_raw_allocation<Map>(Impl::allocate(typename Space::memory_space(), label, bytes));
}

template <class Space = DefaultExecutionSpace>
void* kokkos_malloc(std::size_t bytes) {
  return kokkos_malloc<Space>("no-label", bytes);
}

template <class Space = DefaultExecutionSpace>
void kokkos_free(void* data) {
  if (data != nullptr) Impl::find_raw_allocation<typename Space::memory_space>("kokkos_free", data, true);
}

/// Moves the contents to a block of `bytes`. If that cannot be had, the old block stays as it is.
template <class Space = DefaultExecutionSpace, class Map = std::map<void*, Impl::Handle>>
void* kokkos_realloc(void* data, std::size_t bytes) {
  if (data == nullptr) return kokkos_malloc<Space>(bytes);
  using Memory = typename Space::memory_space;
  const Impl::Handle handle = Impl::find_raw_allocation<Memory>("kokkos_realloc", data, false);
  const Impl::Allocation& old = *handle.get<Impl::Allocation>();
  void* to = nullptr;
  fence("Kokkos::kokkos_realloc");
  if (bytes > 0) {
    Impl::Handle moved = Impl::allocate(Memory(), old.label, bytes);
    Impl::copy_within<Memory>(moved.get<Impl::Allocation>()->data, data, Impl::min_of(bytes, old.bytes));
    to = Impl::keep_raw_allocation<Map>(std::move(moved));
  }
  kokkos_free<Space>(data);
  return to;
}

}  // namespace Kokkos
