// DualView: its marks, its copies, and new extents.
#include <Kokkos_DualView.hpp>

#include "support/test.hpp"

using Kokkos::DualView;
using Kokkos::HostSpace;
using Ints = std::vector<int>;

static_assert(Kokkos::is_dual_view_v<const DualView<int*>> && !Kokkos::is_dual_view_v<Kokkos::View<int*>>);
static_assert(DualView<int* [3]>::rank() == 2 && DualView<int*>::t_host_const_um::memory_traits::is_unmanaged);

namespace {

template <class Space>
DualView<int*, Space> synced(const Ints& values) {
  DualView<int*, Space> dual("dual", values.size());
  for (std::size_t i = 0; i < values.size(); ++i) dual.h_view(i) = values[i];
  dual.modify_host();
  dual.sync_device();
  return dual;
}

template <class Dual>
bool holds(const Dual& dual, const Ints& host, const Ints& device) {
  return test::to_vector(dual.view_host()) == host && test::to_vector(dual.view_device()) == device;
}

}  // namespace

SPACE_TEST(DualView, CarriesValuesBothWays) {
  using Dual = DualView<int* [2], Kokkos::LayoutRight, Space>;
  Dual dual("field", 3);
  EXPECT_TRUE(dual.is_allocated() && dual.extent(0) == 3 && dual.extent_int(1) == 2 && dual.span() == 6);
  EXPECT_EQ(dual.h_view.data() != dual.d_view.data(), test::is_gpu<Space>);
  EXPECT_EQ(Dual::template get_device_side<HostSpace>(), test::is_gpu<Space> ? 0 : 1);

  dual.h_view(2, 1) = 5;
  dual.template modify<typename Dual::host_mirror_space>();
  EXPECT_EQ(dual.template need_sync<Space>(), test::is_gpu<Space>);
  dual.template sync<Space>();
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3),
      KOKKOS_LAMBDA(int i) { dual.d_view(i, 0) = dual.template view<Space>()(i, 1) + i; });
  Dual copy = dual;
  copy.template modify<Space>();
  dual.sync_host(Space());
  Space().fence();
  EXPECT_TRUE(dual.h_view(1, 0) == 1 && dual.h_view(2, 0) == 7 && !copy.need_sync_host());

  const DualView<const int**, Kokkos::LayoutRight, Space> constant = dual;
  auto& host = constant.template view<HostSpace>();
  EXPECT_EQ(host(2, 0), 7);
}

SPACE_TEST(DualView, ModifiedOnBothSidesIsReportedAndLosesNothing) {
  auto dual = synced<Space>({1, 2});
  dual.h_view(0) = 8;
  dual.modify_host();
  Kokkos::deep_copy(dual.d_view, 9);
  if constexpr (test::is_gpu<Space>) {
    EXPECT_ERROR(dual.modify_device(), "modify", "\"dual\"", "both the host and the device", "clear_sync_state");
    EXPECT_ERROR(dual.sync_host(), "sync", "both");
    EXPECT_ERROR(dual.sync_device(), "sync", "both");
    auto other = synced<Space>({0, 0});
    EXPECT_ERROR(Kokkos::deep_copy(other, dual), "deep_copy", "both");
    dual.resize(3);
    EXPECT_TRUE(holds(dual, {8, 2, 0}, {9, 9, 0}));
    EXPECT_ERROR(dual.sync_host(), "both");
    dual.resize(2);
    dual.clear_sync_state();
  }
  dual.modify_device();
  dual.sync_host();
  EXPECT_TRUE(holds(dual, {9, 9}, {9, 9}));
}

SPACE_TEST(DualView, ResizeKeepsValuesAndMarks) {
  auto dual = synced<Space>({1, 2});
  auto old = dual;
  Kokkos::resize(dual, 3);
  EXPECT_TRUE(holds(dual, {1, 2, 0}, {1, 2, 0}) && dual.d_view.label() == "dual");
  EXPECT_TRUE(dual.need_sync_host() == test::is_gpu<Space> && !old.need_sync_host());
  dual.h_view(2) = 3;
  dual.modify_host();
  dual.resize(Kokkos::view_alloc(Space()), 4);
  dual.sync_device();
  EXPECT_TRUE(holds(dual, {1, 2, 3, 0}, {1, 2, 3, 0}));

  Kokkos::deep_copy(dual.d_view, 6);
  dual.modify_device();
  EXPECT_ERROR(dual.resize(-1), "\"dual\"", "negative");
  EXPECT_ERROR(dual.realloc(-1), "\"dual\"", "negative");
  Kokkos::resize(Kokkos::WithoutInitializing, dual, 1);
  dual.sync_host();
  EXPECT_TRUE(holds(dual, {6}, {6}) && holds(old, {1, 2}, {1, 2}));

  for (const std::size_t size : {1, 2}) {
    dual.modify_host();
    Kokkos::realloc(dual, size);
    EXPECT_TRUE(holds(dual, Ints(size), Ints(size)) && !dual.need_sync_device());
  }
}

SPACE_TEST(DualView, AfterAResizeTheHostMayBeMarkedByAssignment) {
  for (const bool counts_on : {true, false}) {
    auto dual = synced<Space>({1});
    dual.resize(2);
    dual.h_view(1) = 2;
    dual.modified_host() = counts_on ? dual.modified_device() + 1 : 1;
    EXPECT_FALSE(dual.need_sync_host());
    dual.sync_device();
    EXPECT_TRUE(holds(dual, {1, 2}, {1, 2}));
  }
}

SPACE_TEST(DualView, StartsEmptyOrFromViews) {
  using Dual = DualView<int*, Space>;
  Dual dual;
  dual.modify_host();
  dual.modify_device();
  dual.sync_host();
  EXPECT_FALSE(dual.is_allocated() || dual.need_sync_device());

  dual.d_view = test::to_view<Space>(Ints{4, 5});
  dual.h_view = Kokkos::create_mirror_view(dual.d_view);
  dual.modify_device();
  dual.sync_host();
  EXPECT_TRUE(holds(Dual(dual.d_view, dual.h_view), {4, 5}, {4, 5}));
  EXPECT_ERROR(Dual(dual.d_view, typename Dual::t_host("long", 3)), "\"values\"", "(2)", "\"long\"", "(3)");
  if (!test::is_gpu<Space>) {
    EXPECT_ERROR(Dual(dual.d_view, Kokkos::create_mirror(dual.d_view)), "one allocation");
  }
}

SPACE_TEST(DualView, SubviewsAndDeepCopy) {
  auto whole = synced<Space>({1, 2, 3});
  DualView<int*, Space> tail = Kokkos::subview(whole, std::pair(1, 3));
  auto source = synced<Space>({7, 8});
  whole.h_view(0) = 4;
  whole.modify_host();
  Kokkos::deep_copy(tail, source);
  whole.sync_device();
  EXPECT_TRUE(holds(whole, {4, 7, 8}, {4, 7, 8}));

  source.h_view(1) = 9;
  source.modify_host();
  Kokkos::deep_copy(Space(), tail, source);
  whole.sync_device();
  EXPECT_TRUE(holds(whole, {4, 7, 9}, {4, 7, 9}));
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
TEST(DualView, InSharedMemoryIsOneAllocationWithTwoTypes) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  DualView<int*, Kokkos::SharedSpace> dual("shared", 2);
  static_assert(std::is_same_v<decltype(dual.view<Host>())::execution_space, Host>);
  dual.modify_host();
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), dual.d_view, 3);
  dual.modify_device();
  dual.sync<Host>();
  EXPECT_TRUE(dual.h_view.data() == dual.d_view.data() && dual.h_view(1) == 3 && !dual.need_sync_host());
}

SPACE_TEST(DualView, InPinnedMemoryTheHostWaitsForAGpu) {
  DualView<int*, Kokkos::SharedHostPinnedSpace> dual("pinned", 2);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { dual.d_view(i) = 3; });
  dual.modify<Space>();
  EXPECT_TRUE(dual.need_sync<HostSpace>() || !test::is_gpu<Space>);
  dual.sync<HostSpace>();
  EXPECT_TRUE(dual.h_view(1) == 3 && !dual.need_sync<HostSpace>());
}
#endif

TEST(DualView, OfViewsCountsThemOnTheHostOnly) {
  const Kokkos::View<int*> inner("inner", 1);
  {
    DualView<Kokkos::View<int*>*> outer(Kokkos::view_alloc("outer", Kokkos::SequentialHostInit), 2);
    outer.h_view(0) = outer.h_view(1) = inner;
    outer.modify_host();
    outer.sync_device();
    outer.resize(Kokkos::view_alloc(Kokkos::SequentialHostInit), 1);
    EXPECT_EQ(inner.use_count(), 2);
  }
  EXPECT_EQ(inner.use_count(), 1);
}
