// Memory spaces that describe themselves with Kokkos's internal names, as YAKL's does.
#include <impl/Kokkos_SharedAlloc_timpl.hpp>

#include "support/test.hpp"

using Kokkos::HostSpace;
using Kokkos::View;
using Kokkos::Impl::MemorySpaceAccess;
using Ints = std::vector<int>;

namespace {

using Execution = Kokkos::DefaultExecutionSpace;
using Usual = Execution::memory_space;

/// Takes its memory from `Source`.
template <class Self, class Source>
struct Borrowed {
  using memory_space = Self;
  using execution_space = typename Source::execution_space;
  using device_type = Kokkos::Device<execution_space, Self>;
  using size_type = std::size_t;

  static void* allocate(const char* label, std::size_t bytes, std::size_t /*logical*/ = 0) {
    return Source().allocate(label, bytes);
  }
  static void deallocate(const char* label, void* data, std::size_t bytes, std::size_t /*logical*/ = 0) {
    Source().deallocate(label, data, bytes);
  }
};

struct Pool : Borrowed<Pool, Usual> {
  static const char* name() { return "Pool"; }
  static inline int copies = 0;
};

/// No kernel can reach it. It stores each byte inverted, so that a direct access would show.
struct Vault : Borrowed<Vault, HostSpace> {
  static const char* name() { return "Vault"; }
};

struct Inverting {
  Inverting(void* to, const void* from, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = char(~static_cast<const char*>(from)[i]);
  }
};

template <bool Yes>
struct Answer {
  enum : bool { assignable = Yes, accessible = Yes, deepcopy = true };
};

}  // namespace

KOKKOS_IMPL_SHARED_ALLOCATION_SPECIALIZATION(Pool);
KOKKOS_IMPL_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Pool);
KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_SPECIALIZATION(Vault);
KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Vault);

namespace Kokkos::Impl {

template <>
struct MemorySpaceAccess<Pool, Usual> : Answer<true> {};
template <>
struct MemorySpaceAccess<Usual, Pool> : Answer<true> {};
template <>
struct MemorySpaceAccess<HostSpace, Vault> : Answer<false> {};

template <class Space>
struct DeepCopy<Pool, HostSpace, Space> {
  DeepCopy(const Space& space, void* to, const void* from, std::size_t bytes) {
    ++Pool::copies;
    DeepCopy<Usual, HostSpace, Space>(space, to, from, bytes);
  }
};
template <class Space>
struct DeepCopy<Vault, HostSpace, Space> : Inverting {
  using Inverting::Inverting;
};
template <class Space>
struct DeepCopy<HostSpace, Vault, Space> : Inverting {
  using Inverting::Inverting;
};

}  // namespace Kokkos::Impl

static_assert(MemorySpaceAccess<HostSpace, HostSpace>::assignable && MemorySpaceAccess<HostSpace, Usual>::deepcopy);
static_assert(MemorySpaceAccess<HostSpace, Usual>::accessible != test::is_gpu<Execution>);
static_assert(MemorySpaceAccess<HostSpace, test::SharedOrHost>::accessible);
static_assert(Kokkos::SpaceAccessibility<Execution, Pool>::accessible);
static_assert(Kokkos::SpaceAccessibility<Kokkos::Serial, Pool>::accessible != test::is_gpu<Execution>);
static_assert(!Kokkos::SpaceAccessibility<Kokkos::Serial, Vault>::accessible);
static_assert(!std::is_assignable_v<View<int*, HostSpace>&, View<int*, Vault>>);

TEST(StatedMemorySpace, ViewsShareMemoryAsItStates) {
  const View<int*, Usual> usual("usual", 2);
  const View<int*, Pool> pooled = usual;
  EXPECT_EQ(pooled.data(), usual.data());
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(usual.data()) % Kokkos::Impl::MEMORY_ALIGNMENT, 0U);
}

TEST(StatedMemorySpace, ItsDeepCopyMovesTheBytes) {
  const Ints values = {3, 1, 4};
  const View<int*, Pool> pooled("pooled", 3);
  Pool::copies = 0;
  Kokkos::deep_copy(Execution(), pooled, View<const int*, HostSpace>(values.data(), 3));
  EXPECT_EQ(Pool::copies, 1);
  EXPECT_EQ(test::to_vector(pooled), values);
}

TEST(StatedMemorySpace, OutOfReachItsDeepCopyServesFillsToo) {
  const View<int*, Vault> locked("locked", 2);
  Kokkos::deep_copy(locked, 7);
  EXPECT_EQ(*locked.data(), ~7);
  EXPECT_EQ(test::to_vector(locked), Ints({7, 7}));
}

TEST(StatedMemorySpace, DeepCopyOfBuiltInSpacesWaitsOrTakesAnyInstance) {
  const Ints values = {2, 7};
  const View<int*, Usual> usual("usual", 2);
  Kokkos::Impl::DeepCopy<Usual, HostSpace>(usual.data(), values.data(), 2 * sizeof(int));
  Ints back(2);
  Kokkos::Impl::DeepCopy<HostSpace, Usual, Kokkos::Serial>(Kokkos::Serial(), back.data(), usual.data(), sizeof(int));
  EXPECT_EQ(back, Ints({2, 0}));
}
