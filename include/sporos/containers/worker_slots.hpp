// Gives each thread of a host kernel a slot of its own, so that it can update the slot without atomics.
#pragma once

#include <sporos/copy/elements.hpp>

namespace Kokkos::Impl {

/// A thread's number will not do, since kernels on other instances, nested kernels and the program's own threads have
/// the same numbers. So a slot belongs to the first HostWorker that claims it. With one instance, a worker's slot is
/// its rank.
class WorkerSlots {
 public:
  static constexpr int none = -1;

  WorkerSlots() = default;
  WorkerSlots(const std::string& label, int slots) : m_owners(view_alloc(WithoutInitializing, label), slots) {
    release_all();
  }

  int slots() const { return m_owners.extent_int(0); }

  /// The caller's slot. `none` if it is in no kernel, or if workers of other instances have claimed all that it may
  /// have.
  SPOROS_ALWAYS_INLINE int claim() const {
    const int rank = this_thread.worker.rank;
    if (__builtin_expect(rank < slots(), true)) {
      const std::uint64_t owner = HostAtomicWords::load(m_owners.data() + rank);
      if (__builtin_expect(owner == this_thread.worker.id, true)) return rank;
    }
    return find(m_owners.data(), slots());
  }

  /// Only while no kernel uses a slot.
  void release_all() const {
    for (int slot = 0; slot < slots(); ++slot) m_owners(slot) = nobody;
  }

 private:
  static constexpr std::uint64_t nobody = ~std::uint64_t(0);

  /// A worker looks only at every `worker.count`th slot from its rank, so the workers of one kernel never compete.
  SPOROS_NOINLINE static int find(std::uint64_t* owners, int count) noexcept {
    const HostWorker& worker = this_thread.worker;
    if (worker.id == 0) return none;
    for (int slot = worker.rank; slot < count; slot += worker.count) {
      std::uint64_t owner = HostAtomicWords::load(owners + slot);
      if (owner == nobody) owner = HostAtomicWords::compare_exchange(owners + slot, nobody, worker.id);
      if (owner == nobody || owner == worker.id) return slot;
    }
    return none;
  }

  View<std::uint64_t*, HostSpace> m_owners;
};

}  // namespace Kokkos::Impl
