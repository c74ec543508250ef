// The level 1 scratch of a launch's teams. With more blocks than pools, a block borrows one for as long as it runs.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/space/scratch.hpp>

namespace Kokkos::Impl {

template <class Gpu>
struct TeamPools {
  char* memory = nullptr;
  unsigned bytes = 0;  // of each pool
  unsigned count = 0;
  unsigned* is_taken = nullptr;  // a flag for each, all 0 between kernels; null if every block has its own

  SPOROS_DEVICE char* pool(unsigned number) const { return memory + std::size_t(number) * with_guard(bytes); }

  /// For the whole block to call. It may wait, but only for blocks that are running.
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE char* take() const {
    if (is_taken == nullptr) return pool(Gpu::block());
    if (Gpu::thread() == 0) {
      unsigned number = Gpu::block() % count;
      while (atomic_exchange(is_taken + number, 1U) != 0) number = number + 1 < count ? number + 1 : 0;
      memory_fence();
      held() = number;
    }
    Gpu::barrier();
    return pool(held());
  }

  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void give_back() const {
    if (is_taken == nullptr) return;
    Gpu::barrier();
    if (Gpu::thread() != 0) return;
    memory_fence();
    atomic_store(is_taken + held(), 0U);
  }

 private:
  struct Held {
    unsigned number;
  };

  /// In shared memory, so that it takes no register while the body runs.
  SPOROS_DEVICE static unsigned& held() { return Gpu::template static_shared<Held>()->number; }
};

}  // namespace Kokkos::Impl
