// Divisor, against the processor's division.
#include <sporos/base/divisor.hpp>

#include <random>

#include "support/test.hpp"

TEST(Divisor, AgreesWithDivision) {
  std::mt19937 random(1);
  for (int round = 0; round < 100000; ++round) {
    const unsigned divisor = round < 2000 ? round + 1 : 1 + (random() >> (1 + random() % 31)) % INT32_MAX;
    for (const unsigned number : {0U, divisor - 1, divisor, unsigned(INT32_MAX), unsigned(random() >> 1)}) {
      ASSERT_EQ(Kokkos::Impl::Divisor(divisor).quotient(number), number / divisor);
    }
  }
}
