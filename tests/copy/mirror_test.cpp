// Mirrors, resize and realloc.
#include "support/test.hpp"

using Kokkos::HostSpace;
using Kokkos::View;
using Kokkos::WithoutInitializing;

SPACE_TEST(Mirror, IsTheViewItselfOnlyWhereThatWillDo) {
  const View<int* [2], Space> view("field", 3);
  const bool same = !test::is_gpu<Space>;
  EXPECT_EQ(create_mirror_view(view).data() == view.data(), same);
  EXPECT_EQ(create_mirror_view(WithoutInitializing, HostSpace(), view).data() == view.data(), same);
  EXPECT_EQ(create_mirror_view(Space(), view).data(), view.data());
  EXPECT_NE(create_mirror_view(View<const int* [2], Space>(view)).data(), view.data());

  const typename View<int* [2], Space>::HostMirror mirror = create_mirror(view);
  EXPECT_TRUE(mirror.data() != view.data() && mirror.label() == "field_mirror" && mirror.extent(0) == 3);
  EXPECT_EQ(mirror(2, 1), 0);
  mirror(2, 1) = 8;
  const auto back = create_mirror_view_and_copy(Kokkos::view_alloc(Space(), typename Space::memory_space()), mirror);
  EXPECT_EQ(create_mirror_view_and_copy(back)(2, 1), 8);
  EXPECT_EQ(test::to_vector(Kokkos::subview(back, Kokkos::ALL, 1)), (std::vector<int>{0, 0, 8}));
  EXPECT_EQ(test::on_host(View<int*, Space>()).size(), 0U);
}

SPACE_TEST(Resize, KeepsTheCommonPart) {
  View<int**, Space> view("field", 3, 4);
  Kokkos::deep_copy(view, 7);
  const auto old = view;
  Kokkos::resize(view, 3, 4);
  EXPECT_EQ(view.data(), old.data());

  Kokkos::resize(view, 5, 2);
  EXPECT_TRUE(view.label() == "field" && old.extent(0) == 3 && old.use_count() == 1);
  EXPECT_EQ(test::to_vector(Kokkos::subview(view, Kokkos::ALL, 1)), (std::vector<int>{7, 7, 7, 0, 0}));

  EXPECT_ERROR(Kokkos::resize(view, -1, 2), "\"field\"", "negative");
  EXPECT_ERROR(Kokkos::resize(view, 1L << 24, 1L << 24), "Out of memory");
  Kokkos::resize(Kokkos::view_alloc(Space(), WithoutInitializing), view, typename Space::array_layout(2, 9));
  EXPECT_EQ(test::to_vector(Kokkos::subview(view, Kokkos::ALL, 1)), (std::vector<int>{7, 7}));

  View<int*, Space> unallocated;
  Kokkos::resize(WithoutInitializing, unallocated, 4);
  EXPECT_EQ(unallocated.size(), 4U);
}

TEST(Resize, OfViewsKeepsTheirCounts) {
  const View<int*> inner("inner", 1);
  View<View<int*>*, HostSpace> outer(Kokkos::view_alloc("outer", Kokkos::SequentialHostInit), 2);
  outer(0) = outer(1) = inner;
  Kokkos::resize(Kokkos::view_alloc(Kokkos::SequentialHostInit), outer, 1);
  EXPECT_TRUE(outer(0) == inner && inner.use_count() == 2);
}

SPACE_TEST(Realloc, GivesFreshElements) {
  auto view = test::to_view<Space>(std::vector<int>{1, 2});
  EXPECT_ERROR(Kokkos::realloc(view, -4), "negative");
  Kokkos::realloc(WithoutInitializing, view, 2);
  EXPECT_EQ(test::to_vector(view), (std::vector<int>{1, 2}));
  Kokkos::realloc(view, 2);
  EXPECT_EQ(test::to_vector(view), (std::vector<int>{0, 0}));
  Kokkos::realloc(view, 3);
  EXPECT_TRUE(test::to_vector(view) == (std::vector<int>{0, 0, 0}) && view.label() == "values");
}
