// Finds the fastest NUMA nodes through hwloc, and binds memory to nodes. Without hwloc, the memory is ordinary.
#pragma once

#include <sporos/runtime/state.hpp>
#include <sporos/runtime/topology.hpp>

#include <new>

namespace Kokkos::Impl {

/// In place of a node's number.
inline constexpr int fastest_numa_node = -1;

SPOROS_PER_PROCESS std::atomic<bool> warned_of_no_fast_node;
SPOROS_PER_PROCESS std::atomic<bool> warned_of_chosen_node;

SPOROS_UNOPTIMIZED inline void warn_of_ordinary_memory(int node, const char* reason) {
  if (node == fastest_numa_node) {
    if (!warned_of_no_fast_node.exchange(true)) warn({"HBWSpace is ordinary memory, because ", reason, "."});
  } else if (!warned_of_chosen_node.exchange(true)) {
    warn({"HBWSpace on NUMA node ", node, " is ordinary memory, because ", reason, "."});
  }
}

#if defined(KOKKOS_ENABLE_HWLOC)

inline hwloc_obj_t first_numa_node(hwloc_topology_t machine) {
  return hwloc_get_obj_by_type(machine, HWLOC_OBJ_NUMANODE, 0);
}

/// The bandwidth from a node to the cores near it, or 0 if the firmware does not say.
inline hwloc_uint64_t bandwidth_of([[maybe_unused]] hwloc_topology_t machine, [[maybe_unused]] hwloc_obj_t node) {
  hwloc_uint64_t bandwidth = 0;
#if HWLOC_API_VERSION >= 0x00020300
  hwloc_location cores{};
  cores.type = HWLOC_LOCATION_TYPE_CPUSET;
  cores.location.cpuset = node->cpuset;
  if (hwloc_memattr_get_value(machine, HWLOC_MEMATTR_ID_BANDWIDTH, node, &cores, 0, &bandwidth) != 0) return 0;
#endif
  return bandwidth;
}

inline bool is_marked_high_bandwidth(hwloc_obj_t node) {
  if (node->subtype == nullptr) return false;
  return std::strcmp(node->subtype, "HBM") == 0 || std::strcmp(node->subtype, "MCDRAM") == 0;
}

/// Whether `node` is the best that its cores have, and is not just their only kind of memory.
inline bool is_fast_node(hwloc_topology_t machine, hwloc_obj_t node) {
  const hwloc_uint64_t own = bandwidth_of(machine, node);
  bool stands_out = is_marked_high_bandwidth(node);
  if (own == 0) return stands_out;
  for (hwloc_obj_t other = first_numa_node(machine); other != nullptr; other = other->next_cousin) {
    if (hwloc_bitmap_intersects(other->cpuset, node->cpuset) == 0) continue;
    const hwloc_uint64_t rival = bandwidth_of(machine, other);
    if (rival > own) return false;
    if (rival != 0 && rival < own) stands_out = true;
  }
  return stands_out;
}

/// A new bitmap of the fast nodes near `cores`. Of those, the system takes the nearest to the thread that touches a
/// page.
inline hwloc_nodeset_t find_fast_nodes(hwloc_topology_t machine, hwloc_const_cpuset_t cores) {
  hwloc_nodeset_t nodes = hwloc_bitmap_alloc();
  for (hwloc_obj_t node = first_numa_node(machine); node != nullptr; node = node->next_cousin) {
    const bool is_near = hwloc_bitmap_intersects(node->cpuset, cores) != 0;
    if (is_near && is_fast_node(machine, node)) hwloc_bitmap_set(nodes, node->os_index);
  }
  return nodes;
}

/// The machine as hwloc sees it. It is never destroyed, because a View may be freed at exit.
struct NumaMachine {
  hwloc_topology_t machine = nullptr;  // null if hwloc cannot read it
  hwloc_nodeset_t fast_nodes = nullptr;

  static const NumaMachine& get() {
    static const NumaMachine known = read();
    return known;
  }

 private:
  static NumaMachine read() {
    hwloc_topology_t loaded = nullptr;
    if (hwloc_topology_init(&loaded) != 0) return {};
    if (hwloc_topology_load(loaded) != 0) {
      hwloc_topology_destroy(loaded);
      return {};
    }
    hwloc_cpuset_t cores = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(loaded, cores, HWLOC_CPUBIND_PROCESS) != 0) hwloc_bitmap_fill(cores);
    hwloc_nodeset_t nodes = find_fast_nodes(loaded, cores);
    hwloc_bitmap_free(cores);
    return {loaded, nodes};
  }
};

/// The binding is not strict, so pages that the nodes have no room for go elsewhere.
inline void bind_to_numa_node(const NumaMachine& numa, int node, void* data, std::size_t bytes) {
  hwloc_const_nodeset_t nodes = numa.fast_nodes;
  if (node != fastest_numa_node) {
    const hwloc_obj* const chosen = hwloc_get_numanode_obj_by_os_index(numa.machine, static_cast<unsigned>(node));
    if (chosen == nullptr) return warn_of_ordinary_memory(node, "this process has no such node");
    nodes = chosen->nodeset;
  }
  if (hwloc_bitmap_iszero(nodes) != 0) return warn_of_ordinary_memory(node, "no NUMA node is known to be faster");
  if (hwloc_set_area_membind(numa.machine, data, bytes, nodes, HWLOC_MEMBIND_BIND, HWLOC_MEMBIND_BYNODESET) != 0) {
    warn_of_ordinary_memory(node, "the system refuses to bind memory");
  }
}

#endif

/// Ordinary memory starts on a cache line, as that of HostSpace does. hwloc gives whole pages.
inline constexpr std::align_val_t unbound_alignment{64};

/// Null if there is no room.
inline void* allocate_on_numa_node(int node, std::size_t bytes) {
#if defined(KOKKOS_ENABLE_HWLOC)
  if (const NumaMachine& numa = NumaMachine::get(); numa.machine != nullptr) {
    void* const data = hwloc_alloc(numa.machine, bytes);
    if (data != nullptr) bind_to_numa_node(numa, node, data, bytes);
    return data;
  }
  warn_of_ordinary_memory(node, "hwloc cannot read the machine");
#else
  warn_of_ordinary_memory(node, "this build has no hwloc (Kokkos_ENABLE_HWLOC)");
#endif
  return ::operator new(bytes, unbound_alignment, std::nothrow);
}

inline void free_on_numa_node(void* data, [[maybe_unused]] std::size_t bytes) noexcept {
#if defined(KOKKOS_ENABLE_HWLOC)
  if (const NumaMachine& numa = NumaMachine::get(); numa.machine != nullptr) {
    hwloc_free(numa.machine, data, bytes);
    return;
  }
#endif
  ::operator delete(data, unbound_alignment);
}

}  // namespace Kokkos::Impl
