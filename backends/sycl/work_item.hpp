// A SYCL work-item, as the Thread of gpu/vendor.hpp. A block is a work-group, and a wave a sub-group.
#pragma once

#include <sporos/numeric/atomic.hpp>

#include "../gpu/tuning.hpp"
#include "adaptivecpp.hpp"
#include "dpcpp.hpp"

namespace Kokkos::Impl {

class SyclWorkItem {
  using Sycl = SyclImplementation;

 public:
  static constexpr int sub_group_size = SPOROS_SYCL_SUB_GROUP_SIZE;
  static_assert(sub_group_size == 8 || sub_group_size == 16 || sub_group_size == 32 || sub_group_size == 64,
                "SPOROS_SYCL_SUB_GROUP_SIZE must be 8, 16, 32 or 64.");

  /// A kernel's local memory is one accessor. It starts with this many bytes, which all collectives use in turn.
  static constexpr std::size_t collective_bytes =
      max_of(max_block_size / sub_group_size * Tuning::largest_value_side_by_side, 2048);

  KOKKOS_FUNCTION explicit SyclWorkItem(char* local_memory = nullptr) : m_local_memory(local_memory) {}

  KOKKOS_FUNCTION static int index() { return static_cast<int>(Sycl::work_group().get_local_linear_id()); }
  KOKKOS_FUNCTION static int block_size() { return static_cast<int>(Sycl::work_group().get_local_linear_range()); }
  KOKKOS_FUNCTION static unsigned block() { return static_cast<unsigned>(Sycl::work_group().get_group_linear_id()); }
  KOKKOS_FUNCTION static unsigned grid_size() {
    return static_cast<unsigned>(Sycl::work_group().get_group_linear_range());
  }
  KOKKOS_FUNCTION static int wave_width() { return Sycl::wave_width(); }

  KOKKOS_FUNCTION static void barrier() { sycl::group_barrier(Sycl::work_group()); }
  KOKKOS_FUNCTION static void sync_lanes(LaneMask lanes) { Sycl::sync_lanes(lanes); }
  KOKKOS_FUNCTION static unsigned shuffle(LaneMask lanes, unsigned word, int source) {
    return Sycl::shuffle(lanes, word, source);
  }
  KOKKOS_FUNCTION static LaneMask ballot(LaneMask lanes, bool vote) { return Sycl::ballot(lanes, vote); }
  KOKKOS_FUNCTION static LaneMask converged_lanes() { return Sycl::converged_lanes(); }

  KOKKOS_FUNCTION static void fence_system() { Sycl::fence_system(); }

  KOKKOS_FUNCTION static unsigned count_in(unsigned* count) {
    memory_fence();
    const unsigned before = atomic_fetch_inc(count);
    memory_fence();
    return before;
  }

  KOKKOS_FUNCTION char* dynamic_shared() const { return m_local_memory + collective_bytes; }

  template <class Storage>
  KOKKOS_FUNCTION Storage* static_shared() const {
    static_assert(sizeof(Storage) <= collective_bytes,
                  "On SYCL, a scan or a team's collective takes values of at most 2 KiB. Use a smaller value type.");
    return reinterpret_cast<Storage*>(m_local_memory);
  }

 private:
  char* m_local_memory;
};

}  // namespace Kokkos::Impl
