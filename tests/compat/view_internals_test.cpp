// Kokkos's internal names for layouts, mappings and team members, used as Cabana, EKAT and pykokkos-base use them.
#include <Kokkos_DualView.hpp>

#include "support/test.hpp"

using Kokkos::ALL;
using Kokkos::View;
using Ints = std::vector<int>;

namespace {

/// A matrix whose columns start `Gap` elements after the end of the one before. If not `Regular`, it denies having
/// strides.
template <std::size_t Gap, bool Regular = true>
struct Columns {
  using array_layout = Columns;
  enum { is_extent_constructible = 1 };

  KOKKOS_FUNCTION explicit constexpr Columns(std::size_t rows = 0, std::size_t columns = 0)
      : dimension{rows, columns} {}
  std::size_t dimension[Kokkos::ARRAY_LAYOUT_MAX_RANK];
};

}  // namespace

template <class Dimension, std::size_t Gap, bool Regular>
struct Kokkos::Impl::ViewOffset<Dimension, Columns<Gap, Regular>, void> {
  using is_mapping_plugin = std::true_type;
  using is_regular = std::bool_constant<Regular>;
  using array_layout = Columns<Gap, Regular>;

  ViewOffset() = default;
  KOKKOS_FUNCTION ViewOffset(std::integral_constant<unsigned, 0> /*padding*/, const array_layout& given)
      : m_dim(given.dimension[0], given.dimension[1], 0, 0, 0, 0, 0, 0) {}

  KOKKOS_FUNCTION std::size_t operator()(std::size_t row, std::size_t column) const {
    return row + column * stride_1();
  }
  KOKKOS_FUNCTION array_layout layout() const { return array_layout(m_dim.N0, m_dim.N1); }
  KOKKOS_FUNCTION std::size_t dimension_0() const { return m_dim.N0; }
  KOKKOS_FUNCTION std::size_t dimension_1() const { return m_dim.N1; }
  KOKKOS_FUNCTION std::size_t stride_0() const { return m_dim.N7; }
  KOKKOS_FUNCTION std::size_t stride_1() const { return m_dim.N0 + Gap; }
  KOKKOS_FUNCTION std::size_t span() const { return stride_1() * m_dim.N1; }

  Dimension m_dim;
};

static_assert(sizeof(Kokkos::Impl::ViewDimension<0, 4, 3>) == sizeof(std::size_t));
static_assert(Kokkos::Impl::ViewDimension<0, 4>(7, 0, 0, 0, 0, 0, 0, 0).extent(0) == 7);
static_assert(Kokkos::Impl::ViewDimension<0, 4>::N1 == 4 && Kokkos::Impl::ViewDimension<0, 4>::rank_dynamic == 1);

static_assert(Kokkos::Impl::ViewMapping<View<const int*>::traits, View<int*>::traits, void>::is_assignable);
static_assert(!Kokkos::Impl::ViewMapping<View<int*>::traits, View<const int*>::traits, void>::is_assignable);

#if defined(KOKKOS_ENABLE_CUDA)
static_assert(std::is_same_v<Kokkos::Impl::CudaTeamMember, Kokkos::TeamPolicy<Kokkos::Cuda>::member_type>);

TEST(ViewInternals, TheDeviceArchitectureIsInHundreds) {
  const cudaDeviceProp device = Kokkos::Cuda().cuda_device_prop();
  EXPECT_EQ(Kokkos::Cuda::device_arch(), Kokkos::Cuda::size_type(100 * device.major + device.minor));
}
#elif defined(KOKKOS_ENABLE_HIP)
static_assert(std::is_same_v<Kokkos::Impl::HIPTeamMember, Kokkos::TeamPolicy<Kokkos::HIP>::member_type>);
#endif

namespace {

template <class Space>
View<int*, Space> numbers(int count) {
  const View<int*, Space> all("numbers", count);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, count), KOKKOS_LAMBDA(int i) { all(i) = i; });
  return all;
}

template <class T, class Device>
std::size_t padded_length(const View<T*, Device, void, void>& view) {
  return view.size();
}
template <class T, class Device>
std::size_t plain_length(const View<T*, Device>& view) {
  return view.size();
}

}  // namespace

SPACE_TEST(ViewInternals, AViewOffsetIsALayout) {
  const auto memory = numbers<Space>(15);
  const View<int* [3], Columns<3>, Space, Kokkos::MemoryUnmanaged> fixed(memory.data(), Columns<3>(2));
  const View<int**, Columns<3>, Space> matrix = fixed;
  EXPECT_EQ(matrix.span(), 15U);
  EXPECT_EQ(matrix.stride(1), 5U);
  EXPECT_EQ(matrix.layout().dimension[1], 3U);
  EXPECT_EQ(test::to_vector(Kokkos::subview(matrix, 1, ALL)), Ints({1, 6, 11}));

  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int column) { fixed(0, column) = -column; });
  EXPECT_EQ(test::to_vector(memory), Ints({0, 1, 2, 3, 4, -1, 6, 7, 8, 9, -2, 11, 12, 13, 14}));
  EXPECT_EQ(test::on_host(matrix)(0, 2), -2);

  const View<int**, Columns<3>, Space> wider("wider", 2, 4);
  EXPECT_EQ(wider.span(), 20U);
  EXPECT_EQ(decltype(wider)().size(), 0U);
  EXPECT_ERROR((void)decltype(fixed)(wider), "static extent", "4", "3");
}

TEST(ViewInternals, AViewOffsetNeedsNoStrides) {
  const View<int**, Columns<1, false>, Kokkos::HostSpace> matrix("matrix", 2, 2);
  static_assert(!decltype(matrix)::is_always_strided());
  Kokkos::deep_copy(matrix, 4);
  EXPECT_EQ(Ints(matrix.data(), matrix.data() + matrix.span()), Ints({4, 4, 0, 4, 4, 0}));
}

SPACE_TEST(ViewInternals, AMapWithAnotherFirstStrideMakesASlice) {
  using Box = View<int***, Kokkos::LayoutRight, Space>;
  const auto memory = numbers<Space>(24);
  const View<int****, Kokkos::LayoutRight, Space> whole(memory.data(), 2, 3, 2, 2);
  EXPECT_EQ(&whole.impl_map().reference(1, 2, 0, 1, 0), memory.data() + 21);

  auto map = Box(whole.data() + whole.impl_map().m_impl_offset(0, 1, 0, 0), 2, 2, 2).impl_map();
  map.m_impl_offset.m_stride = whole.impl_map().stride_0();
  const typename Box::const_type middle(memory.impl_track(), map);
  EXPECT_EQ(memory.use_count(), 2);
  EXPECT_FALSE(middle.span_is_contiguous());
  EXPECT_ERROR((void)middle.to_mdspan(), "first stride", "12", "4");

  const View<int*, Space> packed("packed", 8);
  Kokkos::deep_copy(Box(packed.data(), 2, 2, 2), Kokkos::subview(middle, Kokkos::make_pair(0, 2), ALL, ALL));
  EXPECT_EQ(test::to_vector(packed), Ints({4, 5, 6, 7, 16, 17, 18, 19}));

  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 2),
      KOKKOS_LAMBDA(int i, int& part) { part += Box(memory.impl_track(), map).impl_map().reference(i, 1, 1); }, sum);
  EXPECT_EQ(sum, 7 + 19);
}

TEST(ViewInternals, TheStrideOfLayoutLeftIsItsSecond) {
  using Box = View<int***, Kokkos::LayoutLeft, Kokkos::HostSpace>;
  int memory[20] = {};
  const Box box(memory, 2, 2, 2);
  auto map = box.impl_map();
  map.m_impl_offset.m_stride = 5;
  EXPECT_FALSE(box.impl_track().has_record());
  EXPECT_EQ(&Box(box.impl_track(), map)(1, 1, 1), memory + 16);
}

TEST(ViewInternals, AnAtomicReferenceIsMadeFromAPointer) {
  using Counters = View<int*, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Atomic>>;
  int count = 5;
  const Counters::reference_type counter{&count, Kokkos::Impl::AtomicViewConstTag{}};
  counter.inc();
  counter.inc();
  counter.dec();
  EXPECT_EQ(count, 6);
}

SPACE_TEST(ViewInternals, ADualViewOnADeviceMatchesTheSpellingsOfKokkos4And5) {
  using Device = typename Space::device_type;
  Kokkos::DualView<int*, Device> dual("dual", 3);
  static_assert(std::is_same_v<typename decltype(dual)::t_dev, View<int*, Device>>);
  static_assert(std::is_same_v<typename decltype(dual)::t_dev_const, View<const int*, Device>>);
  EXPECT_EQ(padded_length(dual.view_device()), 3U);
  EXPECT_EQ(plain_length(dual.view_device()), 3U);

  struct Field : View<int*, Device> {};
  Field field;
#if defined(KOKKOS_COMPILER_GNU) && KOKKOS_COMPILER_GNU < 1100  // which cannot choose among bases that are both Views
  Kokkos::resize(Space(), static_cast<View<int*, Device>&>(field), 2);
#else
  Kokkos::resize(Space(), field, 2);
#endif
  const View<int*, Device, void, void> padded = field;
  dual.d_view = padded;
  EXPECT_EQ(field.use_count(), 3);
}

TEST(ViewInternals, ALayoutNamesTheOrderThatFollowsItsMemory) {
  using Kokkos::Iterate;
  using Kokkos::Impl::layout_iterate_type_selector;
  EXPECT_EQ(layout_iterate_type_selector<Kokkos::LayoutLeft>::outer_iteration_pattern, Iterate::Left);
  EXPECT_EQ(layout_iterate_type_selector<Kokkos::LayoutRight>::inner_iteration_pattern, Iterate::Right);
  EXPECT_EQ(layout_iterate_type_selector<Kokkos::LayoutStride>::inner_iteration_pattern, Iterate::Default);
  EXPECT_EQ(Kokkos::layout_iterate_type_selector<Columns<1>>::outer_iteration_pattern, Iterate::Default);
}
