// The atomics that take a memory order and a scope.
#include "support/test.hpp"

using Kokkos::RangePolicy;
using Kokkos::View;

/// The last iteration to arrive must see what all the others wrote with plain stores.
SPACE_TEST(Desul, ReleaseAndAcquirePublishPlainWrites) {
  constexpr int n = 1000;
  const View<int*, Space> values("values", n);
  const View<int[2], Space> arrived_and_sum("arrived and sum");
  Kokkos::parallel_for(
      RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int i) {
        values(i) = i;
        if (desul::atomic_inc_fetch(&arrived_and_sum(0), desul::MemoryOrderAcqRel(), desul::MemoryScopeDevice()) == n) {
          for (int j = 0; j < n; ++j) arrived_and_sum(1) += values(j);
        }
      });
  EXPECT_EQ(test::to_vector(arrived_and_sum), (std::vector<int>{n, n * (n - 1) / 2}));
}

SPACE_TEST(Desul, EachFormReturnsTheOldOrTheNewValue) {
  const View<unsigned[12], Space> seen("seen");
  Kokkos::parallel_for(
      RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) {
        const desul::MemoryOrderSeqCst order;
        const desul::MemoryScopeDevice scope;
        unsigned* const cell = &seen(11);
        desul::atomic_store(cell, 2, order, scope);
        desul::atomic_thread_fence(order, scope);
        seen(0) = desul::atomic_fetch_add(cell, 3, order, scope);
        seen(1) = desul::atomic_and_fetch(cell, 6, order, scope);
        seen(2) = desul::atomic_fetch_inc_mod(cell, 5, order, scope);
        seen(3) = desul::atomic_fetch_inc_mod(cell, 5, order, scope);
        seen(4) = desul::atomic_fetch_dec_mod(cell, 9, order, scope);
        seen(5) = desul::atomic_fetch_dec_mod(cell, 9, order, scope);
        seen(6) = desul::atomic_compare_exchange(cell, 8, 7, order, scope);
        unsigned expected = 1;
        seen(7) = desul::atomic_compare_exchange_strong(cell, expected, 3, order, order, scope) ? 1 : 0;
        seen(8) = expected;
        seen(9) = desul::atomic_compare_exchange_weak(cell, expected, 3, order, order, scope) ? 1 : 0;
        seen(10) = desul::atomic_load(cell, order, scope);
      });
  EXPECT_EQ(test::to_vector(seen), (std::vector<unsigned>{2, 4, 4, 5, 0, 9, 8, 0, 7, 1, 3, 3}));
}

TEST(DesulDeathTest, AScopeBeyondOneGpuIsForTheHost) {
  int count = 0;
  desul::atomic_add(&count, 2, desul::MemoryOrderRelaxed(), desul::MemoryScopeSystem());
  EXPECT_EQ(count, 2);
#if defined(SPOROS_ENABLE_EMULATED_GPU)
  const View<int> cell("cell");
  const auto add = [=](int) { desul::atomic_add(&cell(), 1, desul::MemoryOrderRelaxed(), desul::MemoryScopeNode()); };
  EXPECT_DEATH((Kokkos::parallel_for(1, add), Kokkos::fence()), "only within that GPU");
#endif
}
