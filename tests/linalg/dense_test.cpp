// The dense routines on a device and inside kernels, against plain loops.
#include <sporos/linalg/blas1.hpp>
#include <sporos/linalg/contract.hpp>
#include <sporos/linalg/gemv.hpp>
#include <sporos/linalg/lu.hpp>

#include "support.hpp"
#include "support/teams.hpp"

namespace {

using Kokkos::ALL;
using test::Dice;
using test::Order;
using test::Tensor;
using test::Z;
namespace la = sporos::linalg;

constexpr Order orders[] = {Order::left, Order::right, Order::gaps};

/// c = alpha a b + beta c, where `a(i, k)` and `b(k, j)` give the elements.
template <class A, class B, class C, class T>
void multiply(T alpha, const A& a, const B& b, std::size_t depth, T beta, const C& c) {
  for (std::size_t i = 0; i < c.extent(0); ++i) {
    for (std::size_t j = 0; j < c.extent(1); ++j) {
      T sum = 0;
      for (std::size_t k = 0; k < depth; ++k) sum += a(i, k) * b(k, j);
      c.access(i, j) = alpha * sum + beta * c.access(i, j);
    }
  }
}

template <class Space>
void check_vectors(Dice& dice, int size, Order order) {
  SCOPED_TRACE(size);
  const Tensor<Space, double*> x(dice, order, {size});
  const Tensor<Space, double*> y(dice, Order::left, {size});
  double dot = 0;
  double sum = 0;
  double squares = 0;
  double largest = 0;
  for (int i = 0; i < size; ++i) {
    y.host(i) = -2 * (y.host(i) + 3 * x.host(i));
    dot += x.host(i) * y.host(i);
    sum += std::abs(y.host(i));
    squares += y.host(i) * y.host(i);
    largest = std::max(largest, std::abs(y.host(i)));
  }
  la::axpy(3, x.view, y.view);
  la::scal(Space(), -2, y.view);
  EXPECT_TRUE(y.matches_host());
  EXPECT_EQ(la::dot(x.view, y.view), dot);
  EXPECT_EQ(la::norm1(y.view), sum);
  EXPECT_EQ(la::norm2(y.view), std::sqrt(squares));
  EXPECT_EQ(la::norm_inf(y.view), largest);
}

/// Every routine, on item `k` of some batches. It leaves x = A^-1 x, if A is regular.
template <class Space>
struct EveryRoutine {
  typename Tensor<Space, double***>::View a, c;
  typename Tensor<Space, double**>::View x, y;
  Kokkos::View<int**, Space> pivots;

  template <class Executor>
  KOKKOS_FUNCTION void run(const Executor& executor, int k) const {
    const auto matrix = Kokkos::subview(a, k, ALL, ALL);
    const auto in = Kokkos::subview(x, k, ALL);
    const auto out = Kokkos::subview(y, k, ALL);
    la::gemm(executor, 2, matrix, la::transposed(matrix), -1, Kokkos::subview(c, k, ALL, ALL));
    la::gemv(executor, 1, matrix, in, 2, out);
    la::axpy(executor, la::dot(executor, in, out) + la::norm1(executor, in), in, out);
    la::scal(executor, la::norm_inf(executor, in) + Kokkos::round(la::norm2(executor, in)), out);
    if (la::lu_factor(executor, matrix, Kokkos::subview(pivots, k, ALL)))
      la::lu_solve(executor, matrix, Kokkos::subview(pivots, k, ALL), in);
  }

  KOKKOS_FUNCTION void operator()(const test::Team<Space>& team) const {
    if (team.league_rank() == 0) return run(team, 0);
    if (team.team_rank() != team.team_size() - 1) return;
    if (team.league_rank() == 1) return run(Kokkos::PerThread(team), 1);
    Kokkos::single(Kokkos::PerThread(team), [&] { run(la::Alone(), 2); });
  }
};

/// After an abort on a GPU, it is the fence that ends the program.
void multiply_misfits() noexcept {
  const Kokkos::View<double**> a("a", 20, 0);
  const Kokkos::View<double*> x("x", 305);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { la::gemv(la::Alone(), 1, a, x, 0, x); });
  Kokkos::fence();
}

}  // namespace

SPACE_TEST(Blas1, MatchesPlainLoops) {
  Dice dice;
  for (const int size : {0, 1, 7, 64, 4099, test::is_real_gpu<Space> ? 3'000'001 : 9001}) {
    check_vectors<Space>(dice, size, Order::left);
    check_vectors<Space>(dice, size, Order::gaps);
  }
}

SPACE_TEST(Blas1, TakesComplexNumbersMixedTypesAndAnyAlignment) {
  const auto z = test::to_view<Space>(std::vector<Z>{Z(3, 4), Z(0, -12)});
  const auto floats = test::to_view<Space>(std::vector<float>{9, 1, 2, 3, 4, 5, 6, 7, 8, 9});
  EXPECT_EQ(la::norm2(z), 13);
  la::axpy(Z(0, 1), Kokkos::subview(floats, Kokkos::pair(1, 3)), z);
  EXPECT_TRUE(la::dot(z, Kokkos::subview(floats, Kokkos::pair(2, 4))) == Z(3, -5) * 2 + Z(0, 10) * 3);
  la::scal(2, Kokkos::subview(floats, Kokkos::pair(1, 9)));
  EXPECT_EQ(test::to_vector(floats), (std::vector<float>{9, 2, 4, 6, 8, 10, 12, 14, 16, 9}));
}

SPACE_TEST(Blas1, NormsSurviveExtremesAndShowNaN) {
  for (const double unit : {0x1p1020, 0x1p-600, 0x1p-1074, 0.0}) {
    EXPECT_EQ(la::norm2(test::to_view<Space>(std::vector<double>{3 * unit, -4 * unit})), 5 * unit);
  }
  EXPECT_TRUE(std::isinf(la::norm2(test::to_view<Space>(std::vector<double>{1, -HUGE_VAL}))));
  const auto with_nan = test::to_view<Space>(std::vector<double>{1, std::nan(""), 2});
  EXPECT_TRUE(std::isnan(la::norm2(with_nan)));
  EXPECT_TRUE(std::isnan(la::norm_inf(with_nan)));
}

SPACE_TEST(Gemv, MatchesAPlainLoopAtEveryShape) {
  const int shapes[][2] = {{0, 3}, {3, 0}, {1, 1}, {5, 7}, {301, 3}, {70, 530}, {3, 20011}, {1, 17000}};
  Dice dice;
  for (const auto& [m, n] : shapes) {
    for (const Order order : orders) {
      SCOPED_TRACE(testing::Message() << m << " x " << n << ", order " << int(order));
      const Tensor<Space, Z**> a(dice, order, {m, n});
      const Tensor<Space, Z*> x(dice, order, {n});
      const Tensor<Space, Z*> y(dice, order, {m});
      la::gemv(Z(2, 1), a.view, x.view, -1, y.view);
      multiply(Z(2, 1), a.host, [&](int k, int) { return x.host(k); }, n, Z(-1), y.host);
      EXPECT_TRUE(y.matches_host());
      if (n > 1000) continue;

      Kokkos::deep_copy(x.view, Z(std::nan("")));
      la::gemv(1, la::conjugate_transposed(a.view), y.view, 0, x.view);
      multiply(
          Z(1), [&](int i, int k) { return conj(a.host(k, i)); }, [&](int k, int) { return y.host(k); }, m, Z(),
          x.host);
      EXPECT_TRUE(x.matches_host());
    }
  }
}

// A long row is summed in parts, which wait in memory between two kernels.
SPACE_TEST(Gemv, AToolMayMultiplyBetweenItsKernels) {
  static void (*const check)(int) = [](int seed) {
    Dice dice{unsigned(seed)};
    const Tensor<Space, Z**> a(dice, Order::right, {1, 40000});
    const Tensor<Space, Z*> x(dice, Order::right, {40000});
    const Tensor<Space, Z*> y(dice, Order::right, {1});
    la::gemv(1, a.view, x.view, 0, y.view);
    multiply(Z(1), a.host, [&](int k, int) { return x.host(k); }, 40000, Z(), y.host);
    EXPECT_TRUE(y.matches_host());
  };
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback([](const char* label, std::uint32_t, std::uint64_t*) {
    static bool is_inside = false;
    if (label != std::string("sporos::linalg::gemv") || std::exchange(is_inside, true)) return;
    check(2);
    is_inside = false;
  });
  check(1);
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback(nullptr);
}

SPACE_TEST(Gemm, MatchesAPlainLoopAtEveryShape) {
  const int shapes[][3] = {{0, 2, 2},     {40, 40, 0},  {1, 1, 1},    {3, 5, 4},    {17, 18, 9},
                           {70, 67, 133}, {130, 9, 30}, {3, 2, 7001}, {33, 35, 801}};
  Dice dice;
  for (const auto& [m, n, k] : shapes) {
    for (const Order order : orders) {
      SCOPED_TRACE(testing::Message() << m << " x " << n << " x " << k << ", order " << int(order));
      const Tensor<Space, Z**> a(dice, order, {k, m});
      const Tensor<Space, Z**> b(dice, orders[dice.roll(2)], {k, n});
      const Tensor<Space, Z**> c(dice, order, {m, n});
      const Z beta = m % 2 == 0 ? Z() : Z(1, -2);
      if (beta == 0) Kokkos::deep_copy(c.view, Z(std::nan("")));
      la::gemm(Z(0, 3), la::conjugate_transposed(a.view), b.view, beta, c.view);
      multiply(Z(0, 3), [&](int i, int l) { return conj(a.host(l, i)); }, b.host, k, beta, c.host);
      EXPECT_TRUE(c.matches_host());
    }
  }
}

SPACE_TEST(Gemm, AnAlphaOfZeroIgnoresNaNInTheInputs) {
  Dice dice;
  for (const int n : {3, 70}) {
    const Tensor<Space, Z**> a(dice, Order::left, {n, n});
    const Tensor<Space, Z**> c(dice, Order::left, {n, n});
    const Tensor<Space, Z*> x(dice, Order::left, {n});
    const Tensor<Space, Z*> y(dice, Order::left, {n});
    Kokkos::deep_copy(a.view, Z(std::nan("")));
    la::gemm(0, a.view, a.view, 1, c.view);
    la::gemv(0, a.view, x.view, 1, y.view);
    EXPECT_TRUE(c.matches_host() && y.matches_host()) << n;
  }
}

SPACE_TEST(Gemm, MultipliesBatches) {
  Dice dice;
  for (const auto& [count, n] : std::vector<std::pair<int, int>>{{0, 3}, {37, 3}, {8200, 2}, {3, 17}, {2, 66}}) {
    for (const Order order : orders) {
      SCOPED_TRACE(testing::Message() << count << " of " << n << ", order " << int(order));
      const Tensor<Space, double***> a(dice, order, {count, n, n + 1});
      const Tensor<Space, double***> c(dice, order, {count, n, n});
      la::gemm(2, a.view, la::transposed(a.view), 3, c.view);
      for (int b = 0; b < count; ++b) {
        multiply(
            2.0, Kokkos::subview(a.host, b, ALL, ALL), [&](int k, int j) { return a.host(b, j, k); }, n + 1, 3.0,
            Kokkos::subview(c.host, b, ALL, ALL));
      }
      EXPECT_TRUE(c.matches_host());
    }
  }
}

SPACE_TEST(Gemm, UpdatesOneBlockOfAMatrixFromOthers) {
  Dice dice;
  const Tensor<Space, double**> a(dice, Order::left, {90, 90});
  const Kokkos::pair head(0, 40);
  const Kokkos::pair tail(40, 90);
  la::gemm(-1, Kokkos::subview(a.view, tail, head), Kokkos::subview(a.view, head, tail), 1,
           Kokkos::subview(a.view, tail, tail));
  multiply(-1.0, Kokkos::subview(a.host, tail, head), Kokkos::subview(a.host, head, tail), 40, 1.0,
           Kokkos::subview(a.host, tail, tail));
  EXPECT_TRUE(a.matches_host());
}

SPACE_TEST(Lu, SolvesBatchesAndNamesASingularMatrix) {
  Dice dice;
  for (const auto& [count, n] : std::vector<std::pair<int, int>>{{21, 1}, {21, 4}, {3, 19}}) {
    for (const Order order : orders) {
      const Tensor<Space, double***> a(dice, order, {count, n, n});
      Tensor<Space, double***> b(dice, order, {count, n, 2});
      const Kokkos::View<int**, Space> pivots("pivots", count, n);
      for (int k = 0; k < count * n; ++k) a.host(k / n, k % n, (k + 1) % n) = 5 * n;  // regular, but needs pivoting
      a.upload();
      const Tensor<Space, double***> x(dice, order, {count, n, 2});
      la::gemm(1, a.view, x.view, 0, b.view);
      la::lu_factor(a.view, pivots);
      la::lu_solve(a.view, pivots, b.view);
      b.download();
      for (int k = 0; k < count * n * 2; ++k) {
        ASSERT_NEAR(b.host(k / 2 / n, k / 2 % n, k % 2), x.host(k / 2 / n, k / 2 % n, k % 2), 1e-12) << n;
      }

      for (int i = 0; i < n; ++i) a.host(2, i, n / 2) = 0;
      a.upload();
      EXPECT_ERROR(la::lu_factor(a.view, pivots), "matrix 2 of View \"values\" is singular");
    }
  }
}

SPACE_TEST(Levels, TeamsThreadsAndSingleCallersAgreeWithPlainLoops) {
  constexpr int n = 11;
  Dice dice;
  for (const auto& policy : test::team_shapes<Space>(3)) {
    SCOPED_TRACE(test::describe(policy));
    const Order order = orders[dice.roll(3)];
    const Tensor<Space, double***> a(dice, order, {3, n, n});
    const Tensor<Space, double***> c(dice, order, {3, n, n});
    Tensor<Space, double**> x(dice, order, {3, n});
    const Tensor<Space, double**> y(dice, order, {3, n});
    Kokkos::parallel_for(
        policy, EveryRoutine<Space>{a.view, c.view, x.view, y.view, Kokkos::View<int**, Space>("pivots", 3, n)});

    double right_sides[3][n];
    for (int k = 0; k < 3; ++k) {
      const auto matrix = Kokkos::subview(a.host, k, ALL, ALL);
      multiply(2.0, matrix, [&](int l, int j) { return matrix(j, l); }, n, -1.0, Kokkos::subview(c.host, k, ALL, ALL));
      multiply(1.0, matrix, [&](int l, int) { return x.host(k, l); }, n, 2.0, Kokkos::subview(y.host, k, ALL));
      double alpha = 0;
      double squares = 0;
      double largest = 0;
      for (int i = 0; i < n; ++i) {
        const double value = right_sides[k][i] = x.host(k, i);
        alpha += value * y.host(k, i) + std::abs(value);
        squares += value * value;
        largest = std::max(largest, std::abs(value));
      }
      for (int i = 0; i < n; ++i)
        y.host(k, i) = (y.host(k, i) + alpha * x.host(k, i)) * (largest + std::round(std::sqrt(squares)));
    }
    EXPECT_TRUE(c.matches_host());
    EXPECT_TRUE(y.matches_host());
    x.download();
    for (int k = 0; k < 3 * n; ++k) {
      double sum = 0;
      for (int j = 0; j < n; ++j) sum += a.host(k / n, k % n, j) * x.host(k / n, j);
      ASSERT_NEAR(sum, right_sides[k / n][k % n], 1e-9);
    }
  }
}

SPACE_TEST(Contract, MatchesNestedLoopsInPlaceAndThroughCopies) {
  Dice dice;
  for (int round = 0; round < 9; ++round) {
    const Tensor<Space, double****> a(dice, orders[round % 3], {3, 4, 5, 6});
    const Tensor<Space, double***> b(dice, orders[round / 3], {5, 6, 7});
    const Tensor<Space, double***> c(dice, orders[round % 3], {3, 4, 7});
    const Tensor<Space, double***> d(dice, orders[round / 3], {6, 3, 7});
    const Tensor<Space, double> e(dice, Order::left, {});
    la::contract("ijkl,klm->ijm", 2, a.view, b.view, -1, c.view);
    la::contract(Space(), "ijl, ijm -> lim", 1, Kokkos::subview(a.view, ALL, ALL, 0, ALL), c.view, 0, d.view);
    la::contract("klm,klm->", 1, b.view, b.view, 1, e.view);

    for (int point = 0; point < 3 * 7; ++point) {
      const int i = point / 7;
      const int m = point % 7;
      for (int l = 0; l < 6; ++l) d.host(l, i, m) = 0;
      for (int j = 0; j < 4; ++j) {
        c.host(i, j, m) *= -1;
        for (int k = 0; k < 5 * 6; ++k) c.host(i, j, m) += 2 * a.host(i, j, k / 6, k % 6) * b.host(k / 6, k % 6, m);
        for (int l = 0; l < 6; ++l) d.host(l, i, m) += a.host(i, j, 0, l) * c.host(i, j, m);
      }
      for (int k = 0; i == 0 && k < 5 * 6; ++k) e.host() += std::pow(b.host(k / 6, k % 6, m), 2);
    }
    EXPECT_TRUE(c.matches_host()) << round;
    EXPECT_TRUE(d.matches_host()) << round;
    EXPECT_TRUE(e.matches_host()) << round;
  }
}

TEST(Dense, RejectsOperandsThatDoNotFit) {
  using Matrix = Kokkos::View<double**>;
  const Matrix a("a", 2, 3);
  const Matrix b("b", 4, 5);
  const Matrix c("c", 2, 2);
  const Kokkos::View<double*> x("x", 3);
  const Kokkos::View<double*> y("y", 2);
  const Kokkos::View<double***> batch("batch", 7, 2, 3);
  EXPECT_ERROR(la::axpy(1, x, y), "axpy", "\"x\" with extents (3)", "\"y\" with extents (2)");
  EXPECT_ERROR(la::dot(x, y), "dot", "(3)", "(2)");
  EXPECT_ERROR(la::gemv(1, la::transposed(a), x, 0, y), "the transpose of View \"a\" with extents (3, 2)", "\"x\"");
  EXPECT_ERROR(la::gemm(1, a, b, 0, c), "m x k", "(2, 3)", "(4, 5)", "(2, 2)");
  EXPECT_ERROR(la::lu_factor(batch, Kokkos::View<int**>("pivots", 7, 2)), "(7, 2, 3)", "(7, 2)");
  EXPECT_ERROR(la::gemm(1, c, c, 0, c), "gemm cannot work in place", "\"c\"");
  EXPECT_ERROR(la::gemv(1, c, y, 0, Kokkos::subview(c, ALL, 1)), "gemv cannot work in place");
  EXPECT_ERROR(la::axpy(1, Kokkos::subview(x, Kokkos::pair(0, 2)), Kokkos::subview(x, Kokkos::pair(1, 3))), "in place");

  const std::pair<const char*, const char*> contractions[] = {
      {"ij,jk->ik", "one extent for each letter, but was given View \"a\" with extents (2, 3), and View \"b\""},
      {"ij,jk", "not of the form"},
      {"ij;jk->ik", "not of the form"},
      {"ijl,jk->ik", "give A 3 letters, but its View has rank 2"},
      {"ii,ik->ik", "use i twice"},
      {"ij,jk->im", "have k in B alone"}};
  for (const auto& bad : contractions) EXPECT_ERROR(la::contract(bad.first, 1, a, b, 0, c), bad.second);
}

TEST(DenseDeathTest, AKernelAbortsWithTheShapes) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH((test::send_aborts_to_stderr(), multiply_misfits()),
               "gemv needs .* extents \\(20, 0\\) and \\(305\\) and \\(305\\)");
}
