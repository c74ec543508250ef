// simd values and masks, lane by lane against scalar code. tests.cmake builds this again for AVX2 and AVX-512.
#include <Kokkos_SIMD.hpp>

#include <random>

#include "support/tabulate.hpp"

namespace {

using namespace Kokkos::Experimental;

constexpr int most_lanes = 16;

struct Operands {
  double a[most_lanes];
  double b[most_lanes];
};

/// Seeded quarters, so that there are ties, and sums and products are exact. No `b` converts to zero.
std::vector<Operands> operands() {
  std::mt19937 random(1);
  std::vector<Operands> all(40);
  for (Operands& each : all) {
    for (int lane = 0; lane < most_lanes; ++lane) {
      each.a[lane] = static_cast<int>(random() % 41) / 4.0 - 5;
      each.b[lane] = static_cast<int>(random() % 9) / 4.0 + 1;
    }
  }
  return all;
}

/// Records pairs of a lane of a simd result, and what scalar code says it should be.
#define COMPARE(vector, scalar)                                 \
  {                                                             \
    const auto result = vector;                                 \
    for (int i = 0; i < width; ++i) row.add(result[i], scalar); \
  }
/// The same, for an expression in `a` and `b` that reads alike for simd values and for scalars.
#define COMPARE_BOTH(...)                            \
  {                                                  \
    const auto result = __VA_ARGS__;                 \
    for (int i = 0; i < width; ++i) {                \
      [[maybe_unused]] const T a = as[i], b = bs[i]; \
      row.add(result[i], __VA_ARGS__);               \
    }                                                \
  }

template <class Simd>
struct Checks {
  using T = typename Simd::value_type;
  using Mask = typename Simd::mask_type;
  using Indices = basic_simd<int, typename Simd::abi_type>;
  static constexpr int width = Simd::size();

  KOKKOS_FUNCTION void operator()(const Operands& input, test::Row<double>& row) const {
    T as[most_lanes];
    T bs[most_lanes];
    for (int i = 0; i < most_lanes; ++i) {
      as[i] = static_cast<T>(std::is_unsigned_v<T> ? Kokkos::fabs(input.a[i]) : input.a[i]);
      bs[i] = static_cast<T>(input.b[i]);
    }
    const Simd a = simd_unchecked_load<Simd>(as, simd_flag_default);
    const Simd b(input.b);
    arithmetic(a, b, as, bs, row);
    memory(a, a < b, as, bs, row);
    reductions(a, a < b, row);
  }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
  KOKKOS_FUNCTION static void arithmetic(const Simd& a, const Simd& b, const T* as, const T* bs,
                                         test::Row<double>& row) {
    COMPARE_BOTH(-a + 4 * b - a / b)
    COMPARE_BOTH(a < b)
    COMPARE_BOTH((a <= b && a != b) || a == 3)
    COMPARE_BOTH((a > b) != !(a >= 1))
    COMPARE_BOTH(condition(a < b, a, b))
    COMPARE_BOTH(Kokkos::min(a, b) + 2 * Kokkos::max(a, b))
    COMPARE_BOTH(Kokkos::floor(a))
    COMPARE_BOTH(Kokkos::sqrt(b))
    if constexpr (std::is_signed_v<T>) COMPARE_BOTH(Kokkos::abs(a))
    if constexpr (std::is_integral_v<T>) {
      COMPARE_BOTH(((a & b) | (b << 3)) ^ (~a >> b))
    } else {
      COMPARE_BOTH(Kokkos::ceil(a) + 16 * Kokkos::trunc(a) + 256 * Kokkos::round(a))
      COMPARE_BOTH(Kokkos::round(Kokkos::copysign(b / b, a) * Kokkos::nextafter(T(0.5), T(0))))
      COMPARE_BOTH(Kokkos::fma(a, b, b))
      using std::fma;  // for a simd, argument-dependent lookup must find ours alone
      COMPARE_BOTH(fma(a, b, b))
      COMPARE_BOTH(Kokkos::exp(a))
      COMPARE_BOTH(Kokkos::pow(b, a))
    }
    COMPARE(Indices(a), static_cast<int>(as[i]))
    COMPARE(typename Indices::mask_type(a < b), as[i] < bs[i])
  }
#pragma GCC diagnostic pop

  KOKKOS_FUNCTION static void memory(const Simd& a, const Mask& mask, const T* as, T (&bs)[most_lanes],
                                     test::Row<double>& row) {
    const Indices reversed([](std::size_t i) { return most_lanes - 1 - i; });
    COMPARE(simd_partial_load(bs, mask), mask[i] ? bs[i] : 0)
    COMPARE(unchecked_gather_from<Simd>(bs, reversed), bs[most_lanes - 1 - i])
    COMPARE(partial_gather_from(bs, mask, reversed + 1), mask[i] && i > 0 ? bs[most_lanes - i] : 0)

    Simd changed = a;
    where(mask, changed).gather_from(bs, reversed);
    where(!mask, changed) *= 2;
    COMPARE(changed, mask[i] ? bs[most_lanes - 1 - i] : 2 * as[i])
    where(mask, changed).copy_from(bs, element_aligned_tag());
    where(!mask, changed) = 7;
    changed[0] = 9;
    COMPARE(changed, i == 0 ? 9 : mask[i] ? bs[i] : 7)

    T stored[most_lanes + 1] = {};
    where(mask, a).copy_to(stored, element_aligned_tag());
    COMPARE(stored, mask[i] ? as[i] : 0)
    simd_unchecked_store(a, stored);
    COMPARE(stored, as[i])
    row.add(stored[width], 0);

    T scattered[most_lanes] = {};
    partial_scatter_to(a, scattered, mask, reversed + 1);
    for (int i = 1; i < width; ++i) row.add(scattered[most_lanes - i], mask[i] ? as[i] : 0);
  }

  KOKKOS_FUNCTION static void reductions(const Simd& a, const Mask& mask, test::Row<double>& row) {
    T sum = 0;
    T selected_sum = 0;
    T greatest = a[0];
    T selected_least = Kokkos::finite_max_v<T>;
    int count = 0;
    for (int i = 0; i < width; ++i) {
      sum += a[i];
      greatest = Kokkos::max(greatest, a[i]);
      if (!mask[i]) continue;
      selected_sum += a[i];
      selected_least = Kokkos::min(selected_least, a[i]);
      ++count;
    }
    row.add(reduce(a), sum, reduce(a, mask), selected_sum, reduce(where(mask, a), 0, std::plus<>()), selected_sum);
    row.add(reduce_max(a), greatest, reduce_min(a, mask), selected_least, hmin(where(mask, a)), selected_least);
    row.add(any_of(mask), count > 0, all_of(mask), count == width, none_of(mask), count == 0);

    Mask last([](auto i) { return decltype(i)::value == width - 1; });
    row.add(any_of(last), true, all_of(last || !last), true);
    last[width - 1] = false;
    row.add(any_of(last), false);
  }
};

template <class Space, class Simd>
void check(const char* name) {
  for (const auto& row : test::tabulate<Space, double>(operands(), Checks<Simd>(), 1024)) {
    for (std::size_t i = 0; i < row.size(); i += 2) ASSERT_EQ(row[i], row[i + 1]) << name << ", comparison " << i / 2;
  }
}

}  // namespace

SPACE_TEST(Simd, MatchesScalarCode) {
  constexpr int width = simd<double>::size();
  check<Space, simd<double>>("native double");
  check<Space, native_simd<float>>("native float");
  check<Space, simd<std::int64_t>>("native int64");
  check<Space, simd<float, 2 * width>>("a full register of floats");
  check<Space, simd<std::uint32_t, 2 * width>>("a full register of uint32");
  check<Space, simd<double, 3>>("three doubles");
}

TEST(Simd, ReducesInfiniteLanes) {
  const simd<double> infinite = INFINITY;
  const simd_mask<double> first([](std::size_t lane) { return lane == 0; });
  EXPECT_EQ(reduce_min(infinite, first), INFINITY);
  EXPECT_EQ(reduce_max(-infinite, first), -INFINITY);
}

SPACE_TEST(Simd, KeepsTheFractionOfANumberBesideIntegers) {
  const auto rows = test::tabulate<Space, double>(
      std::vector{4}, KOKKOS_LAMBDA(int four, test::Row<double>& row) {
        const simd<int> x = four;
        row.add(Kokkos::pow(x, 0.5)[0], Kokkos::copysign(x, -0.5)[0], Kokkos::fma(x, 0.25, x)[0],
                Kokkos::fmax(x, x)[0]);
      });
  EXPECT_TRUE(test::all_close(rows[0], {2, -4, 5, 4}, 1e-15));
}

TEST(Simd, IsScalarInAGpuBuild) {
  static_assert(std::is_trivially_copyable_v<simd<double>> && std::is_trivially_copyable_v<simd_mask<double>>);
  static_assert(simd<float>::size() == simd<std::int64_t>::size());
  EXPECT_TRUE(!SPOROS_HAS_GPU || (std::is_same_v<simd<double>, basic_simd<double, simd_abi::scalar>>));
}

TEST(SimdDeathTest, RefusesToGatherFromAStridedView) {
  const Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::HostSpace> matrix("matrix", 4, 4);
  matrix(1, 2) = 5;
  EXPECT_EQ(unchecked_gather_from(Kokkos::subview(matrix, 1, Kokkos::ALL), simd<int>(2))[0], 5);
  EXPECT_DEATH(unchecked_gather_from(Kokkos::subview(matrix, Kokkos::ALL, 1), simd<int>(2)), "contiguous View");
}
