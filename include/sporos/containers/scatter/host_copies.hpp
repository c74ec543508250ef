// Finds each host thread a copy of a ScatterView that no other thread writes to.
#pragma once

#include <sporos/containers/worker_slots.hpp>

namespace Kokkos::Impl {

/// `Storage` has a row for each copy. A thread that finds no row left, or that is in no kernel, allocates a spare copy
/// and keeps it. Falling back on atomics would slow every kernel down: a compiler hoists no load out of a loop that
/// holds an atomic, even on a branch that is never taken.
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

  /// Indexes the calling thread's copy. It looks that up each time, since an accessor may be passed to another thread.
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
    if (slot == WorkerSlots::none) return self->spare();
    return self->m_copies.data() + slot * self->m_copies.extent(1);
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
  WorkerSlots m_claims;
  std::atomic<Spare*> m_spares{nullptr};
};

}  // namespace Kokkos::Impl
