// Atomics under contention, on every size of type.
#include <algorithm>

#include "support/test.hpp"

using Kokkos::RangePolicy;
using Kokkos::View;

/// Neighbouring elements are updated together, so a small type's update must spare the rest of its word.
template <class Space, class T>
void check_contention() {
  const View<T[5], Space> cells("cells");
  Kokkos::parallel_for(
      RangePolicy<Space>(0, 3000), KOKKOS_LAMBDA(int i) {
        if (i % 30 == 0) Kokkos::atomic_inc(&cells(0));
        Kokkos::atomic_add(&cells(1), T(1));
        Kokkos::atomic_sub(&cells(1), T(i == 7 ? 0 : 1));
        Kokkos::atomic_max(&cells(2), T(i % 101));
        Kokkos::atomic_min(&cells(3), std::is_signed_v<T> && i == 40 ? T(-9) : T(i % 100));
        for (T seen = Kokkos::atomic_load(&cells(4)); i % 50 == 0;) {
          const T expected = seen;
          seen = Kokkos::atomic_compare_exchange(&cells(4), expected, T(expected + 2));
          if (seen == expected) break;
        }
      });
  EXPECT_EQ(test::to_vector(cells), (std::vector<T>{100, 1, 100, std::is_signed_v<T> ? T(-9) : T(0), 120}));
}

SPACE_TEST(Atomic, OnEveryWidthUnderContention) {
  check_contention<Space, signed char>();
  check_contention<Space, unsigned short>();
  check_contention<Space, int>();
  check_contention<Space, long>();
  check_contention<Space, unsigned long>();
  check_contention<Space, float>();
  check_contention<Space, double>();
}

SPACE_TEST(Atomic, EachFormReturnsTheOldOrTheNewValue) {
  const View<int[15], Space> seen("seen");
  Kokkos::parallel_for(
      RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) {
        volatile int* const cell = &seen(14);
        Kokkos::atomic_store(cell, 5);
        seen(0) = Kokkos::atomic_fetch_add(cell, 2);
        seen(1) = Kokkos::atomic_mul_fetch(cell, 6);
        seen(2) = Kokkos::atomic_div_fetch(cell, 2);
        seen(3) = Kokkos::atomic_mod_fetch(cell, 8);
        seen(4) = Kokkos::atomic_lshift_fetch(cell, 3);
        seen(5) = Kokkos::atomic_rshift_fetch(cell, 1);
        seen(6) = Kokkos::atomic_or_fetch(cell, 7);
        seen(7) = Kokkos::atomic_and_fetch(cell, 14);
        seen(8) = Kokkos::atomic_xor_fetch(cell, 3);
        seen(9) = Kokkos::atomic_nand_fetch(cell, 4);
        seen(10) = Kokkos::atomic_dec_fetch(cell);
        seen(11) = Kokkos::atomic_exchange(cell, 30);
        seen(12) = Kokkos::atomic_compare_exchange(cell, 31, 0);
        seen(13) = Kokkos::atomic_compare_exchange_strong(cell, 30, 1) ? 1 : 0;
      });
  EXPECT_EQ(test::to_vector(seen), (std::vector<int>{5, 42, 21, 5, 40, 20, 23, 6, 5, -5, -6, -6, 30, 1, 1}));
}

template <class T>
bool replaces_a_nan() {
  const T nan = NAN;
  T cell = nan;
  Kokkos::atomic_compare_exchange(&cell, nan, T(1));
  return cell == T(1);
}

TEST(Atomic, CompareExchangeFindsTheSameBitsThoughTheyAreUnequal) {
  EXPECT_TRUE(replaces_a_nan<float>());
  EXPECT_TRUE(replaces_a_nan<Kokkos::Experimental::half_t>());
  EXPECT_TRUE(replaces_a_nan<Kokkos::complex<double>>());
}

/// Twelve bytes, which no instruction covers.
struct Vector {
  int x, y, z;
  KOKKOS_FUNCTION Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
};

SPACE_TEST(Atomic, OnWideTypesNoUpdateIsLostOrTorn) {
  constexpr int n = 2000;
  using Complex = Kokkos::complex<double>;
  const View<Complex, Space> complex("complex");
  const View<Vector, Space> vector("vector");
  const View<int*, Space> tickets("tickets", n);
  Kokkos::parallel_for(
      RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int) {
        Kokkos::atomic_add(&complex(), Complex(1, 2));
        const Vector old = Kokkos::atomic_fetch_add(&vector(), Vector{1, 2, 3});
        if (old.y == 2 * old.x && old.z == 3 * old.x) Kokkos::atomic_inc(&tickets(old.x));
      });
  EXPECT_TRUE(test::on_host(complex)() == Complex(n, 2 * n));
  EXPECT_EQ(test::to_vector(tickets), std::vector<int>(n, 1));
}
