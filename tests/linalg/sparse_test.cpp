// CsrMatrix and its products, against plain loops. Values are small integers, so every order of summing is exact.
#include <sporos/linalg/spmv.hpp>

#include "support/test.hpp"

namespace {

using sporos::linalg::CsrMatrix;

template <class Scalar, class Offset = int>
struct HostMatrix {
  int rows = 0;
  int columns = 0;
  std::vector<Offset> offsets;
  std::vector<int> indices;
  std::vector<Scalar> values;

  template <class Space>
  CsrMatrix<Scalar, Space, int, Offset> on() const {
    return {rows, columns, test::to_view<Space>(offsets), test::to_view<Space>(indices), test::to_view<Space>(values)};
  }

  std::vector<Scalar> times(const std::vector<Scalar>& x) const {
    std::vector<Scalar> y(rows);
    for (int row = 0; row < rows; ++row) {
      for (Offset k = offsets[row]; k < offsets[row + 1]; ++k) y[row] += values[k] * x[indices[k]];
    }
    return y;
  }
};

struct Dice {
  int roll(int sides) {
    state = state * 1664525 + 1013904223;
    return static_cast<int>((state >> 8) % sides);
  }
  unsigned state = 1;
};

/// Rows have 0 to `longest` entries, in any order and with repeats.
HostMatrix<double> random_matrix(Dice& dice, int rows, int columns, int longest) {
  HostMatrix<double> matrix{rows, columns, {0}, {}, {}};
  for (int row = 0; row < rows; ++row) {
    for (int left = dice.roll(longest + 1); left > 0; --left) {
      matrix.indices.push_back(dice.roll(columns));
      matrix.values.push_back(dice.roll(19) - 9);
    }
    matrix.offsets.push_back(static_cast<int>(matrix.values.size()));
  }
  return matrix;
}

}  // namespace

SPACE_TEST(Spmv, MatchesAPlainLoopAtEveryRowLength) {
  const int cases[][3] = {{0, 0, 0},     {3, 0, 0},    {1, 1, 3},    {257, 257, 4},  {300, 17, 12},
                          {17, 300, 24}, {99, 99, 50}, {65, 65, 99}, {33, 33, 1000}, {40000, 40000, 3}};
  Dice dice;
  for (const auto& [rows, columns, longest] : cases) {
    SCOPED_TRACE(std::to_string(rows) + " rows of up to " + std::to_string(longest));
    const HostMatrix<double> host = random_matrix(dice, rows, columns, longest);
    std::vector<double> x(columns);
    for (double& element : x) element = dice.roll(19) - 9;
    const std::vector<double> expected = host.times(x);

    const auto a = host.on<Space>();
    const Kokkos::View<double*, Space> y("y", rows);
    Kokkos::deep_copy(y, std::nan(""));
    sporos::linalg::spmv(a, test::to_view<Space>(x), y);
    EXPECT_EQ(test::to_vector(y), expected);
    if (rows != columns) continue;

    double dot = 0;
    for (int i = 0; i < rows; ++i) dot += x[i] * expected[i];
    Kokkos::deep_copy(y, std::nan(""));
    EXPECT_EQ(sporos::linalg::spmv_dot(a, test::to_view<Space>(x), y), dot);
    EXPECT_EQ(test::to_vector(y), expected);
  }
}

SPACE_TEST(Spmv, TakesComplexValuesWideOffsetsStridedVectorsAndAnInstance) {
  using Z = Kokkos::complex<float>;
  const HostMatrix<Z, std::size_t> host{2, 2, {0, 2, 3}, {0, 1, 0}, {Z(1, 2), Z(0, -1), Z(3, 0)}};
  const auto storage = test::to_view<Space>(std::vector<Z>{Z(1, 1), Z(), Z(2, -3), Z()});
  const Kokkos::View<Z**, Kokkos::LayoutRight, Space> pair(storage.data(), 2, 2);
  const Kokkos::View<const Z*, Kokkos::LayoutStride, Space> x = Kokkos::subview(pair, Kokkos::ALL, 0);
  const Space instance = Kokkos::Experimental::partition_space(Space(), 1, 1)[0];

  const Z dot = sporos::linalg::spmv_dot(instance, host.on<Space>(), x, Kokkos::subview(pair, Kokkos::ALL, 1));
  EXPECT_TRUE(test::to_vector(storage) == (std::vector<Z>{Z(1, 1), Z(-4, 1), Z(2, -3), Z(3, 3)}));
  EXPECT_TRUE(dot == Z(1, -1) * Z(-4, 1) + Z(2, 3) * Z(3, 3));
}

SPACE_TEST(Spmv, RejectsVectorsThatDoNotFit) {
  using Vector = Kokkos::View<double*, Space>;
  const auto a = HostMatrix<double>{2, 3, {0, 1, 2}, {0, 2}, {1, 1}}.on<Space>();
  const Vector two("two", 2);
  const Vector three("three", 3);
  EXPECT_ERROR(sporos::linalg::spmv(a, two, three), "2 x 3", "\"two\") has 2", "\"three\") has 3");
  EXPECT_ERROR(sporos::linalg::spmv_dot(a, three, two), "square", "2 x 3");
  EXPECT_ERROR(sporos::linalg::spmv(a, three, Vector(three, Kokkos::pair(1, 3))), "in place", "\"three\"");

  const auto both = test::to_view<Space>(std::vector<double>{0, 0, 5, 6, 7});
  sporos::linalg::spmv(a, Vector(both, Kokkos::pair(2, 5)), Vector(both, Kokkos::pair(0, 2)));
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
