// Random_SFC64_Pool: NumPy's numbers, even bits, and numbered states that pools can share out.
#include <Kokkos_Random.hpp>

#include "support/test.hpp"

namespace {

/// The first draw of each numbered state, or of as many new streams.
template <class Space>
std::vector<std::uint64_t> draw(std::uint64_t first_state, int count, bool is_numbered) {
  const Kokkos::Random_SFC64_Pool<Space> pool(42, first_state, count);
  const Kokkos::View<std::uint64_t*, Space> draws("draws", count);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, count), KOKKOS_LAMBDA(int i) {
        auto generator = is_numbered ? pool.get_state(i) : pool.get_state();
        draws(i) = generator.urand64();
        pool.free_state(generator);
      });
  return test::to_vector(draws);
}

SPACE_TEST(Sfc64, PoolsShareOutTheStatesOfOneSeed) {
  const auto all = draw<Space>(0, 10, true);
  EXPECT_EQ(draw<Space>(6, 4, true), std::vector<std::uint64_t>(all.begin() + 6, all.end()));
  EXPECT_NE(draw<Space>(0, 1, false), draw<Space>(6, 1, false));
}

// What random_raw gives in NumPy 1.24, from a numpy.random.SFC64 whose state is set to these four words.
TEST(Sfc64, GivesTheNumbersOfNumPy) {
  Kokkos::Impl::Sfc64 engine{0x0123456789abcdef, 0xfedcba9876543210, 0x9e3779b97f4a7c15, 1};
  std::vector<std::uint64_t> numbers(1000);
  for (std::uint64_t& number : numbers) number = engine.next64();
  EXPECT_EQ(numbers[0], 0U);
  EXPECT_EQ(numbers[1], 0x8eb6a8949ef95555U);
  EXPECT_EQ(numbers[2], 0x155c584a4bc162baU);
  EXPECT_EQ(numbers[999], 0x53b98f76e9bf67f8U);
}

TEST(Sfc64, EachBitIsSetHalfOfTheTime) {
  Kokkos::Random_SFC64<Kokkos::Serial> generator(0);
  int ones[64] = {};
  for (int i = 0; i < 10000; ++i) {
    const std::uint64_t bits = generator.urand64();
    for (int bit = 0; bit < 64; ++bit) ones[bit] += static_cast<int>(bits >> bit & 1);
  }
  for (const int count : ones) EXPECT_NEAR(count, 5000, 250);
}

}  // namespace
