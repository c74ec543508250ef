// Bitset and ConstBitset, against a vector of bool.
#include <Kokkos_Bitset.hpp>

#include <random>

#include "support/test.hpp"

namespace {

using HostBits = Kokkos::Bitset<Kokkos::HostSpace>;

SPACE_TEST(Bitset, OneOfManyCallersChangesABit) {
  for (const unsigned size : {0U, 1U, 32U, 77U, 10'001U}) {
    Kokkos::Bitset<Space> bits(size);
    const auto change_thirds = [&](bool on) {
      unsigned changed = 0;
      Kokkos::parallel_reduce(
          Kokkos::RangePolicy<Space>(0, 5 * size + 200),
          KOKKOS_LAMBDA(unsigned k, unsigned& sum) {
            if (k / 5 % 3 == 0 && (on ? bits.set(k / 5) : bits.reset(k / 5)) && bits.test(k / 5) == on) ++sum;
          },
          changed);
      return changed;
    };
    const unsigned thirds = (size + 2) / 3;
    EXPECT_EQ(change_thirds(true), thirds);
    EXPECT_EQ(bits.count(), thirds);
    bits.set();
    EXPECT_EQ(bits.count(), size);
    EXPECT_EQ(change_thirds(false), thirds);

    HostBits host(size);
    Kokkos::deep_copy(host, Kokkos::ConstBitset<Space>(bits));
    for (unsigned i = 0; i < size + 40; ++i) ASSERT_EQ(host.test(i), i < size && i % 3 != 0) << i;
    bits.clear();
    EXPECT_EQ(bits.count(), 0U);
    Kokkos::deep_copy(bits, host);
    EXPECT_EQ(bits.count(), size - thirds);
  }
}

SPACE_TEST(Bitset, SearchersShareOutEveryBit) {
  const Kokkos::Bitset<Space> bits(1000);
  int served = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1500),
      KOKKOS_LAMBDA(unsigned i, int& sum) {
        unsigned hint = i / 4;
        for (unsigned misses = 0; misses < bits.max_hint();) {
          const auto found = bits.find_any_unset_near(hint, i % 4);
          hint = found.second;
          if (found.first && bits.set(hint)) return void(++sum);
          if (!found.first) ++misses;
        }
      },
      served);
  EXPECT_EQ(served, 1000);
  EXPECT_EQ(bits.count(), 1000U);
}

SPACE_TEST(Bitset, AKernelMayCountAndClear) {
  Kokkos::Bitset<Space> bits(Kokkos::view_alloc("flags"), 70);
  bits.set();
  Kokkos::ConstBitset<Space> reader;
  reader = bits;
  const Kokkos::View<unsigned*, Space> counts("counts", 2);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) { counts(0) = reader.count(); });
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) {
        bits.clear();
        bits.set(69);
        counts(1) = bits.count();
      });
  EXPECT_EQ(test::to_vector(counts), (std::vector<unsigned>{70, 1}));
  EXPECT_EQ(reader.count(), 1U);
  EXPECT_ERROR(Kokkos::deep_copy(HostBits(71), bits), "70 bits of \"flags\"", "71 bits");
}

TEST(Bitset, ASearchFindsTheNearestBitInItsDirection) {
  constexpr unsigned size = 150;
  std::mt19937 random(1);
  const HostBits bits(size);
  std::vector<bool> plain(160);
  for (int k = 0; k < 8; ++k) {
    const unsigned i = random() % size;
    plain[i] = bits.set(i) || plain[i];
  }
  for (unsigned hint = 0; hint < size; ++hint) {
    for (unsigned direction = 0; direction < 4; ++direction) {
      const unsigned next_word = (hint / 32 + ((direction & HostBits::MOVE_HINT_BACKWARD) != 0 ? 4 : 1)) % 5;
      Kokkos::pair<bool, unsigned> expected(false, std::min(next_word * 32 + hint % 32, size - 1));
      for (unsigned step = 32; step-- > 0;) {
        const unsigned i =
            hint / 32 * 32 + ((direction & HostBits::BIT_SCAN_REVERSE) != 0 ? hint - step : hint + step) % 32;
        if (plain[i]) expected = {true, i};
      }
      ASSERT_TRUE(bits.find_any_set_near(hint, direction) == expected) << hint << " " << direction;
    }
  }
}

TEST(Bitset, ByDefaultHasNoMemory) {
  HostBits none;
  EXPECT_FALSE(none.is_allocated());
  EXPECT_TRUE(HostBits(0).is_allocated());
  none.set();
  none.reset();
  EXPECT_EQ(none.count(), 0U);
  EXPECT_FALSE(none.find_any_unset_near(5).first);
}

}  // namespace
