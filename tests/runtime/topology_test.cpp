// Kokkos::hwloc, with and without the library.
#include <thread>

#include "support/test.hpp"

TEST(Topology, CountsNoMoreThanTheMachineHas) {
  const unsigned threads = Kokkos::hwloc::get_available_numa_count() * Kokkos::hwloc::get_available_cores_per_numa() *
                           Kokkos::hwloc::get_available_threads_per_core();
#if defined(KOKKOS_ENABLE_HWLOC)
  EXPECT_TRUE(Kokkos::hwloc::available());
  EXPECT_GE(threads, 1U);
  EXPECT_LE(threads, std::thread::hardware_concurrency());
#else
  EXPECT_FALSE(Kokkos::hwloc::available());
  EXPECT_EQ(threads, 1U);
#endif
}
