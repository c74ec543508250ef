// DynamicView: growth, and copies across the borders of its allocations.
#include <Kokkos_DynamicView.hpp>

#include <numeric>

#include "support/test.hpp"

using Kokkos::Experimental::DynamicView;
using Ints = std::vector<int>;

static_assert(Kokkos::is_dynamic_view_v<const DynamicView<int*>> && !Kokkos::is_view_v<DynamicView<int*>>);

namespace {

template <class Dynamic>
Ints values_of(const Dynamic& dynamic) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), dynamic);
  Ints values(host.size());
  for (std::size_t i = 0; i < host.size(); ++i) values[i] = host(i);
  return values;
}

}  // namespace

SPACE_TEST(DynamicView, GrowsUnderAllItsCopies) {
  DynamicView<int*, Space> array("array", 5, 100);
  const auto copy = array;
  EXPECT_TRUE(array.chunk_size() == 8 && !array.is_allocated() && array.use_count() == 2 && copy.label() == "array");

  Ints expected;
  for (const int size : {3, 8, 41, 9, 100, 0, 17}) {
    const int old_size = array.extent_int(0);
    array.resize_serial(size);
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(std::min(old_size, size), size),
        KOKKOS_LAMBDA(int i) { copy(i) = 1000 * int(copy.size()) + i; });
    expected.resize(size);
    for (int i = old_size; i < size; ++i) expected[i] = 1000 * size + i;
    EXPECT_EQ(values_of(DynamicView<const int*, Space>(copy)), expected);
  }
  EXPECT_ERROR(array.resize_serial(101), "\"array\"", "101", "100");
  EXPECT_ERROR(array.resize_serial(-1), "-1");
  EXPECT_TRUE(values_of(array) == expected && array.allocation_extent() == 24);
}

SPACE_TEST(DynamicView, CopiesTheCommonPart) {
  DynamicView<int*, Space> first("first", 4, 50), second("second", 16, 50);
  for (const int size : {5, 20, 30}) first.resize_serial(size);
  for (const int size : {1, 35}) second.resize_serial(size);
  Ints expected(40);
  std::iota(expected.begin(), expected.end(), 0);
  const auto view = test::to_view<Space>(expected);

  Kokkos::deep_copy(first, view);
  Kokkos::deep_copy(second, -1);
  Kokkos::deep_copy(Space(), second, first);
  Kokkos::deep_copy(view, second);
  std::fill(expected.begin() + 30, expected.begin() + 35, -1);
  EXPECT_EQ(test::to_vector(view), expected);

  const typename DynamicView<int*, Space>::HostMirror mirror = Kokkos::create_mirror(first);
  EXPECT_TRUE(mirror.size() == 30 && mirror.chunk_size() == 4 && mirror(29) == 0);
}

TEST(DynamicView, RejectsImpossibleSizes) {
  DynamicView<int*> empty;
  EXPECT_TRUE(empty.size() == 0 && values_of(empty).empty());
  EXPECT_ERROR(empty.resize_serial(1), "default-constructed");
  EXPECT_ERROR(DynamicView<int*>("bad", 4, -2), "\"bad\"", "-2");
}
