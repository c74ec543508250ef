// Indexing a View from the side that cannot reach it.
#include "support/stops.hpp"

#if SPOROS_HAS_GPU
namespace {

TEST(Reach, TheHostIsToldOfDeviceMemory) {
  const Kokkos::View<int*> field("field", 4);
  EXPECT_ERROR(field(0) = 1, "\"field\"", "create_mirror_view_and_copy");
}

void write_from_gpu(const Kokkos::View<int*, Kokkos::HostSpace>& host) {
  test::send_aborts_to_stderr();
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { host(i) = 1; });
}

TEST(ReachDeathTest, AKernelIsToldOfHostMemory) {
  const Kokkos::View<int*, Kokkos::HostSpace> host("host", 4);
  EXPECT_STOP(write_from_gpu(host), "View in host memory");
}

}  // namespace
#endif
