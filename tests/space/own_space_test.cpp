// Memory spaces that a program writes, with public names only.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>

#include <cstdlib>
#include <cstring>

#include "support/test.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;
using Range = Kokkos::pair<int, int>;

template <class Self, class Execution = Kokkos::DefaultHostExecutionSpace>
struct SpaceTypes {
  using memory_space = Self;
  using execution_space = Execution;
  using device_type = Kokkos::Device<Execution, Self>;
  using size_type = std::size_t;
};

/// Counts the bytes that it takes from the memory of `Space`.
template <class Space>
struct Counting : SpaceTypes<Counting<Space>, Space> {
  static const char* name() { return "Counting"; }
  void* allocate(const char* label, std::size_t bytes) const {
    *live += bytes;
    return typename Space::memory_space().allocate(label, bytes);
  }
  void deallocate(const char* label, void* data, std::size_t bytes) const {
    *live -= bytes;
    typename Space::memory_space().deallocate(label, data, bytes);
  }
  static inline std::size_t by_default = 0;
  std::size_t* live = &by_default;
};

/// Host memory that is spoilt when it is freed, as a pool's next user would spoil it. It aligns to 4 bytes only.
struct Spoiling : SpaceTypes<Spoiling> {
  static const char* name() { return "Spoiling"; }
  static void* allocate(std::size_t bytes) { return bytes <= 4096 ? arena + 4 : nullptr; }
  static void deallocate(void* data, std::size_t bytes) { std::memset(data, 0xff, bytes); }
  alignas(64) static inline char arena[4100];
};

/// No kernel can reach it. It stores each byte inverted, so that a direct access would show.
struct Remote : SpaceTypes<Remote> {
  static const char* name() { return "Remote"; }
  static constexpr bool host_accessible = false;
  static void* allocate(std::size_t bytes) { return std::malloc(bytes); }
  static void deallocate(void* data, std::size_t /*bytes*/) { std::free(data); }
  static void copy_to_host(void* host, const void* from, std::size_t bytes) { invert(host, from, bytes); }
  static void copy_from_host(void* to, const void* host, std::size_t bytes) { invert(to, host, bytes); }

  static void invert(void* to, const void* from, std::size_t bytes) {
    ++copies;
    for (std::size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = char(~static_cast<const char*>(from)[i]);
  }
  static inline int copies = 0;
};

struct NotTrivial {
  KOKKOS_FUNCTION NotTrivial() : value(7) {}
  KOKKOS_FUNCTION ~NotTrivial() { value = 0; }
  NotTrivial(const NotTrivial&) = default;
  NotTrivial& operator=(const NotTrivial&) = default;
  int value;
};

std::vector<std::string> events;

}  // namespace

SPACE_TEST(OwnSpace, HoldsViewsAndMirrors) {
  using Own = Counting<Space>;
  static_assert(Kokkos::SpaceAccessibility<Space, Own>::accessible &&
                Kokkos::SpaceAccessibility<HostSpace, Own>::accessible != test::is_gpu<Space>);
  {
    const View<int*, Own> view("view", 3);
    EXPECT_EQ(Own::by_default, 12U);
    const View<int*, typename Space::memory_space> usual = view;
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { view(i) += usual(i) + i + 1; });
    EXPECT_EQ(test::to_vector(view), (std::vector{1, 2, 0}));
    const auto mirror = Kokkos::create_mirror_view(view);
    EXPECT_EQ(mirror.data() == view.data(), !test::is_gpu<Space>);
    const View<int, Own> sum("sum");
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i, int& part) { part += view(i); }, sum);
    EXPECT_EQ(test::on_host(sum)(), 3);
    const View<NotTrivial*, Own> built("built", 2);
    EXPECT_EQ(test::on_host(built)(1).value, 7);
  }
  EXPECT_EQ(Own::by_default, 0U);
}

SPACE_TEST(OwnSpace, AnInstanceServesMirrorsAndResizing) {
  std::size_t live = 0;
  Counting<Space> pool;
  pool.live = &live;
  auto view = Kokkos::create_mirror_view_and_copy(pool, test::to_view<HostSpace>(std::vector{1, 2}));
  EXPECT_EQ(live, 8U);
  Kokkos::resize(view, 3);
  EXPECT_EQ(live, 12U);
  EXPECT_EQ(test::to_vector(view), (std::vector{1, 2, 0}));
  Kokkos::realloc(view, 5);
  const auto other = Kokkos::create_mirror(pool, view);
  EXPECT_EQ(live, 40U);
}

SPACE_TEST(OwnSpace, AnInstanceServesTheMirrorsOfContainers) {
  std::size_t live = 0;
  Counting<Space> pool;
  pool.live = &live;
  const auto values = test::to_view<HostSpace>(std::vector{1, 2});
  const auto offset =
      Kokkos::create_mirror_view_and_copy(pool, Kokkos::Experimental::OffsetView<int*, HostSpace>(values, {-1}));
  EXPECT_EQ(live, 8U);
  EXPECT_EQ(test::to_vector(offset.view()), (std::vector{1, 2}));
  const auto any_rank = Kokkos::create_mirror_view_and_copy(pool, Kokkos::DynRankView<int, HostSpace>(values));
  EXPECT_EQ(live, 16U);
}

SPACE_TEST(OwnSpace, ToolsHearOfEachAllocationOnce) {
  namespace Tools = Kokkos::Tools::Experimental;
  events.clear();
  Tools::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle space, const char* label, const void*, std::uint64_t bytes) {
        events.push_back(std::string("+") + space.name + label + std::to_string(bytes));
      });
  Tools::set_deallocate_data_callback([](Kokkos::Tools::SpaceHandle space, const char* label, const void*,
                                         std::uint64_t) { events.push_back(std::string("-") + space.name + label); });
  {
    const View<int*, Counting<Space>> view(" view ", 2);
  }
  Kokkos::kokkos_free<Counting<Space>>(Kokkos::kokkos_malloc<Counting<Space>>(" raw ", 5));
  Tools::set_allocate_data_callback(nullptr);
  Tools::set_deallocate_data_callback(nullptr);
  EXPECT_EQ(events,
            (std::vector<std::string>{"+Counting view 8", "-Counting view ", "+Counting raw 5", "-Counting raw "}));
}

SPACE_TEST(OwnSpace, IsNotFreedUnderAQueuedCopy) {
  const Space space = test::new_instance(Space());
  const View<int*, Space> target("target", 100);
  {
    const View<int*, Spoiling> source("source", 100);
    Kokkos::deep_copy(source, 3);
    Kokkos::deep_copy(space, target, source);
  }
  EXPECT_EQ(test::to_vector(target), std::vector(100, 3));
}

TEST(OwnSpace, MemoryThatDoesNotSuitIsAnError) {
  EXPECT_ERROR((View<int*, Spoiling>("large", 2000)), "Out of memory", "Spoiling", "8000", "\"large\"");
  EXPECT_ERROR((View<double*, Spoiling>("wide", 2)), "\"wide\"", "multiple of 8", "Spoiling");
}

SPACE_TEST(OwnSpace, OutOfReachIsServedByItsOwnCopies) {
  static_assert(!std::is_constructible_v<View<int*, HostSpace>, View<int*, Remote>>);
  View<int*, Remote> line("line", 4);
  EXPECT_EQ(test::to_vector(line), std::vector(4, 0));
  Remote::copies = 0;
  Kokkos::deep_copy(line, test::to_view<HostSpace>(std::vector{1, 2, 3, 4}));
  EXPECT_TRUE(Remote::copies == 1 && line.data()[0] == ~1);

  const View<int**, Kokkos::LayoutRight, Remote> square(line.data(), 2, 2);
  Kokkos::deep_copy(Kokkos::subview(square, Kokkos::ALL, 0), 9);
  const View<double**, Kokkos::LayoutLeft, Space> turned("turned", 2, 2);
  Kokkos::deep_copy(turned, square);
  EXPECT_EQ(test::to_vector(View<double*, Space>(turned.data(), 4)), (std::vector{9.0, 9.0, 2.0, 4.0}));
  Kokkos::deep_copy(Space(), Kokkos::subview(line, Range(1, 3)), test::to_view<Space>(std::vector{5, 6}));
  Kokkos::resize(line, 5);
  const View<int*, Remote> other("other", 5);
  Kokkos::deep_copy(other, line);
  EXPECT_EQ(test::to_vector(other), (std::vector{9, 5, 6, 4, 0}));

  void* raw = Kokkos::kokkos_malloc<Remote>(sizeof(int));
  Kokkos::deep_copy(View<int, Remote>(static_cast<int*>(raw)), 8);
  raw = Kokkos::kokkos_realloc<Remote>(raw, 100);
  int kept = 0;
  Kokkos::deep_copy(kept, View<int, Remote>(static_cast<int*>(raw)));
  EXPECT_EQ(kept, 8);
  Kokkos::kokkos_free<Remote>(raw);
#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  EXPECT_ERROR(line(0), "\"line\"", "Remote", "cannot reach");
#endif
}
