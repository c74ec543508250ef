// CsrMatrix and what is built on it, against plain loops.
#include <sporos/linalg/cg.hpp>
#include <sporos/linalg/coloring.hpp>
#include <sporos/linalg/triplets.hpp>

#include <map>

#include "support.hpp"

namespace {

using sporos::linalg::CsrMatrix;
using test::Dice;
using test::HostMatrix;
using test::Order;
using test::random_matrix;
using test::Tensor;
namespace la = sporos::linalg;

/// Rows far longer than a tile, one that fills a tile exactly, and more empty ones in a row than a tile holds.
template <class Scalar = double>
HostMatrix<Scalar> uneven_matrix(Dice& dice) {
  return random_matrix<Scalar>(dice, 6000, 6000, [&](int row) {
    if (row < 2) return 2048 - row;
    if (row == 700 || row == 5999) return row == 700 ? 40000 : 5000;
    return row > 1000 && row < 5500 ? 0 : 600 / (1 + dice.roll(200));
  });
}

/// The second difference, which is positive definite, times `unit`.
HostMatrix<double> laplacian(int rows, double unit = 1) {
  HostMatrix<double> matrix{rows, rows, {0}, {}, {}};
  for (int row = 0; row < rows; ++row) {
    for (int column = std::max(row - 1, 0); column < std::min(row + 2, rows); ++column) {
      matrix.indices.push_back(column);
      matrix.values.push_back(column == row ? 2 * unit : -unit);
    }
    matrix.offsets.push_back(static_cast<int>(matrix.values.size()));
  }
  return matrix;
}

using Entries = std::vector<std::pair<std::pair<int, int>, double>>;

template <class Matrix>
Entries entries_of(const Matrix& a) {
  const HostMatrix<double> host{a.num_rows(), a.num_columns(), test::to_vector(a.row_offsets()),
                                test::to_vector(a.column_indices()), test::to_vector(a.values())};
  Entries entries;
  host.for_each([&](int row, int column, double value) { entries.push_back({{row, column}, value}); });
  return entries;
}

template <class Space>
void check_products(Dice& dice, const HostMatrix<double>& host) {
  const std::vector<double> x = dice.values<double>(host.columns);
  std::vector<double> expected = host.times(x);
  const auto a = host.on<Space>();
  const Kokkos::View<double*, Space> y("y", host.rows);
  Kokkos::deep_copy(y, std::nan(""));
  la::spmv(a, test::to_view<Space>(x), y);
  EXPECT_EQ(test::to_vector(y), expected);

  if (host.rows == host.columns) {
    double dot = 0;
    for (int i = 0; i < host.rows; ++i) dot += x[i] * expected[i];
    Kokkos::deep_copy(y, std::nan(""));
    EXPECT_EQ(la::spmv_dot(a, test::to_view<Space>(x), y), dot);
    EXPECT_EQ(test::to_vector(y), expected);
  }

  la::spmv(2, a, test::to_view<Space>(x), 3, y);
  for (double& element : expected) element *= 5;
  EXPECT_EQ(test::to_vector(y), expected);
}

}  // namespace

SPACE_TEST(Spmv, MatchesAPlainLoopAtEveryRowLength) {
  const int cases[][3] = {{0, 0, 0},    {3, 0, 0},    {1, 1, 3},     {257, 257, 4},  {300, 17, 12},    {17, 300, 24},
                          {99, 99, 50}, {65, 65, 99}, {99, 99, 256}, {33, 33, 1000}, {40000, 40000, 3}};
  Dice dice;
  for (const auto& shape : cases) {
    SCOPED_TRACE(std::to_string(shape[0]) + " rows of up to " + std::to_string(shape[2]));
    check_products<Space>(dice, random_matrix(dice, shape[0], shape[1], [&](int) { return dice.roll(shape[2] + 1); }));
  }
  check_products<Space>(dice, uneven_matrix(dice));
  // So wide and uneven that a CPU fetches x ahead.
  check_products<Space>(dice, random_matrix(dice, 300, 600000, [&](int row) { return row == 9 ? 3000 : row % 5; }));
}

SPACE_TEST(Spmv, RepeatsBitForBit) {
  Dice dice;
  const auto a = uneven_matrix(dice).template on<Space>();
  la::scal(0.1, a.values());
  const auto x = test::to_view<Space>(dice.values<double>(6000));
  const Kokkos::View<double*, Space> y("y", 6000);
  const double dot = la::spmv_dot(a, x, y);
  const std::vector<double> first = test::to_vector(y);
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(la::spmv_dot(a, x, y), dot);
    EXPECT_EQ(test::to_vector(y), first);
  }
}

SPACE_TEST(Spmv, MultipliesManyVectorsByAConjugateTransposeThatFollowsTheValues) {
  using test::Z;
  Dice dice;
  auto host = random_matrix<Z>(dice, 3000, 40, [&](int) { return dice.roll(4); });
  for (std::size_t k = 0; k < host.indices.size(); k += 2) host.indices[k] = 7;  // a long row of the transpose
  const auto a = host.template on<Space>();
  const auto adjoint = la::conjugate_transposed(a);
  la::scal(2, a.values());
  for (const Order order : {Order::left, Order::right}) {
    const Tensor<Space, Z**> x(dice, order, {3000, 3});
    const Tensor<Space, Z**> y(dice, Order::gaps, {40, 3});
    la::spmv(Z(0, 1), adjoint, x.view, 1, y.view);
    host.for_each([&](int row, int column, Z value) {
      for (int j = 0; j < 3; ++j) y.host(column, j) += Z(0, 2) * conj(value) * x.host(row, j);
    });
    EXPECT_TRUE(y.matches_host());
    EXPECT_ERROR(la::spmv(adjoint, x.view, Tensor<Space, Z**>(dice, order, {40, 2}).view), "(3000, 3)", "(40, 2)");
  }
}

SPACE_TEST(Spmv, TakesComplexValuesWideOffsetsStridedVectorsAndAnInstance) {
  using Z = Kokkos::complex<float>;
  const HostMatrix<Z, std::size_t> host{2, 2, {0, 2, 3}, {0, 1, 0}, {Z(1, 2), Z(0, -1), Z(3, 0)}};
  const auto storage = test::to_view<Space>(std::vector<Z>{Z(1, 1), Z(), Z(2, -3), Z()});
  const Kokkos::View<Z**, Kokkos::LayoutRight, Space> pair(storage.data(), 2, 2);
  const Kokkos::View<const Z*, Kokkos::LayoutStride, Space> x = Kokkos::subview(pair, Kokkos::ALL, 0);
  const Space instance = Kokkos::Experimental::partition_space(Space(), 1, 1)[0];

  const Z dot = la::spmv_dot(instance, host.on<Space>(), x, Kokkos::subview(pair, Kokkos::ALL, 1));
  EXPECT_TRUE(test::to_vector(storage) == (std::vector<Z>{Z(1, 1), Z(-4, 1), Z(2, -3), Z(3, 3)}));
  EXPECT_TRUE(dot == Z(1, -1) * Z(-4, 1) + Z(2, 3) * Z(3, 3));
}

SPACE_TEST(Spmv, RejectsVectorsThatDoNotFit) {
  using Vector = Kokkos::View<double*, Space>;
  const auto a = HostMatrix<double>{2, 3, {0, 1, 2}, {0, 2}, {1, 1}}.on<Space>();
  const Vector two("two", 2);
  const Vector three("three", 3);
  EXPECT_ERROR(la::spmv(a, two, three), "2 x 3", "\"two\") has 2", "\"three\") has 3");
  EXPECT_ERROR(la::spmv_dot(a, three, two), "square", "2 x 3");
  EXPECT_ERROR(la::spmv(a, three, Vector(three, Kokkos::pair(1, 3))), "in place", "\"three\"");

  const auto both = test::to_view<Space>(std::vector<double>{0, 0, 5, 6, 7});
  la::spmv(a, Vector(both, Kokkos::pair(2, 5)), Vector(both, Kokkos::pair(0, 2)));
  EXPECT_EQ(test::to_vector(both), (std::vector<double>{5, 7, 5, 6, 7}));
}

SPACE_TEST(CsrMatrix, SharesItsValues) {
  const auto a = HostMatrix<double>{2, 3, {0, 1, 3}, {0, 1, 2}, {1, 1, 1}}.on<Space>();
  EXPECT_EQ(a.num_rows(), 2);
  EXPECT_EQ(a.num_columns(), 3);
  EXPECT_EQ(a.num_entries(), 3);
  CsrMatrix<double, Space> copy;
  EXPECT_EQ(copy.num_rows(), 0);
  copy = a;
  Kokkos::deep_copy(copy.values(), 4.0);
  EXPECT_EQ(test::to_vector(a.values()), (std::vector<double>{4, 4, 4}));
}

SPACE_TEST(CsrMatrix, RejectsArraysThatMakeNoMatrix) {
  const std::pair<HostMatrix<double>, const char*> cases[] = {
      {{-1, 2, {}, {}, {}}, "cannot be -1 x 2"},
      {{2, 2, {0, 1}, {0}, {1}}, "needs 3 row offsets"},
      {{1, 2, {0, 1}, {0}, {1, 1}}, "one column index for each value"},
      {{0, 2, {0}, {0}, {1}}, "no rows"},
      {{2, 2, {1, 1, 2}, {0, 1}, {1, 1}}, "Row 0 of a CsrMatrix runs from offset 1 to 1"},
      {{3, 2, {0, 2, 1, 2}, {0, 1}, {1, 1}}, "Row 1 of a CsrMatrix runs from offset 2 to 1"},
      {{2, 2, {0, 1, 1}, {0, 1}, {1, 1}}, "end at the number of values, 2"},
      {{2, 2, {0, 99, 2}, {0, 1}, {1, 1}}, "from offset 0 to 99"},
      {{2, 2, {0, 1, 2}, {1, 2}, {1, 1}}, "Row 1 of a CsrMatrix with 2 columns has an entry in column 2"},
      {{2, 2, {0, 1, 2}, {-1, 0}, {1, 1}}, "column -1"}};
  for (const auto& damaged : cases) EXPECT_ERROR(damaged.first.template on<Space>(), damaged.second);
}

SPACE_TEST(CsrMatrix, IsBuiltFromTripletsAndTransposed) {
  Dice dice;
  for (const int count : {0, 1, 3000}) {
    std::vector<int> rows(count);
    std::vector<int> columns(count);
    std::vector<double> values = dice.values<double>(count);
    std::map<std::pair<int, int>, double> sums;
    std::map<std::pair<int, int>, double> mirrored;
    for (int k = 0; k < count; ++k) {
      rows[k] = 2 * dice.roll(30);
      columns[k] = dice.roll(45);
      values[k] /= 7;  // so that the order of summing shows
      mirrored[{columns[k], rows[k]}] = sums[{rows[k], columns[k]}] += values[k];
    }
    const auto a = la::from_triplets<CsrMatrix<double, Space>>(
        61, 47, test::to_view<Space>(rows), test::to_view<Space>(columns), test::to_view<Space>(values));
    EXPECT_EQ(entries_of(a), Entries(sums.begin(), sums.end()));
    EXPECT_EQ(entries_of(la::transpose(a)), Entries(mirrored.begin(), mirrored.end()));
    EXPECT_EQ(la::transposed(a).num_rows(), 47);
  }
}

SPACE_TEST(CsrMatrix, RejectsTripletsThatMakeNoMatrix) {
  const auto build = [](int size, const std::vector<int>& rows, const std::vector<int>& columns) {
    la::from_triplets<CsrMatrix<double, Space>>(size, 3, test::to_view<Space>(rows), test::to_view<Space>(columns),
                                                test::to_view<Space>(std::vector<double>(2)));
  };
  EXPECT_ERROR(build(2, {0, 2}, {0, 0}), "element 1 of View \"values\" is row 2, but the matrix has 2 rows");
  EXPECT_ERROR(build(2, {0, 1}, {-1, 0}), "is column -1");
  EXPECT_ERROR(build(2, {0}, {0, 0}), "(1)", "(2)");
  EXPECT_ERROR(build(-2, {0, 0}, {0, 0}), "cannot be -2 x 3");
}

SPACE_TEST(Coloring, SeparatesNeighboursAlikeOnEverySpace) {
  Dice dice;
  // None of these is symmetric. The last is nearly complete, so it needs more than 64 colours.
  for (const auto& shape : std::vector<std::pair<int, int>>{{0, 0}, {5, 0}, {2000, 4}, {90, 400}}) {
    const auto host = random_matrix(dice, shape.first, shape.first, [&](int) { return shape.second; });
    const auto coloring = la::color_graph(host.template on<Space>());
    const std::vector<int> colors = test::to_vector(coloring.colors);
    std::vector<std::vector<bool>> is_near(host.rows, std::vector<bool>(coloring.num_colors));
    int largest = -1;
    for (const int color : colors) largest = std::max(largest, color);
    ASSERT_EQ(coloring.num_colors, largest + 1);
    host.for_each([&](int row, int column, double) {
      if (row != column) is_near[row][colors[column]] = is_near[column][colors[row]] = true;
    });
    for (int row = 0; row < host.rows; ++row) {
      const auto least_free = std::find(is_near[row].begin(), is_near[row].end(), false) - is_near[row].begin();
      ASSERT_EQ(colors[row], least_free) << row;
    }
    EXPECT_EQ(colors, test::to_vector(la::color_graph(host.template on<Kokkos::DefaultExecutionSpace>()).colors));
  }
  EXPECT_ERROR(la::color_graph(HostMatrix<double>{1, 2, {0, 0}, {}, {}}.on<Space>()), "square", "1 x 2");
}

SPACE_TEST(ConjugateGradients, SolvesAtAnyScaleAndFromAnyStart) {
  Dice dice;
  for (const auto& [matrix_unit, x_unit] :
       std::vector<std::pair<double, double>>{{1.0, 1.0}, {1e200, 1.0}, {1.0, 1e-200}}) {
    const HostMatrix<double> host = laplacian(30, matrix_unit);
    std::vector<double> exact = dice.values<double>(30);
    for (double& element : exact) element *= x_unit;
    const auto b = test::to_view<Space>(host.times(exact));
    const auto x = test::to_view<Space>(std::vector<double>(30, x_unit));
    int calls = 0;
    const auto result = la::conjugate_gradients(host.on<Space>(), b, x, {1e-12},
                                                [&](int iteration, double) { EXPECT_EQ(iteration, ++calls); });
    EXPECT_EQ(result.status, la::CgStatus::converged);
    EXPECT_EQ(result.iterations, 30);
    EXPECT_EQ(calls, 30);
    const std::vector<double> found = test::to_vector(x);
    for (int i = 0; i < 30; ++i) ASSERT_NEAR(found[i], exact[i], 1e-10 * x_unit);
    EXPECT_EQ(la::conjugate_gradients(host.on<Space>(), b, x).iterations, 0);
  }
}

SPACE_TEST(ConjugateGradients, SaysWhyItFails) {
  const auto solve = [](const HostMatrix<double>& a, const std::vector<double>& b, la::CgOptions options = {}) {
    return la::conjugate_gradients(a.on<Space>(), test::to_view<Space>(b), Kokkos::View<double*, Space>("x", a.rows),
                                   options)
        .status;
  };
  const std::vector<double> b = {0.1, 0.7, -0.3, 1.9, 0.11};
  EXPECT_EQ(solve(laplacian(5, 0.3), b, {1e-8, 2}), la::CgStatus::iteration_limit);
  EXPECT_EQ(solve(laplacian(60, 0.3), Dice().values<double>(60), {1e-30}), la::CgStatus::stagnated);
  EXPECT_EQ(solve({2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, -3, -3, 2}}, {-2, -1}), la::CgStatus::not_positive_definite);
  EXPECT_ERROR(solve(laplacian(4), b), "4 x 4", "(5)", "(4)");
  EXPECT_ERROR(solve(laplacian(5), b, {-1}), "tolerance");
  EXPECT_ERROR(solve(laplacian(5, -1), b), "row 1 ", "negative diagonal");
  EXPECT_ERROR(solve(laplacian(2), {1, HUGE_VAL}), "row 2 ", "of b is a NaN or an infinity");
}

SPACE_TEST(ConjugateGradients, DoesNotBlameTheMatrixForSquaresThatVanish) {
  for (const double unit : {0.3, 3e6, 3e200}) {
    const auto b = test::to_view<Space>(Dice().values<double>(12));
    const Kokkos::View<double*, Space> x("x", 12);
    const auto result = la::conjugate_gradients(laplacian(12, unit).on<Space>(), b, x, {0});
    EXPECT_EQ(result.status, result.residual == 0 ? la::CgStatus::converged : la::CgStatus::stagnated) << unit;
    EXPECT_LT(result.residual, 1e-13) << unit;
  }
}

TEST(ConjugateGradients, SolvesAHermitianSystem) {
  using test::Z;
  using Space = Kokkos::DefaultExecutionSpace;
  const HostMatrix<Z> a{2, 2, {0, 2, 4}, {0, 1, 0, 1}, {Z(4), Z(1, 2), Z(1, -2), Z(3)}};
  const Kokkos::View<Z*, Space> x("x", 2);
  EXPECT_EQ(la::conjugate_gradients(a.on<Space>(), test::to_view<Space>(a.times({Z(1, 1), Z(0, -2)})), x).iterations,
            2);
  EXPECT_LT(abs(test::to_vector(x)[0] - Z(1, 1)) + abs(test::to_vector(x)[1] - Z(0, -2)), 1e-12);
}
