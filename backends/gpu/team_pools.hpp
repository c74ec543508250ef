// The level 1 scratch of a launch's teams. With more blocks than pools, a block borrows one for as long as it runs.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/space/scratch.hpp>

namespace Kokkos::Impl {

template <class Gpu>
struct TeamPools {
  using Thread = typename Gpu::Thread;

  char* memory = nullptr;
  unsigned bytes = 0;  // of each pool
  unsigned count = 0;
  unsigned* is_taken = nullptr;  // a flag for each, all 0 between kernels; null if every block has its own

  SPOROS_DEVICE char* pool(unsigned number) const { return memory + std::size_t(number) * with_guard(bytes); }

  /// For the whole block to call. It may wait, but only for blocks that are running.
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE char* take(Thread me) const {
    if (is_taken == nullptr) return pool(me.block());
    if (me.index() == 0) {
      unsigned number = me.block() % count;
      while (atomic_exchange(is_taken + number, 1U) != 0) number = number + 1 < count ? number + 1 : 0;
      memory_fence();
      held(me) = number;
    }
    me.barrier();
    return pool(held(me));
  }

  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void give_back(Thread me) const {
    if (is_taken == nullptr) return;
    me.barrier();
    if (me.index() != 0) return;
    memory_fence();
    atomic_store(is_taken + held(me), 0U);
  }

 private:
  struct Held {
    unsigned number;
  };

  /// In shared memory, so that it takes no register while the body runs.
  SPOROS_DEVICE static unsigned& held(Thread me) { return me.template static_shared<Held>()->number; }
};

}  // namespace Kokkos::Impl
