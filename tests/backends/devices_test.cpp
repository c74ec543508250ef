// Several GPUs in one process. The emulator has two when SPOROS_EMULATED_DEVICES says so.
#include <cstdlib>

#include "support/test.hpp"

#if SPOROS_HAS_GPU
namespace {

using Gpu = Kokkos::DefaultExecutionSpace;

class SeveralGpus : public testing::Test {
  void SetUp() override {
    if (Kokkos::num_devices() < 2) GTEST_SKIP() << "there is one GPU";
  }
};

}  // namespace

long fill_and_sum(const Gpu& on, const Kokkos::View<int*>& view, int step) {
  long sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<>(on, 0, view.size()), KOKKOS_LAMBDA(int i, long& total) { total += view(i) += step; }, sum);
  return sum;
}

TEST_F(SeveralGpus, EachRunsKernelsOnItsOwnViewsAndTheyCopyAcross) {
  const Gpu first;
  const Gpu second = Gpu::impl_new_instance_on(1);
  const Kokkos::View<int*> here("here", 1000), there(Kokkos::view_alloc(second, "there"), 1000);
  EXPECT_EQ(test::new_instance(second).impl_device(), 1);
  EXPECT_EQ(fill_and_sum(first, here, 2), 2000);
  EXPECT_EQ(fill_and_sum(second, there, 5), 5000);
  Kokkos::deep_copy(here, there);
  EXPECT_EQ(fill_and_sum(first, here, 1), 6000);

  Kokkos::deep_copy(second, there, 9);
  Kokkos::fence();
  EXPECT_EQ(test::to_vector(there), std::vector<int>(1000, 9));
}

TEST_F(SeveralGpus, MpiRanksTakeThemInTurn) {
  for (const int rank : {1, Kokkos::num_devices()}) {
    setenv("OMPI_COMM_WORLD_LOCAL_RANK", std::to_string(rank).c_str(), 1);
    Kokkos::finalize();
    Kokkos::initialize(Kokkos::InitializationSettings().set_map_device_id_by("mpi_rank"));
    EXPECT_EQ(Kokkos::device_id(), rank == 1 ? 1 : 0);
    EXPECT_EQ(fill_and_sum(Gpu(), Kokkos::View<int*>("view", 10), 3), 30);
  }
  unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
}
#endif
