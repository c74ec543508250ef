// Gives each thread of a host kernel a slot of its own, so that it can update the slot without atomics.
#pragma once

#include <sporos/copy/elements.hpp>

namespace Kokkos::Impl {

/// A thread's number will not do, since kernels on other instances, nested kernels and the program's own threads have
/// the same numbers. So a slot belongs to the first KernelSeat that asks for it. With one instance, slot and rank
/// agree.
class SeatClaims {
 public:
  static constexpr int none = -1;

  SeatClaims() = default;
  SeatClaims(const std::string& label, int slots) : m_owners(view_alloc(WithoutInitializing, label), slots) {
    release_all();
  }

  int slots() const { return m_owners.extent_int(0); }

  /// The caller's slot. `none` if it is in no kernel, or if other instances hold those that it could have.
  __attribute__((always_inline)) int claim() const {
    const KernelSeat& seat = this_thread.seat;
    if (seat.id == 0) return none;
    for (int slot = seat.rank; slot < slots(); slot += seat.count) {
      std::uint64_t owner = HostAtomicWords::load(&m_owners(slot));
      if (owner == 0) owner = take(&m_owners(slot), seat.id);
      if (owner == seat.id) return slot;
    }
    return none;
  }

  /// Only while no kernel uses a slot.
  void release_all() const {
    for (int slot = 0; slot < slots(); ++slot) m_owners(slot) = 0;
  }

 private:
  /// Returns the owner.
  SPOROS_COLD static std::uint64_t take(std::uint64_t* owner, std::uint64_t seat) {
    const std::uint64_t before = HostAtomicWords::compare_exchange(owner, std::uint64_t(0), seat);
    return before == 0 ? seat : before;
  }

  View<std::uint64_t*, HostSpace> m_owners;
};

}  // namespace Kokkos::Impl
