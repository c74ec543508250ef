// Host memory on the fastest NUMA nodes, or on a chosen one. It gives only what a program's own memory space would.
#pragma once

#include <sporos/runtime/numa_memory.hpp>
#include <sporos/space/host_space.hpp>

namespace Kokkos::Experimental {

/// High-bandwidth memory of the host. Where there is none, or no hwloc, it is ordinary memory and warns of that once.
class HBWSpace {
 public:
  using memory_space = HBWSpace;
  using execution_space = DefaultHostExecutionSpace;
  using device_type = Device<execution_space, memory_space>;
  using size_type = std::size_t;
  using index_type = std::make_signed_t<size_type>;

  static constexpr const char* name() { return "HBW"; }
  static constexpr bool host_accessible = true;
  static constexpr bool device_accessible = HostSpace::device_accessible;

  /// The nodes with the highest bandwidth among those near the cores of this process.
  HBWSpace() = default;

  /// The NUMA node with this number, as `numactl --hardware` shows it.
  explicit HBWSpace(int numa_node) : m_node(numa_node) {
    if (numa_node < 0) Kokkos::Impl::fail({"HBWSpace was given NUMA node ", numa_node, ". Nodes count from 0."});
  }

  /// The node that was chosen, or -1 for the fastest.
  int numa_node() const { return m_node; }

  /// Null if there is no room.
  void* allocate(std::size_t bytes) const { return Kokkos::Impl::allocate_on_numa_node(m_node, bytes); }
  static void deallocate(void* data, std::size_t bytes) noexcept { Kokkos::Impl::free_on_numa_node(data, bytes); }

 private:
  int m_node = Kokkos::Impl::fastest_numa_node;
};

}  // namespace Kokkos::Experimental
