// Kernels that start early or run backwards still see all that the ones before them wrote.
#include "support/test.hpp"

namespace {

/// Reads from far away, so that another block has written the element, and through the read-only cache where there is
/// one. Its first item is slow, so that the next kernel has started long before this one ends.
struct Shift {
  const int* from;
  int* to;
  int size;

  KOKKOS_FUNCTION void operator()(int i) const {
    const int* __restrict__ const source = from + (i + size / 2 + 1) % size;
#if defined(__CUDA_ARCH__) && defined(__CUDACC__)
    const int value = __ldg(source) + __ldg(from) - from[0];
    if (i == 0) __nanosleep(20000);
#else
    const int value = *source;
#endif
    to[i] = value + 1;
  }
};

template <class Space>
constexpr bool may_overlap = test::is_real_gpu<Space> && Kokkos::Impl::is_asynchronous<Space>;

SPACE_TEST(Overlap, EachKernelSeesTheLastOnesWrites) {
  const int rounds = may_overlap<Space> ? 500 : 3;
  for (const int size : {1, 1000, may_overlap<Space> ? 3'000'001 : 50'001}) {
    for (const bool is_batched : {false, true}) {
      const Kokkos::View<int*, Space> even("even", size), odd("odd", size);
      const Kokkos::RangePolicy<Space> all(0, size);
      const auto run = [&] {
        for (int round = 0; round < rounds; ++round) {
          Kokkos::parallel_for(all, Shift{even.data(), odd.data(), size});
          Kokkos::parallel_for(all, Shift{odd.data(), even.data(), size});
        }
      };
      if (is_batched) {
        const sporos::BatchLaunches scope;
        run();
      } else {
        run();
      }
      EXPECT_TRUE(test::to_vector(even) == std::vector<int>(size, 2 * rounds)) << size << " " << is_batched;
    }
  }
}

/// The long kernel has too many blocks to start early, and the short ones on either side of it do not.
SPACE_TEST(Overlap, ShortAndLongKernelsSeeEachOthersWrites) {
  const int size = may_overlap<Space> ? 20'000'001 : 50'001;
  const int rounds = may_overlap<Space> ? 100 : 3;
  const Kokkos::View<int*, Space> even("even", size), odd("odd", size);
  int* const last = odd.data() + size - 1;
  for (int round = 0; round < rounds; ++round) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, size), Shift{even.data(), odd.data(), size});
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 1), Shift{last, even.data() + size / 2, 1});
  }
  EXPECT_EQ(test::to_vector(even)[size / 2], 2 * rounds);
}

}  // namespace
