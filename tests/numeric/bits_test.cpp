// Bit manipulation, against loops over single bits.
#include <algorithm>
#include <random>

#include "support/tabulate.hpp"

namespace {

using Word = std::uint64_t;

template <class T>
struct EveryFunction {
  KOKKOS_FUNCTION void operator()(Word input, test::Row<Word>& row) const {
    using namespace Kokkos;
    const auto x = static_cast<T>(input);
    row.add(popcount(x), countl_zero(x), countl_one(x), countr_zero(x), countr_one(x), has_single_bit(x), bit_width(x));
    row.add(bit_floor(x), bit_ceil(static_cast<T>(x / 2)), byteswap(x), rotl(x, 3), rotr(x, -67), rotr(x, 0));
    row.add(Experimental::popcount_builtin(x), Experimental::rotl_builtin(x, 3));
  }
};

std::vector<Word> bit_by_bit(Word x, int size) {
  x &= ~Word() >> (64 - size);
  std::vector<int> bits;
  Word swapped = 0;
  Word rotated = 0;
  for (int i = 0; i < size; ++i) {
    bits.push_back(x >> i & 1);
    swapped |= Word(bits[i]) << (i ^ (size - 8));
    rotated |= Word(bits[i]) << (i + 3) % size;
  }
  const auto leading = [&](int bit) -> Word { return std::find(bits.rbegin(), bits.rend(), 1 - bit) - bits.rbegin(); };
  const auto trailing = [&](int bit) -> Word { return std::find(bits.begin(), bits.end(), 1 - bit) - bits.begin(); };
  const Word ones = std::count(bits.begin(), bits.end(), 1);
  const Word width = size - leading(0);
  const Word floor = x == 0 ? 0 : Word(1) << (width - 1);
  Word ceiling = 1;
  while (ceiling < x / 2) ceiling *= 2;
  return {ones,    leading(0), leading(1), trailing(0), trailing(1), ones == 1, width,  floor,
          ceiling, swapped,    rotated,    rotated,     x,           ones,      rotated};
}

template <class Space, class T>
void check(const std::vector<Word>& inputs) {
  const auto rows = test::tabulate<Space, Word>(inputs, EveryFunction<T>());
  for (std::size_t i = 0; i < inputs.size(); ++i) ASSERT_EQ(rows[i], bit_by_bit(inputs[i], 8 * sizeof(T))) << inputs[i];
}

template <class T>
using Popcount = decltype(Kokkos::popcount(T()));

}  // namespace

SPACE_TEST(Bits, MatchLoopsOverSingleBits) {
  std::mt19937_64 random(1);
  std::vector<Word> inputs = {~Word()};
  for (int i = 0; i < 64; ++i) {
    const Word bit = Word(1) << i;
    inputs.insert(inputs.end(), {bit, bit - 1, bit + 1, ~bit, random() >> i});
  }
  check<Space, std::uint8_t>(inputs);
  check<Space, std::uint16_t>(inputs);
  check<Space, std::uint32_t>(inputs);
  check<Space, std::uint64_t>(inputs);
}

TEST(Bits, WorkInConstantExpressionsOnUnsignedTypesOnly) {
  static_assert(Kokkos::popcount(7U) == 3 && Kokkos::countl_zero(1ULL) == 63 && Kokkos::countr_zero(8U) == 3);
  static_assert(Kokkos::byteswap(std::int16_t(0x0180)) == -0x7fff);
  static_assert(!Kokkos::is_detected_v<Popcount, int> && !Kokkos::is_detected_v<Popcount, bool>);
  EXPECT_EQ(Kokkos::bit_cast<std::uint32_t>(1.0F), 0x3f800000U);
  EXPECT_EQ(Kokkos::Experimental::bit_cast_builtin<float>(0x40000000U), 2.0F);
}

SPACE_TEST(Bits, BitCastTakesAnArray) {
  struct Word {
    unsigned bits;
  };
  unsigned sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(1, 2),
      KOKKOS_LAMBDA(int i, unsigned& value) {
        const char bytes[] = {char(i), char(i), char(i), char(i)};
        value += Kokkos::bit_cast<Word>(bytes).bits;
      },
      sum);
  EXPECT_EQ(sum, 0x01010101U);
}
