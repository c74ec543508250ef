// Which GPU a process takes. The choice itself needs no GPU, so these tests make it among eight.
#include <sporos/runtime/device_choice.hpp>

#include <set>

#include "support/restart.hpp"

namespace {

class DeviceChoice : public test::Restart {
 protected:
  static int chosen(const char* device_id = nullptr, const char* mapping = nullptr) {
    Kokkos::Impl::Settings settings{};
    settings.device_id = {"--kokkos-device-id", device_id};
    settings.map_device_id_by = {"--kokkos-map-device-id-by", mapping};
    return Kokkos::Impl::choose_device(settings, 8);
  }
};

}  // namespace

TEST_F(DeviceChoice, EachLaunchersLocalRankComesBeforeSlurms) {
  set_variable("SLURM_LOCALID", "1");
  EXPECT_EQ(chosen(), 1);
  for (const char* const name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MVP_COMM_WORLD_LOCAL_RANK",
                                 "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "PMI_LOCAL_RANK", "FLUX_TASK_LOCAL_ID"}) {
    set_variable(name, "11");
    EXPECT_EQ(chosen(), 3) << name;
    EXPECT_EQ(chosen("6"), 6) << name;
    unsetenv(name);
  }
  EXPECT_ERROR(chosen("8"), "Device ID 8", "--kokkos-device-id", "8 GPU(s)");
}

TEST_F(DeviceChoice, IdsAndRanksArePositionsInTheVisibleDevices) {
  set_variable("KOKKOS_VISIBLE_DEVICES", "5,2, 7");
  EXPECT_EQ(chosen(), 5);
  EXPECT_EQ(chosen("2"), 7);
  set_variable("FLUX_TASK_LOCAL_ID", "4");
  EXPECT_EQ(chosen(), 2);
  const std::set<int> visible = {2, 5, 7};
  for (int draw = 0; draw < 100; ++draw) EXPECT_EQ(visible.count(chosen(nullptr, "random")), 1U);
  EXPECT_ERROR(chosen("3"), "Device ID 3", "KOKKOS_VISIBLE_DEVICES", "from 0 to 2");
}

TEST_F(DeviceChoice, RefusesABadListOfVisibleDevices) {
  for (const char* const list : {"first", "0,", ",1", "0;1", "0 1", "0,8", "-1", "99999999999999999999"}) {
    set_variable("KOKKOS_VISIBLE_DEVICES", list);
    EXPECT_ERROR(chosen(), "KOKKOS_VISIBLE_DEVICES", list);
  }
}

TEST_F(DeviceChoice, EachRankTakesTheGpuOfItsCTestResourceGroup) {
  set_variable("CTEST_KOKKOS_DEVICE_TYPE", "gpus");
  EXPECT_EQ(chosen(), 0);  // CTest was given no resource specification file
  set_variable("CTEST_RESOURCE_GROUP_COUNT", "2");
  set_variable("CTEST_RESOURCE_GROUP_0_GPUS", "id:4,slots:1");
  set_variable("CTEST_RESOURCE_GROUP_1_GPUS", "id:6,slots:4;id:3,slots:1");
  EXPECT_EQ(chosen(), 4);
  EXPECT_EQ(chosen(nullptr, "random"), 4);
  EXPECT_EQ(chosen("1"), 1);
  set_variable("OMPI_COMM_WORLD_LOCAL_RANK", "1");
  EXPECT_EQ(chosen(), 6);

  set_variable("CTEST_RESOURCE_GROUP_1_GPUS", "id:card0,slots:1");
  EXPECT_ERROR(chosen(), "CTEST_RESOURCE_GROUP_1_GPUS", "card0");
  set_variable("CTEST_RESOURCE_GROUP_1_GPUS", "id:9,slots:1");
  EXPECT_ERROR(chosen(), "Device ID 9", "CTest");
  set_variable("CTEST_KOKKOS_DEVICE_TYPE", "cards");
  EXPECT_ERROR(chosen(), "CTEST_RESOURCE_GROUP_1_CARDS", "RESOURCE_GROUPS");
  set_variable("OMPI_COMM_WORLD_LOCAL_RANK", "2");
  EXPECT_ERROR(chosen(), "local rank 2", "CTEST_RESOURCE_GROUP_COUNT is 2");
}

#if SPOROS_HAS_GPU
TEST_F(DeviceChoice, InitializeTakesTheChosenGpu) {
  const int last = Kokkos::num_devices() - 1;
  set_variable("KOKKOS_VISIBLE_DEVICES", "0," + std::to_string(last));
  start({"--kokkos-device-id=1"});
  EXPECT_EQ(Kokkos::device_id(), last);
  EXPECT_EQ(Kokkos::DefaultExecutionSpace().impl_device(), last);
}
#endif
