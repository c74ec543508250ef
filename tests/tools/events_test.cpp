// What callbacks set by the program hear, and in which order.
#include <Kokkos_DualView.hpp>
#include <Kokkos_Graph.hpp>

#include "support/test.hpp"

namespace physics {
struct Predict {};
struct Step {
  KOKKOS_FUNCTION void operator()(int) const {}
  KOKKOS_FUNCTION void operator()(Predict, int) const {}
  KOKKOS_FUNCTION void operator()(int, int& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(int, int& sum, bool) const { ++sum; }
};
struct Once {
  KOKKOS_FUNCTION void operator()() const {}
  KOKKOS_FUNCTION void operator()(int& result) const { result = 1; }
};
}  // namespace physics

namespace {

namespace Tools = Kokkos::Tools;
namespace Hooks = Kokkos::Tools::Experimental;
using Lines = std::vector<std::string>;
using physics::Step;
using std::to_string;

Lines heard;
std::uint32_t last_device;
const void* last_data;

void hear(const std::string& kind, const std::string& detail) { heard.push_back(kind + " " + detail); }

template <char Kind>
void begin(const char* label, std::uint32_t device, std::uint64_t* id) {
  hear({Kind}, label);
  last_device = device;
  *id = Kind;
}
void end(std::uint64_t id) { hear("end", {static_cast<char>(id)}); }

template <char Sign>
void memory(Tools::SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
  hear({Sign}, label + (" " + to_string(bytes) + " ") + space.name);
  last_data = data;
}

/// Starts with no callbacks and nothing heard, and leaves no callbacks behind.
struct Listener {
  Listener() { heard.clear(); }
  ~Listener() { Hooks::set_callbacks({}); }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  static void to_kernels() {
    Hooks::set_begin_parallel_for_callback(begin<'f'>);
    Hooks::set_begin_parallel_reduce_callback(begin<'r'>);
    Hooks::set_begin_parallel_scan_callback(begin<'s'>);
    Hooks::set_end_parallel_for_callback(end);
    Hooks::set_end_parallel_reduce_callback(end);
    Hooks::set_end_parallel_scan_callback(end);
  }
  static Lines take() { return std::exchange(heard, {}); }
};

template <class Space>
std::string memory_name() {
  return Tools::make_space_handle(Space::memory_space::name()).name;
}

}  // namespace

SPACE_TEST(Events, ASingleIsAnOrdinaryKernelToAToolThatDoesNotKnowIt) {
  const Listener listener;
  const Kokkos::SinglePolicy<Space> once;
  int result = 0;
  Listener::to_kernels();
  Kokkos::single("plain", once, physics::Once());
  Kokkos::single("result", once, physics::Once(), result);
  EXPECT_EQ(Listener::take(), (Lines{"f plain", "end f", "r result", "end r"}));

  Hooks::set_begin_single_callback(begin<'1'>);
  Hooks::set_end_single_callback(end);
  Kokkos::single("plain", once, physics::Once());
  Kokkos::single("result", once, physics::Once(), result);
  Kokkos::parallel_for("loop", Kokkos::RangePolicy<Space>(0, 1), Step());
  EXPECT_EQ(Listener::take(), (Lines{"1 plain", "end 1", "1 result", "end 1", "f loop", "end f"}));
}

SPACE_TEST(Events, KernelsGoByLabelOrByType) {
  const Listener listener;
  Listener::to_kernels();
  const Kokkos::RangePolicy<Space> range(0, 3);
  int sum = 0;
  Kokkos::parallel_for("move", range, Step());
  Kokkos::parallel_reduce("count", range, Step(), sum);
  Kokkos::parallel_scan("place", range, Step(), sum);
  EXPECT_EQ(Listener::take(), (Lines{"f move", "end f", "r count", "end r", "s place", "end s"}));

  Kokkos::parallel_for(Kokkos::RangePolicy<Space, physics::Predict>(0, 3), Step());
  Kokkos::parallel_reduce(range, Step(), sum);
  Kokkos::parallel_scan("", range, Step(), sum);
  EXPECT_EQ(Listener::take(), (Lines{"f physics::Step/physics::Predict", "end f", "r physics::Step", "end r",
                                     "s physics::Step", "end s"}));
}

SPACE_TEST(Events, CarryTheirInstance) {
  const Listener listener;
  Hooks::set_begin_fence_callback(begin<'w'>);
  Hooks::set_end_fence_callback(end);
  Space().fence("mine");
  EXPECT_EQ(last_device, Hooks::device_id(Space()));
  EXPECT_EQ(last_device >> 24 << 24, Hooks::device_id_root<Space>());
  EXPECT_EQ(Hooks::identifier_from_devid(last_device).type, Hooks::DeviceTypeTraits<Space>::id);
  EXPECT_EQ(Hooks::identifier_from_devid(last_device).instance_id, 1U);
  Kokkos::fence("all");
  EXPECT_EQ(last_device, Hooks::device_id_root<Kokkos::DefaultExecutionSpace>());
  EXPECT_EQ(Listener::take(), (Lines{"w mine", "end w", "w all", "end w"}));

  const Space other = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
  Listener::to_kernels();
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(other, 0, 1), Step());
  EXPECT_TRUE(test::mentions(heard.at(heard.size() - 3), {"Kokkos Profile Tool Fence"}));
  other.fence();
  EXPECT_EQ(last_device, Hooks::device_id(other));
  EXPECT_NE(last_device, Hooks::device_id(Space()));
}

SPACE_TEST(Events, ShowTheLifeOfMemory) {
  const Listener listener;
  Listener::to_kernels();
  Hooks::set_allocate_data_callback(memory<'+'>);
  Hooks::set_deallocate_data_callback(memory<'-'>);
  const std::string place = memory_name<Space>();
  {
    const Kokkos::View<int*, Space> view("field", 3);
    EXPECT_EQ(last_data, view.data());
  }
  EXPECT_EQ(Listener::take(), (Lines{"+ field 12 " + place, "f Kokkos::View::initialization [field] via memset",
                                     "end f", "- field 12 " + place}));

  Kokkos::kokkos_free<Space>(Kokkos::kokkos_malloc<Space>("raw", 5));
  const typename Space::memory_space space;
  space.deallocate("direct", space.allocate("direct", 7), 7);
  EXPECT_EQ(Listener::take(),
            (Lines{"+ raw 5 " + place, "- raw 5 " + place, "+ direct 7 " + place, "- direct 7 " + place}));
}

SPACE_TEST(Events, ShowEachDeepCopyOnce) {
  const Kokkos::View<int**, Kokkos::LayoutLeft, Space> left("left", 2, 3);
  const Kokkos::View<int**, Kokkos::LayoutRight, Space> right("right", 2, 3);
  const Kokkos::View<int, Space> one("one");
  const std::string place = memory_name<Space>();
  const Listener listener;
  Listener::to_kernels();
  Hooks::set_begin_deep_copy_callback([](Tools::SpaceHandle to_space, const char* to, const void*,
                                         Tools::SpaceHandle from_space, const char* from, const void*,
                                         std::uint64_t bytes) {
    hear(std::string(to) + "=" + from + " " + to_string(bytes), std::string(to_space.name) + "=" + from_space.name);
  });
  Hooks::set_end_deep_copy_callback([] { heard.emplace_back("copied"); });

  Kokkos::deep_copy(left, right);
  EXPECT_EQ(Listener::take(),
            (Lines{"left=right 24 " + place + "=" + place, "f Kokkos::ViewCopy-2D", "end f", "copied"}));
  Kokkos::deep_copy(left, 7);
  EXPECT_EQ(Listener::take(), (Lines{"left=Scalar 24 " + place + "=Host", "f Kokkos::ViewFill-2D", "end f", "copied"}));
  int value = 0;
  Kokkos::deep_copy(value, one);
  EXPECT_EQ(Listener::take(), (Lines{"Scalar=one 4 Host=" + place, "copied"}));

  const Kokkos::View<int**, Kokkos::LayoutRight, Space> small("small", 1, 1);
  heard.clear();
  EXPECT_ERROR(Kokkos::deep_copy(left, small), "extents");
  Kokkos::deep_copy(Space(), left, 0);
  EXPECT_EQ(Listener::take(),
            (Lines{"left=small 24 " + place + "=" + place, "copied", "left=Scalar 24 " + place + "=Host", "copied"}));
}

SPACE_TEST(Events, LeaveOutKernelsThatAGraphOnlyRecords) {
  const Listener listener;
  Listener::to_kernels();
  const auto graph = Kokkos::Experimental::create_graph(Space());
  graph.root_node().then_parallel_for("node", 3, Step());
  EXPECT_EQ(Listener::take(), Lines{});
  graph.submit();
  EXPECT_EQ(Listener::take(), Kokkos::Impl::has_native_graphs<Space> ? Lines{} : (Lines{"f node", "end f"}));
  Kokkos::parallel_for("after", Kokkos::RangePolicy<Space>(0, 3), Step());
  EXPECT_EQ(Listener::take(), (Lines{"f after", "end f"}));
}

TEST(Events, FollowADualView) {
  Kokkos::DualView<int*> dual("pair", 4);
  const Listener listener;
  Hooks::set_dual_view_modify_callback([](const char* label, const void*, bool device) {
    hear(label, device ? "changed on device" : "changed on host");
  });
  Hooks::set_dual_view_sync_callback(
      [](const char* label, const void*, bool device) { hear(label, device ? "to device" : "to host"); });
  dual.modify_host();
  dual.sync_device();
  dual.sync_device();
  dual.modify_device();
  dual.sync_host();
  const Lines expected = {"pair changed on host", "pair to device", "pair changed on device", "pair to host"};
  EXPECT_EQ(Listener::take(), SPOROS_HAS_GPU ? expected : Lines{});
}

TEST(Events, ComeFromTheProgramToo) {
  const Listener listener;
  Listener::to_kernels();
  Hooks::set_push_region_callback([](const char* label) { hear("push", label); });
  Hooks::set_pop_region_callback([] { heard.emplace_back("pop"); });
  Hooks::set_create_profile_section_callback([](const char*, std::uint32_t* id) { *id = 5; });
  Hooks::set_start_profile_section_callback([](std::uint32_t id) { hear("start", to_string(id)); });
  Hooks::set_stop_profile_section_callback([](std::uint32_t id) { hear("stop", to_string(id)); });
  Hooks::set_destroy_profile_section_callback([](std::uint32_t id) { hear("destroy", to_string(id)); });
  Hooks::set_profile_event_callback([](const char* label) { hear("mark", label); });
  Hooks::set_declare_metadata_callback([](const char* key, const char* value) { hear(key, value); });
  {
    const Kokkos::Profiling::ScopedRegion region("step");
    const Kokkos::Profiling::ProfilingSection section("io");
    section.start();
    Kokkos::Profiling::markEvent("now");
    section.stop();
    std::uint64_t id = 0;
    Kokkos::Profiling::beginParallelScan("own", 0, &id);
    Kokkos::Profiling::endParallelScan(id);
    Tools::declareMetadata("mesh", "fine");
  }
  EXPECT_EQ(Listener::take(),
            (Lines{"push step", "start 5", "mark now", "stop 5", "s own", "end s", "mesh fine", "destroy 5", "pop"}));
}

TEST(Callbacks, CanBePausedSavedAndRemoved) {
  const Listener listener;
  EXPECT_FALSE(Kokkos::Profiling::profileLibraryLoaded());
  Kokkos::Profiling::Experimental::set_profile_event_callback([](const char* label) { heard.emplace_back(label); });
  EXPECT_TRUE(Kokkos::Profiling::profileLibraryLoaded());
  Hooks::resume_tools();
  Tools::markEvent("first");
  Hooks::pause_tools();
  Hooks::pause_tools();
  Tools::markEvent("paused");
  Hooks::resume_tools();
  Tools::markEvent("resumed");

  const auto saved = Hooks::get_callbacks();
  Hooks::set_profile_event_callback(nullptr);
  EXPECT_FALSE(Kokkos::Profiling::profileLibraryLoaded());
  Tools::markEvent("removed");
  Hooks::set_callbacks(saved);
  Tools::markEvent("restored");
  EXPECT_EQ(Listener::take(), (Lines{"first", "resumed", "restored"}));
}
