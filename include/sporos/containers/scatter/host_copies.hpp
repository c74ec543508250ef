// Finds each host thread a copy of a ScatterView that no other thread writes to.
#pragma once

#include <sporos/containers/seat_claims.hpp>

namespace Kokkos::Impl {

/// `Storage` has a row for each copy. Threads that find none left, or that are in no kernel, get a spare, which is made
/// then and stays theirs. So no kernel holds an atomic, across which a compiler would hoist nothing out of the loop.
template <class Storage>
class HostCopies : public Counted {
  using T = typename Storage::value_type;

 public:
  HostCopies(const Storage& copies, const T& identity)
      : m_copies(copies), m_identity(identity), m_claims(copies.label(), copies.extent_int(0)) {}
  ~HostCopies() {
    for (Spare* spare = m_spares; spare != nullptr;) delete std::exchange(spare, spare->next);
  }
  HostCopies(const HostCopies&) = delete;
  HostCopies& operator=(const HostCopies&) = delete;

  /// Indexes the copy of whichever thread does so, which need not be the one that made this.
  struct CallersCopy {
    HostCopies* copies;

    KOKKOS_FORCEINLINE_FUNCTION T& operator[]([[maybe_unused]] Index offset) const {
#if SPOROS_DEVICE_PASS
      abort("A GPU kernel used a ScatterView of the host.");
#else
      return of_caller(copies)[offset];
#endif
    }
  };

  /// Only while no kernel scatters.
  void release_claims() const { m_claims.release_all(); }

  template <class Visit>
  void for_each_spare(const Visit& visit) const {
    for (const Spare* spare = m_spares; spare != nullptr; spare = spare->next) visit(spare->copy.data());
  }

 private:
  struct Spare {
    const ThreadState* owner;
    Storage copy;
    Spare* next;
  };

  /// `const`, because a thread gets one answer for as long as it is in a kernel. A loop then asks only once.
  __attribute__((const, noinline)) static T* of_caller(HostCopies* self) noexcept {
    if (self == nullptr) return nullptr;
    const int slot = self->m_claims.claim();
    return slot != SeatClaims::none ? self->m_copies.data() + slot * self->m_copies.extent(1) : self->spare();
  }

  SPOROS_NOINLINE T* spare() {
    for (const Spare* spare = m_spares; spare != nullptr; spare = spare->next) {
      if (spare->owner == &this_thread) return spare->copy.data();
    }
    const std::size_t size = m_copies.extent(1);
    auto* const fresh =
        new Spare{&this_thread, Storage(view_alloc(SequentialHostInit, m_copies.label()), 1, size), m_spares};
    for (std::size_t i = 0; i < size; ++i) fresh->copy(0, i) = m_identity;
    while (!m_spares.compare_exchange_weak(fresh->next, fresh)) {
    }
    return fresh->copy.data();
  }

  Storage m_copies;
  T m_identity;
  SeatClaims m_claims;
  std::atomic<Spare*> m_spares{nullptr};
};

}  // namespace Kokkos::Impl
