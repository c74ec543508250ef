// Matrix Market files read as Views, and the writer. scipy_test.py checks both against SciPy itself.
#include <sporos/io/matrix_market.hpp>

#include <clocale>
#include <random>

#include "files.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;
using sporos::io::read_matrix_market;
using sporos::io::write_matrix_market;
using sporos::linalg::CsrMatrix;
using test::File;
using test::rows_of;
using Complex = Kokkos::complex<double>;
using Doubles = std::vector<double>;
using Table = View<double**, HostSpace>;
using Vector = View<double*, HostSpace>;

std::string mtx(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

template <class ViewType>
ViewType read(const std::string& rest, const sporos::io::MatrixMarketOptions& options = {}) {
  return read_matrix_market<ViewType>(File(mtx(rest)).path, options);
}

SPACE_TEST(DenseMatrixMarket, ReadsARowOrAColumnAsAVector) {
  for (const char* text : {"array real general\n3 1\n1.5\n0\n-2\n", "array real general\n1 3\n1.5\n0\n-2\n",
                           "coordinate real general\n3 1 3\n3 1 -2\n1 1 1\n1 1 .5\n",
                           "coordinate real general\n1 3 2\n1 3 -2\n1 1 1.5\n"}) {
    EXPECT_EQ(test::to_vector(read<View<double*, Space>>(text)), (Doubles{1.5, 0, -2})) << text;
  }
  EXPECT_EQ((read<View<double*, Space>>("array real general\n0 1\n").size()), 0u);
}

SPACE_TEST(DenseMatrixMarket, ReadsAnyLayout) {
  const std::string text = "array integer general\n2 3\n1\n4\n2\n5\n3\n6\n";
  const Doubles expected{1, 2, 3, 4, 5, 6};
  EXPECT_EQ(rows_of(read<View<double**, Kokkos::LayoutLeft, Space>>(text)), expected);
  EXPECT_EQ(rows_of(read<View<const double* [3], Kokkos::LayoutRight, Space>>(text)), expected);
  EXPECT_EQ(rows_of(read<View<double**, Kokkos::LayoutStride, Space>>(text)), expected);
}

TEST(DenseMatrixMarket, FillsInTheOtherTriangle) {
  EXPECT_EQ(rows_of(read<Table>("array real symmetric\n2 2\n1\n2\n3\n")), (Doubles{1, 2, 2, 3}));
  EXPECT_EQ(rows_of(read<Table>("array real skew-symmetric\n2 2\n5\n")), (Doubles{0, -5, 5, 0}));
  EXPECT_EQ(rows_of(read<Table>("coordinate pattern symmetric\n2 2 1\n1 2\n")), (Doubles{0, 1, 1, 0}));
  EXPECT_EQ(rows_of(read<View<Complex**, HostSpace>>("array complex hermitian\n2 2\n1 0\n2 3\n4 0\n")),
            (std::vector<Complex>{1, {2, -3}, {2, 3}, 4}));
  EXPECT_TRUE(std::signbit(read<Vector>("coordinate real general\n1 1 1\n1 1 -0\n")(0)));
}

TEST(DenseMatrixMarket, NamesWhatDoesNotFit) {
  EXPECT_ERROR(read<Vector>("array real general\n2 3\n"), ":2: ", "extents (2, 3)", "the View has rank 1");
  EXPECT_ERROR((read<View<const double* [3], Kokkos::LayoutRight, HostSpace>>("array real general\n3 2\n")), "at 3");
  EXPECT_ERROR(read<Vector>("array complex general\n1 1\n1 2\n"), ":1: the matrix is complex");
  EXPECT_ERROR(read<Vector>("array real general\n3 1\n1\n2\n"), ":4: the file ends after 2 of the 3");
  EXPECT_ERROR(read<Table>("coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n"), ":4: both (2, 1) and (1, 2)");
}

TEST(DenseMatrixMarket, TakesNoMemoryOnTheWordOfASizeLine) {
  EXPECT_ERROR(read<Vector>("array real general\n9000000000000 1\n1\n"), "ends after 1 of");
  EXPECT_ERROR(read<Table>("array real symmetric\n2000000 2000000\n1\n"), "ends after 1 of");
  EXPECT_ERROR(read<Vector>("coordinate real general\n9000000000000 1 1\n1 1 1\n"), ":2: ", "max_unlisted_zeros");
  EXPECT_ERROR(read<Table>("coordinate real general\n4294967296 4294967296 0\n"), ":2: ", "too large for a View");
  EXPECT_EQ(read<Table>("array real general\n0 9000000000000\n").extent(1), 9000000000000u);

  sporos::io::MatrixMarketOptions options;
  options.max_unlisted_zeros = 5;
  EXPECT_EQ(read<Table>("coordinate real general\n2 3 1\n2 3 7\n", options)(1, 2), 7);
  EXPECT_ERROR(read<Table>("coordinate real general\n2 3 0\n", options), "2 x 3 elements for only 0 entries");
}

// Files that exist must stay readable, so these texts never change.
SPACE_TEST(WriteMatrixMarket, WritesTheDocumentedText) {
  const File file;
  const std::string sparse = "coordinate real general\n3 4 3\n1 2 -1.5\n1 4 0\n3 1 1e+22\n";
  write_matrix_market(file.path, read<CsrMatrix<double, Space>>(sparse));
  EXPECT_EQ(test::contents(file.path), mtx(sparse));
  write_matrix_market(file.path, CsrMatrix<double, Space>());
  EXPECT_EQ(test::contents(file.path), mtx("coordinate real general\n0 0 0\n"));

  const std::string dense = "array real general\n2 3\n1\n-0\n0.25\ninf\n-inf\nnan\n";
  const auto table = read<View<double**, Kokkos::LayoutRight, Space>>(dense);
  write_matrix_market(file.path, table);
  EXPECT_EQ(test::contents(file.path), mtx(dense));
  write_matrix_market(file.path, Kokkos::subview(table, Kokkos::ALL, 1));
  EXPECT_EQ(test::contents(file.path), mtx("array real general\n2 1\n0.25\ninf\n"));
  write_matrix_market(file.path, View<double*, Space>());
  EXPECT_EQ(test::contents(file.path), mtx("array real general\n0 1\n"));
}

/// Random bits, after the ends of the range.
template <class Real>
void expect_every_bit_back() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> parts{Limits::denorm_min(), Limits::min(),       Limits::max(),        -Real(0),
                          -Limits::infinity(),  Limits::quiet_NaN(), -Limits::quiet_NaN(), Real(7.038531e-26)};
  for (std::mt19937_64 random(1); parts.size() < 20000;) {
    const std::uint64_t bits = random();
    Real part = 0;
    std::memcpy(&part, &bits, sizeof part);
    if (!std::isnan(part)) parts.push_back(part);
  }
  using Numbers = View<Kokkos::complex<Real>*, HostSpace>;
  const Numbers written("written", parts.size() / 2);
  for (std::size_t i = 0; i < written.size(); ++i) written(i) = {parts[2 * i], parts[2 * i + 1]};
  const File file;
  write_matrix_market(file.path, written);
  const auto found = read_matrix_market<Numbers>(file.path);
  ASSERT_EQ(found.size(), written.size());
  const void* const found_bytes = found.data();
  EXPECT_EQ(std::memcmp(found_bytes, parts.data(), parts.size() * sizeof(Real)), 0);
}

// The locale is the environment's, so running this under one with a decimal comma tests that too.
TEST(WriteMatrixMarket, EveryBitComesBack) {
  std::setlocale(LC_NUMERIC, "");
  expect_every_bit_back<float>();
  expect_every_bit_back<double>();
  std::setlocale(LC_NUMERIC, "C");
}

TEST(WriteMatrixMarket, ReplacesTheOldFileWithoutWritingToIt) {
  const File file("old");
  std::ifstream old(file.path);
  EXPECT_ERROR(write_matrix_market(file.path + "/a.mtx", Vector("x", 1)), "Cannot write", "/a.mtx");
#if !defined(_WIN32)  // which cannot replace an open file
  write_matrix_market(file.path, Vector("x", 1));
  EXPECT_EQ(read_matrix_market<Vector>(file.path).size(), 1u);
#endif
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(old), {}), "old");
}

}  // namespace
