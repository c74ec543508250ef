// MemoryPool: blocks never overlap, an exhausted pool gives null, and all that is given back can be had again.
#include <algorithm>
#include <sstream>

#include "support/test.hpp"

namespace {

template <class Pool>
typename Pool::usage_statistics usage_of(const Pool& pool) {
  typename Pool::usage_statistics usage;
  pool.get_usage_statistics(usage);
  return usage;
}

/// Request `i` is for `smallest << i % sizes` bytes.
template <class Space>
struct Requests {
  Kokkos::MemoryPool<Space> pool;
  Kokkos::View<std::uintptr_t*, Space> blocks;
  std::size_t smallest;
  int sizes;

  KOKKOS_FUNCTION std::size_t bytes(int i) const { return smallest << i % sizes; }

  /// Makes every request that has no block yet, and returns how many have one then.
  int allocate() const {
    int served = 0;
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, blocks.size()),
        KOKKOS_CLASS_LAMBDA(int i, int& sum) {
          if (blocks(i) == 0) blocks(i) = reinterpret_cast<std::uintptr_t>(pool.allocate(bytes(i)));
          if (blocks(i) != 0) ++sum;
        },
        served);
    return served;
  }

  void deallocate_every(int step) const {
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, blocks.size()), KOKKOS_CLASS_LAMBDA(int i) {
          if (i % step != 0) return;
          pool.deallocate(reinterpret_cast<void*>(blocks(i)), bytes(i));
          blocks(i) = 0;
        });
  }

  void expect_no_overlap() const {
    const std::vector<std::uintptr_t> starts = test::to_vector(blocks);
    std::vector<std::pair<std::uintptr_t, std::uintptr_t>> spans;
    for (int i = 0; i < blocks.extent_int(0); ++i) {
      if (starts[i] != 0) spans.emplace_back(starts[i], starts[i] + bytes(i));
    }
    std::sort(spans.begin(), spans.end());
    for (std::size_t i = 1; i < spans.size(); ++i) ASSERT_LE(spans[i - 1].second, spans[i].first);
    EXPECT_LE(spans.back().second - spans.front().first, pool.capacity());
    EXPECT_EQ(usage_of(pool).consumed_blocks, spans.size());
  }
};

SPACE_TEST(MemoryPool, ServesMixedSizesFromJustEnoughMemory) {
  // Three sizes take 1, 2 and 4 superblocks, with nothing to spare.
  const int each = test::is_real_gpu<Space> ? 1 << 14 : 1 << 10;
  const Kokkos::MemoryPool<Space> pool(typename Space::memory_space(), 7 * 64 * each, 64, 256, 64 * each);
  const Requests<Space> requests{pool, Kokkos::View<std::uintptr_t*, Space>("blocks", 3 * each), 50, 3};
  for (const int step : {7, 2, 1}) {
    EXPECT_EQ(requests.allocate(), 3 * each);
    requests.expect_no_overlap();
    EXPECT_EQ(usage_of(pool).consumed_bytes, pool.capacity());
    requests.deallocate_every(step);
  }
  EXPECT_EQ(usage_of(pool).consumed_superblocks, 0U);
}

SPACE_TEST(MemoryPool, GivesNullWhenExhaustedAndLosesNothing) {
  const Kokkos::MemoryPool<Space> pool(typename Space::memory_space(), 1 << 16, 16, 4096, 4096);
  const Kokkos::View<std::uintptr_t*, Space> blocks("blocks", 10'000);
  for (const std::size_t bytes : {16, 4096, 512, 64}) {
    const Requests<Space> requests{pool, blocks, bytes, 1};
    EXPECT_EQ(requests.allocate(), static_cast<int>(pool.capacity() / bytes));
    requests.expect_no_overlap();
    requests.deallocate_every(1);
    EXPECT_EQ(usage_of(pool).consumed_bytes, 0U);
  }
}

SPACE_TEST(MemoryPool, ABlockHasOneOwnerWhileOthersComeAndGo) {
  const Kokkos::MemoryPool<Space> pool(typename Space::memory_space(), 1 << 16, 32, 128, 4096);
  int served = 0;
  int spoilt = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 100'000),
      KOKKOS_LAMBDA(int i, int& served_sum, int& spoilt_sum) {
        const int count = 8 << i % 3;
        void* const block = pool.allocate(count * sizeof(int), 2);
        if (block == nullptr) return;
        auto* const words = static_cast<volatile int*>(block);
        for (int k = 0; k < count; ++k) words[k] = i;
        for (int k = 0; k < count; ++k) spoilt_sum += words[k] != i ? 1 : 0;
        pool.deallocate(block, count * sizeof(int));
        ++served_sum;
      },
      served, spoilt);
  EXPECT_GE(served, test::is_real_gpu<Space> ? 512 : 100'000);
  EXPECT_EQ(spoilt, 0);
  EXPECT_EQ(usage_of(pool).consumed_blocks, 0U);
}

using HostPool = Kokkos::MemoryPool<Kokkos::HostSpace>;

TEST(MemoryPool, ReportsItsSizesAndItsUse) {
  const HostPool pool(Kokkos::HostSpace(), 8000, 20, 1000, 4000);
  EXPECT_EQ(pool.capacity(), 8192U);
  EXPECT_EQ(pool.number_of_superblocks(), 2);
  EXPECT_EQ(pool.min_block_size(), 32U);
  EXPECT_EQ(pool.max_block_size(), 1024U);
  EXPECT_EQ(pool.allocate_block_size(33), 64U);
  EXPECT_EQ(pool.allocate_block_size(1025), 0U);
  EXPECT_EQ(pool.allocate(0), nullptr);

  // The third size finds no superblock of its own, and takes a larger block.
  for (const std::size_t bytes : {1024, 128, 64}) EXPECT_NE(pool.allocate(bytes), nullptr);
  const auto usage = usage_of(pool);
  EXPECT_EQ(usage.consumed_bytes, 2 * 1024U + 128);
  EXPECT_EQ(usage.reserved_blocks, 2U + 31);
  EXPECT_EQ(usage.reserved_bytes, usage.capacity_bytes - usage.consumed_bytes);
  std::ostringstream text;
  pool.print_state(text);
  EXPECT_TRUE(test::mentions(text.str(), {"superblock 1: 1 of 32 blocks of 128 bytes"}));
}

TEST(MemoryPool, ChoosesSizesThatAreNotGiven) {
  for (const std::size_t total : {1, 100, 10'000, 50'000'000}) {
    const HostPool pool(Kokkos::HostSpace(), total);
    EXPECT_GE(pool.capacity(), total);
    EXPECT_GE(pool.max_block_size(), std::min<std::size_t>(total, 4096));
    EXPECT_NE(pool.allocate(pool.max_block_size()), nullptr);
  }
  EXPECT_EQ(HostPool().allocate(8), nullptr);
  EXPECT_EQ(usage_of(HostPool()).capacity_bytes, 0U);
  EXPECT_ERROR(HostPool(Kokkos::HostSpace(), 9000, 512, 64), "9000 bytes", "512 to 64");
  EXPECT_ERROR(HostPool(Kokkos::HostSpace(), 9000, 64, 4096, 1024), "superblocks of 1024");
}

TEST(MemoryPoolDeathTest, MisuseEndsTheProgram) {
  const HostPool pool(Kokkos::HostSpace(), 4096, 64, 256);
  auto* const block = static_cast<char*>(pool.allocate(64));
  int other = 0;
  EXPECT_DEATH(pool.allocate(257), "more than max_block_size");
  EXPECT_DEATH(pool.deallocate(&other, 4), "not from this pool");
  EXPECT_DEATH(pool.deallocate(block + 8, 8), "middle");
  pool.deallocate(block, 64);
  EXPECT_DEATH(pool.deallocate(block, 64), "already free");
}

}  // namespace
