// HBWSpace, with and without hwloc.
#include "support/test.hpp"

using Kokkos::View;
using Kokkos::Experimental::HBWSpace;

namespace {

/// What two allocations print, as if they were the first of the process.
std::string warnings_from(const HBWSpace& memory) {
  Kokkos::Impl::warned_of_no_fast_node = false;
  Kokkos::Impl::warned_of_chosen_node = false;
  testing::internal::CaptureStderr();
  for (int i = 0; i < 2; ++i) {
    const View<int*, HBWSpace> view(Kokkos::view_alloc(memory, "view"), 1000);
    EXPECT_EQ(view(999), 0);
  }
  return testing::internal::GetCapturedStderr();
}

int lines_in(const std::string& text) { return static_cast<int>(std::count(text.begin(), text.end(), '\n')); }

}  // namespace

SPACE_TEST(HbwSpace, CopiesToAndFromOtherSpaces) {
  const View<int*, HBWSpace, Kokkos::MemoryTraits<Kokkos::Aligned>> fast("fast", 3);
  Kokkos::deep_copy(fast, test::to_view<Space>(std::vector{1, 2, 3}));
  const View<int*, Kokkos::HostSpace> as_host = fast;
  as_host(2) = 4;
  EXPECT_EQ(test::to_vector(Kokkos::create_mirror_view_and_copy(Space(), fast)), (std::vector{1, 2, 4}));
  EXPECT_TRUE((View<int*, HBWSpace>("empty", 0).is_allocated()));
}

TEST(HbwSpace, SaysOnceThatItIsOrdinaryMemory) {
  const std::string absent = warnings_from(HBWSpace(100000));
  EXPECT_TRUE(test::mentions(absent, {"NUMA node 100000", "ordinary memory"}));
  EXPECT_EQ(lines_in(absent), 1);
  // A machine with fast memory says nothing.
  EXPECT_LE(lines_in(warnings_from(HBWSpace())), 1);
#if !defined(KOKKOS_ENABLE_HWLOC)
  EXPECT_TRUE(test::mentions(warnings_from(HBWSpace()), {"ordinary memory", "no hwloc"}));
#endif
  EXPECT_ERROR(HBWSpace(-2), "node -2");
}

#if defined(KOKKOS_ENABLE_HWLOC)

TEST(HbwSpace, IsBoundToTheChosenNode) {
  hwloc_topology_t machine = Kokkos::Impl::NumaMachine::get().machine;
  const hwloc_obj* const node = hwloc_get_obj_by_type(machine, HWLOC_OBJ_NUMANODE, 0);
  const HBWSpace memory(static_cast<int>(node->os_index));
  if (test::mentions(warnings_from(memory), {"refuses to bind"})) GTEST_SKIP() << "This system does not bind memory.";

  const View<char*, HBWSpace> view(Kokkos::view_alloc(memory, "view"), 1 << 16);
  hwloc_nodeset_t nodes = hwloc_bitmap_alloc();
  hwloc_membind_policy_t policy = HWLOC_MEMBIND_DEFAULT;
  EXPECT_EQ(hwloc_get_area_membind(machine, view.data(), view.size(), nodes, &policy, HWLOC_MEMBIND_BYNODESET), 0);
  EXPECT_TRUE(policy == HWLOC_MEMBIND_BIND && hwloc_bitmap_isequal(nodes, node->nodeset));
  hwloc_bitmap_free(nodes);
}

/// The fast nodes of a made-up machine, with two nodes on each of two packages and these bandwidths, as a bit mask.
static unsigned long fast_nodes(const std::vector<hwloc_uint64_t>& bandwidths, unsigned long cores = 0xf) {
  hwloc_topology_t machine = nullptr;
  hwloc_topology_init(&machine);
  hwloc_topology_set_synthetic(machine, "pack:2 [numa] [numa] pu:2");
  hwloc_topology_load(machine);
  for (unsigned index = 0; index < bandwidths.size(); ++index) {
    hwloc_obj_t node = hwloc_get_numanode_obj_by_os_index(machine, index);
    hwloc_location near{HWLOC_LOCATION_TYPE_CPUSET, {node->cpuset}};
    hwloc_memattr_set_value(machine, HWLOC_MEMATTR_ID_BANDWIDTH, node, &near, 0, bandwidths[index]);
  }
  hwloc_cpuset_t mine = hwloc_bitmap_alloc();
  hwloc_bitmap_from_ulong(mine, cores);
  hwloc_nodeset_t nodes = Kokkos::Impl::find_fast_nodes(machine, mine);
  const unsigned long mask = hwloc_bitmap_to_ulong(nodes);
  hwloc_bitmap_free(nodes);
  hwloc_bitmap_free(mine);
  hwloc_topology_destroy(machine);
  return mask;
}

TEST(HbwSpace, TakesTheFastestNodeOfEachPackageInUse) {
  EXPECT_EQ(fast_nodes({100, 400, 390, 100}), 0b0110U);
  EXPECT_EQ(fast_nodes({100, 400, 390, 100}, 0b1100), 0b0100U);
  EXPECT_EQ(fast_nodes({100, 100, 200, 200}), 0U);
  EXPECT_EQ(fast_nodes({}), 0U);
}

#endif
