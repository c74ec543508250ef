// The NUMA domains, cores and hardware threads that this process may use. Kokkos_Core.hpp gives these, as
// tests/runtime/topology_test.cpp expects, so hwloc's header is read only in a build that asks for it with
// KOKKOS_ENABLE_HWLOC.
#pragma once

#include <sporos/base/error.hpp>

#if defined(KOKKOS_ENABLE_HWLOC)
#include <hwloc.h>
#endif

namespace Kokkos {

namespace Impl {

struct Topology {
  bool is_known = false;
  unsigned numa_domains = 1;
  unsigned cores_per_domain = 1;
  unsigned threads_per_core = 1;
};

inline Topology read_topology() {
  Topology found;
#if defined(KOKKOS_ENABLE_HWLOC)
  hwloc_topology_t machine = nullptr;
  if (hwloc_topology_init(&machine) != 0) return found;
  if (hwloc_topology_load(machine) == 0) {
    hwloc_bitmap_t mine = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(machine, mine, HWLOC_CPUBIND_PROCESS) == 0) {
      hwloc_topology_restrict(machine, mine, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
    }
    hwloc_bitmap_free(mine);
    const auto count = [&](hwloc_obj_type_t type) {
      return unsigned(max_of(hwloc_get_nbobjs_by_type(machine, type), 1));
    };
    found.is_known = true;
    found.numa_domains = count(HWLOC_OBJ_NUMANODE);
    found.cores_per_domain = max_of(count(HWLOC_OBJ_CORE) / found.numa_domains, 1U);
    found.threads_per_core = max_of(count(HWLOC_OBJ_PU) / count(HWLOC_OBJ_CORE), 1U);
  }
  hwloc_topology_destroy(machine);
#endif
  return found;
}

inline const Topology& topology() {
  static const Topology known = read_topology();
  return known;
}

}  // namespace Impl

namespace hwloc {

/// Whether the three counts are real. Without hwloc, each is 1.
inline bool available() { return Impl::topology().is_known; }

inline unsigned get_available_numa_count() { return Impl::topology().numa_domains; }
inline unsigned get_available_cores_per_numa() { return Impl::topology().cores_per_domain; }
inline unsigned get_available_threads_per_core() { return Impl::topology().threads_per_core; }

}  // namespace hwloc
}  // namespace Kokkos
