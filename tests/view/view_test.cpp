// A View's types, extents, ownership, conversions and elements.
#include "support/test.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;

using Mixed = View<const double** [3][4], LayoutLeft, HostSpace>;
static_assert(Mixed::rank == 4 && Mixed::rank() == 4 && Mixed::rank_dynamic() == 2);
static_assert(Mixed::static_extent(1) == 0 && Mixed::static_extent(2) == 3 && Mixed::static_extent(3) == 4);
static_assert(std::is_same_v<Mixed::non_const_data_type, double** [3][4]>);
static_assert(std::is_same_v<Mixed::HostMirror::value_type, double> && Kokkos::is_view_v<const Mixed>);
#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
static_assert(sizeof(View<double*>) <= 24);
#endif
static_assert(std::is_convertible_v<View<int*>, View<const int*>> &&
              !std::is_convertible_v<View<const int*>, View<int*>>);
static_assert(!std::is_convertible_v<View<int*>, View<int**>> && !std::is_convertible_v<View<int[2]>, View<int[3]>>);
static_assert(!std::is_convertible_v<View<int**, LayoutLeft>, View<int**, LayoutRight>>);
static_assert(std::is_convertible_v<View<int*>, View<int*, HostSpace>> == !SPOROS_HAS_GPU);
static_assert(Kokkos::is_always_assignable_v<View<int**>, View<int* [2]>>);
static_assert(!Kokkos::is_always_assignable_v<View<int* [2]>, View<int**>>);

TEST(View, LayoutsPlaceElementsAsDocumented) {
  const View<int** [4], LayoutLeft, HostSpace> left("left", 2, 3);
  const View<int** [4], LayoutRight, HostSpace> right("right", 2, 3, 4);
  const View<int***, LayoutStride, HostSpace> strided("strided", LayoutStride(2, 50, 3, 1, 4, 5));
  EXPECT_EQ(&left(1, 2, 3) - left.data(), 1 + 2 * 2 + 3 * 6);
  EXPECT_EQ(&right(1, 1, 2) - right.data(), 12 + 4 + 2);
  EXPECT_EQ(&strided(1, 2, 3) - strided.data(), 50 + 2 + 15);
  EXPECT_EQ(&right.access(1, 1, 2, 0, 0), &right(1, 1, 2));
  EXPECT_TRUE(left.stride(2) == 6 && right.stride_0() == 12 && right.extent(2) == 4 && right.extent(5) == 1);
  EXPECT_TRUE(right.span() == 24 && right.span_is_contiguous() && right.layout() == LayoutRight(2, 3, 4));
  EXPECT_TRUE(strided.size() == 24 && strided.span() == 68 && !strided.span_is_contiguous());
  EXPECT_EQ(decltype(right)::required_allocation_size(2, 3), 24 * sizeof(int));

  const int order[] = {1, 2, 0};
  const int extents[] = {2, 3, 4};
  EXPECT_TRUE(LayoutStride::order_dimensions(3, order, extents) == LayoutStride(2, 12, 3, 1, 4, 3));
}

TEST(View, OfCharactersTellsALabelFromMemory) {
  char memory[4] = {};
  using Chars = View<char*, HostSpace>;
  EXPECT_EQ(Chars("text", 4).label(), "text");
  EXPECT_EQ(Chars(memory, 4).data(), memory);
  EXPECT_EQ(Chars(Kokkos::view_wrap(memory), 4).data(), memory);
}

TEST(View, OffsetsDoNotWrap) {
  const View<char**, LayoutRight, HostSpace>::impl_mapping_type mapping =
      View<char**, LayoutRight, HostSpace>(nullptr, 100000, 100000).impl_mapping();
  EXPECT_EQ(mapping.offset(std::int64_t(99999), std::int64_t(99999)), 9999999999);
}

SPACE_TEST(View, RanksZeroAndEight) {
  const View<long, Space> sum("sum");
  const View<int******* [2], Space> all("all", 2, 1, 3, 1, 2, 2, 1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) {
        all(1, 0, 2, 0, 1, 1, 0, 1) = 9;
        for (std::size_t i = 0; i < all.span(); ++i) sum() += static_cast<long>(i + 1) * all.data()[i];
      });
  EXPECT_EQ(test::on_host(sum)(), 9 * 48);
}

SPACE_TEST(View, CopiesShareOwnershipExceptInKernels) {
  View<int*, Space> first("field", 4);
  View<const int*, Space> second = first;
  const View<int*, Space, Kokkos::MemoryUnmanaged> unmanaged = first;
  EXPECT_TRUE(first.use_count() == 2 && second.label() == "field" && second == first && unmanaged.use_count() == 0);

  const auto& same = second;
  second = same;
  first = {};
  EXPECT_TRUE(second.use_count() == 1 && !first.is_allocated() && first.label().empty() && first != second);

  {
    const auto body = KOKKOS_LAMBDA(int, int& count) {
      const auto copy = second;  // NOLINT(performance-unnecessary-copy-initialization)
      count = copy.use_count() > count ? copy.use_count() : count;
    };
    const int owners = second.use_count();  // nvcc's lambdas hold what they capture twice
    int most = 0;
    Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 100), body, Kokkos::Max<int>(most));
    EXPECT_LE(most, owners);
  }
  EXPECT_EQ(second.use_count(), 1);
}

TEST(View, ConversionsAreCheckedWhenTheTypesCannotTell) {
  const View<int**, LayoutRight, HostSpace> dynamic("field", 4, 3);
  const View<int* [3], LayoutRight, HostSpace> fixed = dynamic;
  const View<int**, LayoutStride, HostSpace> strided = fixed;
  const View<int[4][3], LayoutRight, HostSpace> back = strided;
  EXPECT_EQ(&back(3, 1), &dynamic(3, 1));

  using Five = View<int* [5], LayoutRight, HostSpace>;
  using Left = View<int**, LayoutLeft, HostSpace>;
  EXPECT_FALSE(Kokkos::is_assignable(Five(), dynamic));
  EXPECT_ERROR(Five{dynamic}, "\"field\"", "(4, 3)", "(4, 5)");
  EXPECT_ERROR(Left{strided}, "\"field\"", "strides (3, 1)");
  EXPECT_EQ(dynamic.use_count(), 4);
}

#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)  // which stops at a slice past the end
SPACE_TEST(View, AKernelMayWrapAndSliceWhatItDoesNotUse) {
  const View<int*, Space> memory("memory", 4);
  int starts = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& sum) {
        const View<int*, Space> wrapped(memory.data() + 1, -2);
        const View<int*, Space> whole(memory.data(), 4);
        sum += static_cast<int>(Kokkos::subview(whole, Kokkos::make_pair(3, 9)).data() - wrapped.data());
      },
      starts);
  EXPECT_EQ(starts, 2);
}
#endif

SPACE_TEST(View, ImpossibleExtentsAreErrors) {
  using Cube = View<double***, Space>;
  using Rows = View<double* [3], Space>;
  using Strided = View<double**, LayoutStride, Space>;
  EXPECT_ERROR(Cube("field", 2, -3, 4), "\"field\"", "(2, -3, 4)", "negative");
  EXPECT_ERROR(Cube("field", 2, std::size_t(0) - 1, 4), "negative");
  EXPECT_ERROR(Cube("field", 1LL << 30, 1LL << 30, 16), "\"field\"", "1073741824", "overflows");
  EXPECT_ERROR(Cube("field", 2, 3), "(2, 3)", "(0, 0, 0)");
  EXPECT_ERROR(Rows("field", 2, 4), "(2, 4)", "(0, 3)");
  EXPECT_ERROR(Rows(nullptr, -2), "(-2)");
  EXPECT_ERROR(Strided("field", LayoutStride(4, 1LL << 61, 4, 1)), "overflows");
  EXPECT_TRUE(Cube("empty").size() == 0 && Cube("empty", 5, 0, 7).is_allocated());
  EXPECT_EQ(Rows("generic", 2, 3, 1, KOKKOS_INVALID_INDEX).size(), 6U);
}

SPACE_TEST(View, MemoryTraits) {
  using Kokkos::MemoryTraits;
  const View<int*, Space> plain = test::to_view<Space>(std::vector<int>{0, 0, 0, 3});
  const View<int*, Space, MemoryTraits<Kokkos::Atomic>> atomic = plain;
  const View<const int*, Space, MemoryTraits<Kokkos::RandomAccess | Kokkos::Restrict | Kokkos::Aligned>> read = plain;
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3000), KOKKOS_LAMBDA(int i) {
        atomic(0) += read[3];
        ++atomic(1);
        atomic(2) |= 1 << (i % 5);
      });
  EXPECT_EQ(test::to_vector(plain), (std::vector<int>{9000, 3000, 31, 3}));
}

/// Counts its constructions and destructions where they happen.
struct Tracked {
  int value = 7;
  int* destroyed = nullptr;
  KOKKOS_FUNCTION ~Tracked() {
    if (destroyed != nullptr) Kokkos::atomic_add(destroyed, value);
  }
};

SPACE_TEST(View, ElementsAreConstructedAndDestroyed) {
  const View<int, Space> destroyed("destroyed");
  {
    const View<Tracked*, Space> tracked("tracked", 100);
    const View<Tracked*, Space> raw(Kokkos::view_alloc(Kokkos::WithoutInitializing, "raw"), 100);
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, 100), KOKKOS_LAMBDA(int i) {
          tracked(i).destroyed = destroyed.data();
          new (&raw(i)) Tracked{1000, destroyed.data()};
        });
  }
  EXPECT_EQ(test::on_host(destroyed)(), 700);
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
SPACE_TEST(View, OfViewsFreesItsElements) {
  using Inner = View<int*, Space>;
  const Inner inner("inner", 3);
  {
    const View<Inner*, HostSpace> outer("outer", 4);
    const View<Inner*, Kokkos::SharedSpace> shared(Kokkos::view_alloc("shared", Kokkos::SequentialHostInit), 1);
    for (int i = 0; i < 3; ++i) outer(i) = inner;
    outer(3) = Inner("only here", 5);
    shared(0) = inner;
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i) { shared(0)(i) = i; });
    EXPECT_EQ(inner.use_count(), 5);
  }
  EXPECT_EQ(inner.use_count(), 1);
  EXPECT_EQ(test::to_vector(inner), (std::vector<int>{0, 1, 2}));
}
#endif

// These kernels can call through a pointer.
#if !SPOROS_HAS_GPU || defined(KOKKOS_ENABLE_TASKDAG) || defined(KOKKOS_ENABLE_OPENMPTARGET)
struct Shape {
  KOKKOS_FUNCTION virtual ~Shape() {}  // NOLINT(modernize-use-equals-default)
  KOKKOS_FUNCTION virtual int corners() const { return 0; }
};
struct Square : Shape {
  KOKKOS_FUNCTION int corners() const override { return 4; }
};

SPACE_TEST(View, VirtualFunctionsWorkOnObjectsBuiltInKernels) {
  const Kokkos::RangePolicy<Space> once(0, 1);
  auto* const shape = static_cast<Shape*>(Kokkos::kokkos_malloc<Space>(sizeof(Square)));
  Kokkos::parallel_for(once, KOKKOS_LAMBDA(int) { new (shape) Square(); });
  int corners = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 10), KOKKOS_LAMBDA(int, int& sum) { sum += shape->corners(); }, corners);
  Kokkos::parallel_for(once, KOKKOS_LAMBDA(int) { shape->~Shape(); });
  Kokkos::kokkos_free<Space>(shape);
  EXPECT_EQ(corners, 40);
}
#endif

TEST(View, TakesAnyIndexThatConvertsToAnInteger) {
  enum Axis { x_axis, y_axis };
  const Kokkos::View<int**, Kokkos::HostSpace> grid("grid", 2, 4);
  EXPECT_EQ(&grid(y_axis, 3.0), grid.data() + 7);
}

TEST(View, WithStaticRowsRefusesGapsThatItsSlicesWouldLose) {
  using Kokkos::ALL;
  using Bricks = Kokkos::View<int* [3][4], Kokkos::LayoutRight, Kokkos::HostSpace>;
  const Kokkos::View<int***, Kokkos::LayoutRight, Kokkos::HostSpace> wide("wide", 2, 3, 6);
  EXPECT_ERROR(Bricks(Kokkos::subview(wide, ALL, ALL, std::pair(0, 4))), "\"wide\"");
  Kokkos::LayoutRight gaps(2, 3, 4);
  gaps.stride = 6;
  EXPECT_ERROR(Bricks("bricks", gaps), "\"bricks\"", "stride of 6", "no gaps");
  EXPECT_ERROR(Bricks(wide.data(), gaps), "stride of 6", "no gaps");
}

TEST(View, AnEmptyOnesLayoutCanSizeAnother) {
  using Points = Kokkos::View<int* [3], Kokkos::LayoutRight, Kokkos::HostSpace>;
  auto layout = Points().layout();
  layout.dimension[0] = 5;
  EXPECT_EQ(Points("points", layout).span(), 15U);
}
