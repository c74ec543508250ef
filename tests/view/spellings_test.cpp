// The less common ways in which programs name a View: uniform types, hooks, and common allocation options.
#include <KokkosExp_InterOp.hpp>

#include "support/test.hpp"

namespace {

namespace KE = Kokkos::Experimental;
using Host = Kokkos::HostSpace;

using Short = Kokkos::View<int* [3], Host>;
using Long = Kokkos::View<int* [3], Kokkos::LayoutRight, Host::execution_space, Kokkos::MemoryUnmanaged>;
static_assert(std::is_same_v<Short::uniform_type, Long::uniform_type>);
static_assert(std::is_same_v<Short::uniform_runtime_const_type::data_type, const int**>);
static_assert(std::is_same_v<Short::uniform_nomemspace_type::memory_space, Kokkos::AnonymousSpace>);
static_assert(std::is_same_v<KE::python_view_type_t<Short>, KE::python_view_type_t<Short::type>>);
static_assert(std::is_same_v<KE::python_view_type_t<Long>::memory_traits, Kokkos::MemoryUnmanaged>);

TEST(ViewSpellings, EveryOneSharesTheData) {
  const Short view("view", 2);
  EXPECT_EQ(&Short::uniform_runtime_const_nomemspace_type(view)(1, 2), &view(1, 2));
  EXPECT_EQ(&KE::as_python_type(view)(1, 2), &view(1, 2));
}

TEST(ViewSpellings, CommonOptionsGiveTheWiderType) {
  const auto common = Kokkos::common_view_alloc_prop(Short(), Kokkos::View<float*, Host>());
  static_assert(std::is_same_v<decltype(common)::value_type, float>);
  const Kokkos::View<float*, Host> view(Kokkos::view_alloc("wide", common), 4);
  EXPECT_EQ(view.label(), "wide");
}

SPACE_TEST(ViewSpellings, AMirrorHasTheMirrorTypeAndNoOther) {
  using Spelled = Kokkos::View<int*, Kokkos::LayoutRight, typename Space::device_type>;
  static_assert(!std::is_same_v<Spelled, typename Spelled::HostMirror>);
  static_assert(std::is_same_v<typename Spelled::HostMirror, typename Spelled::HostMirror::HostMirror>);
  const Spelled view("view", 3);
  auto mirror = Kokkos::create_mirror_view(view);
  typename Spelled::HostMirror& bound = mirror;
  EXPECT_EQ(bound.data() == view.data(), !test::is_gpu<Space>);
}

SPACE_TEST(ViewSpellings, ALayoutMayAskForGapsBetweenRows) {
  using Matrix = Kokkos::View<int**, Kokkos::LayoutLeft, Space>;
  Kokkos::LayoutLeft layout(3, 4);
  layout.stride = 8;
  const Matrix padded("padded", layout);
  EXPECT_EQ(padded.stride(1), 8U);
  Kokkos::deep_copy(padded, 7);
  const auto mirror = Kokkos::create_mirror(padded);
  Kokkos::deep_copy(mirror, padded);
  EXPECT_EQ(std::vector(mirror.data(), mirror.data() + mirror.span()), std::vector(12, 7));

  layout.stride = 2;
  EXPECT_ERROR(Matrix("tight", layout), "\"tight\"", "rows of 3", "stride of 2");
  layout.stride = std::size_t(1) << 60;
  EXPECT_ERROR(Matrix("loose", layout), "\"loose\"", "overflows");
}

std::string events;

struct Recorder {
  template <class View>
  static void note(const char* event, const View& self, const View& source) {
    events += event + self.label() + std::to_string(source.extent(0)) + " ";
  }
  template <class View>
  static void copy_constructed(View& self, const View& source) {
    note("copy:", self, source);
  }
  template <class View>
  static void move_constructed(View& self, const View& source) {
    note("move:", self, source);
  }
  template <class View>
  static void copy_assigned(View& self, const View& source) {
    note("copy=", self, source);
  }
  template <class View>
  static void move_assigned(View& self, const View& source) {
    note("move=", self, source);
  }
};

TEST(ViewSpellings, HooksSeeTheFinishedView) {
  using Hooked = Kokkos::View<int*, Host, KE::SubscribableViewHooks<Recorder>>;
  static_assert(sizeof(Hooked) == sizeof(Kokkos::View<int*, Host>));
  events.clear();
  const Hooked first("a", 5);
  Hooked second = first;
  Hooked third = std::move(second);
  second = first;
  second = std::move(third);
  EXPECT_EQ(events, "copy:a5 move:a5 copy=a5 move=a5 ");
  EXPECT_EQ(first.use_count(), 2);
}

}  // namespace
