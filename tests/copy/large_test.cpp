// Views that are large enough for new pages from the system, and for copies through pinned buffers.
#include <numeric>

#include "support/test.hpp"

namespace {

using Kokkos::HostSpace;
constexpr std::size_t large_bytes = Kokkos::Impl::ZeroedHostMemory::least_bytes;

SPACE_TEST(LargeHostView, StartsAsZerosOnACacheLineEachTime) {
  for (const std::size_t size : {large_bytes - 1, large_bytes, large_bytes + 4097, large_bytes}) {
    const Kokkos::View<char*, HostSpace> view(Kokkos::view_alloc(Space(), "large"), size);
    Kokkos::fence();
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(view.data()) % 64, 0U);
    EXPECT_EQ(view.data()[0], 0);
    EXPECT_EQ(std::memcmp(view.data(), view.data() + 1, size - 1), 0);
    Kokkos::deep_copy(view, 1);
  }
}

TEST(LargeHostView, KeepsItsElementsWhenResized) {
  Kokkos::View<int*, HostSpace> view("large", large_bytes / sizeof(int));
  view(5) = 7;
  Kokkos::resize(view, view.size() + 1);
  EXPECT_EQ(view(view.size() - 1), 0);
  Kokkos::resize(view, 6);
  EXPECT_EQ(view(5), 7);
}

#if SPOROS_HAS_GPU && !TEST_HAS_DIRECTIVES
using Gpu = Kokkos::DefaultExecutionSpace;

TEST(StagedCopy, MovesEveryByteInOrderWithTheInstancesOtherWork) {
  if (Kokkos::Impl::usable_cpus() == 1) GTEST_SKIP() << "A copy is staged only where there are several CPUs.";
  using Staged = Kokkos::Impl::StagedCopy<Gpu::impl_vendor>;
  constexpr std::size_t ints_in_chunk = Kokkos::Impl::Tuning::staging_chunk_bytes / sizeof(int);
  const Gpu space = test::new_instance();

  for (const std::size_t size : {std::size_t(1), ints_in_chunk, 17 * ints_in_chunk + 3}) {
    const std::size_t bytes = size * sizeof(int);
    std::vector<int> sent(size), received(size + 1, -1);
    std::iota(sent.begin(), sent.end(), 1);
    const Kokkos::View<int*> first("first", size), second("second", size);

    Kokkos::deep_copy(space, first, 9);
    ASSERT_TRUE(Staged::try_copy(space.impl_instance(), first.data(), sent.data(), bytes));
    Kokkos::deep_copy(space, second, first);
    ASSERT_TRUE(Staged::try_copy(space.impl_instance(), received.data(), second.data(), bytes));
    EXPECT_EQ(received.back(), -1);
    received.pop_back();
    EXPECT_TRUE(received == sent) << size;
    EXPECT_FALSE(Staged::try_copy(space.impl_instance(), first.data(), second.data(), bytes));
  }
}
#endif

}  // namespace
