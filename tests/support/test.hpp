// What every test file includes: GoogleTest, SPACE_TEST, and a few helpers.
#pragma once

#include <Kokkos_Core.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "posix.hpp"

namespace test {

template <class... Spaces>
struct SpaceList {};

/// The enabled spaces in the opposite order, so that the default one runs first.
template <class Remaining, class... Taken>
struct Reversed {
  using type = SpaceList<Taken...>;
};
template <class First, class... Rest, class... Taken>
struct Reversed<Kokkos::Impl::TypeList<First, Rest...>, Taken...>
    : Reversed<Kokkos::Impl::TypeList<Rest...>, First, Taken...> {};

// A build that adds a GPU to an already tested host can skip the host spaces, to compile sooner.
#if defined(SPOROS_TEST_DEFAULT_SPACE_ONLY)
using Spaces = SpaceList<Kokkos::DefaultExecutionSpace>;
#else
using Spaces = Reversed<Kokkos::Impl::EnabledSpaces>::type;
#endif

/// Registers `body` with GoogleTest as `<space>/<suite>.<name>`.
bool add(const char* space, const char* suite, const char* name, const char* file, int line, void (*body)());

template <template <class> class Case, class... Space>
bool add_for_each(SpaceList<Space...>, const char* suite, const char* name, const char* file, int line) {
  return (add(Space::name(), suite, name, file, line, Case<Space>::run) && ...);
}

/// Whether the space's kernels cannot reach host memory. That includes the emulated GPU.
template <class Space>
inline constexpr bool is_gpu = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

#if defined(KOKKOS_ENABLE_OPENACC) || defined(KOKKOS_ENABLE_OPENMPTARGET)
#define TEST_HAS_DIRECTIVES 1
#else
#define TEST_HAS_DIRECTIVES 0
#endif

/// For tests that need a large input to fill a GPU, which the emulator would take too long over.
template <class Space>
inline constexpr bool is_real_gpu = is_gpu<Space> && (SPOROS_GPU_COMPILER || TEST_HAS_DIRECTIVES);

/// For memory that only the host and copies touch.
#if defined(KOKKOS_HAS_SHARED_SPACE)
using SharedOrHost = Kokkos::SharedSpace;
using PinnedOrHost = Kokkos::SharedHostPinnedSpace;
#else
using SharedOrHost = Kokkos::HostSpace;
using PinnedOrHost = Kokkos::HostSpace;
#endif

/// Whether SYCL's device is the host's own processor. Its queues then take turns, and a kernel's fault is the
/// process's.
inline bool device_is_cpu() {
#if defined(KOKKOS_ENABLE_SYCL)
  return sycl::device(sycl::default_selector_v).is_cpu();
#else
  return false;
#endif
}

/// Whether SPOROS_DIAGNOSE is on, for tests that make a mistake on purpose or would take too long.
inline bool is_diagnosed() { return Kokkos::Impl::environment("SPOROS_DIAGNOSE").boolean(); }

/// An instance with a queue of its own, on the device or with the threads of `parent`.
template <class Space = Kokkos::DefaultExecutionSpace>
Space new_instance(const Space& parent = Space()) {
  return Kokkos::Experimental::partition_space(parent, 1)[0];
}

template <class View>
auto on_host(const View& view) {
  return create_mirror_view_and_copy(Kokkos::HostSpace(), view);  // unqualified, to find later headers' overloads
}

/// The elements of a rank-1 View in any space.
template <class View>
std::vector<typename View::non_const_value_type> to_vector(const View& view) {
  const auto host = on_host(view);
  std::vector<typename View::non_const_value_type> values;
  values.reserve(host.size());
  for (std::size_t i = 0; i < host.size(); ++i) values.push_back(host(i));
  return values;
}

template <class Space, class T>
Kokkos::View<T*, Space> to_view(const std::vector<T>& values) {
  Kokkos::View<T*, Space> view("values", values.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

/// The message of the sporos::Error that `action` throws.
template <class Action>
std::string error_from(const Action& action) {
  try {
    action();
  } catch (const sporos::Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

/// For a death test, which reads only stderr. On a GPU, the abort of a kernel with directives prints to stdout.
inline void send_aborts_to_stderr() {
#if TEST_HAS_DIRECTIVES
  dup2(STDERR_FILENO, STDOUT_FILENO);
#endif
}

/// Whether `text` contains each of `parts`.
testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string> parts);

}  // namespace test

/// A test that runs on every enabled execution space, which its body knows as `Space`. Unlike the body of a TEST, it
/// may hold a KOKKOS_LAMBDA: nvcc allows none in a private member function.
#define SPACE_TEST(Suite, Name)                                                              \
  template <class Space>                                                                     \
  struct Suite##_##Name {                                                                    \
    static void run();                                                                       \
  };                                                                                         \
  [[maybe_unused]] static const bool Suite##_##Name##_added =                                \
      test::add_for_each<Suite##_##Name>(test::Spaces(), #Suite, #Name, __FILE__, __LINE__); \
  template <class Space>                                                                     \
  void Suite##_##Name<Space>::run()

/// Expects `statement` to throw sporos::Error with each of the given texts in its message.
#define EXPECT_ERROR(statement, ...) EXPECT_TRUE(test::mentions(test::error_from([&] { statement; }), {__VA_ARGS__}))

/// Whether the default space has graphs of its own, and so stream capture and batched launches.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(SPOROS_ENABLE_EMULATED_GPU)
#define TESTS_NATIVE_GRAPHS
#endif

/// A name from the vendor's own API: `VENDOR(Success)` is cudaSuccess or hipSuccess.
#if defined(KOKKOS_ENABLE_CUDA)
#define VENDOR(name) cuda##name
#elif defined(KOKKOS_ENABLE_HIP)
#define VENDOR(name) hip##name
#endif
