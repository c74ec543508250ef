// A hundred rounds of initialize and finalize leave memory where it was.
#include <random>

#include "chores.hpp"
#include "heap.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace {

/// The profiler allocates with malloc. So does a real GPU's driver, as it sees fit.
long malloc_bytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33 && !SPOROS_GPU_COMPILER
  return static_cast<long>(mallinfo2().uordblks);
#else
  return 0;
#endif
}

SPACE_TEST(Restarts, LeaveMemoryFlat) {
  using Chores = test::Chores<Space>;
  std::mt19937 random(7);
  typename Chores::Numbers survivor;
  int hooks_run = 0;
  long blocks = 0;
  long bytes = 0;
  Kokkos::finalize();
  for (int round = 0; round < 100; ++round) {
    setenv("SPOROS_TRACE", round % 2 == 0 ? "/dev/null" : "", 1);
    Kokkos::initialize();
    Kokkos::push_finalize_hook([&] { ++hooks_run; });
    for (const auto chore : Chores::all) EXPECT_TRUE(chore(Space(), 1 + random() % 2000)) << "round " << round;
    EXPECT_TRUE(Chores::counts_up(Space(), survivor, survivor.extent_int(0))) << "round " << round;
    survivor = Chores::count_up(Space(), 100);
    Kokkos::finalize();
    if (round == 9) blocks = test::live_blocks(), bytes = malloc_bytes();
  }
  EXPECT_EQ(hooks_run, 100);
  EXPECT_LE(test::live_blocks(), blocks);
  EXPECT_LE(malloc_bytes(), bytes + (64 << 10));  // malloc counts some freed blocks as used
  unsetenv("SPOROS_TRACE");
  Kokkos::initialize();
}

}  // namespace
