// The Matrix Market reader, on files as they are really saved and on damaged ones.
#include <sporos/io/matrix_market.hpp>

#include <clocale>

#include "files.hpp"

namespace {

using sporos::io::read_matrix_market;
using sporos::linalg::CsrMatrix;
using test::File;
using Complex = Kokkos::complex<double>;
using RealMatrix = CsrMatrix<double, Kokkos::Serial>;
using Doubles = std::vector<double>;

std::string banner(const char* kind) { return std::string("%%MatrixMarket matrix ") + kind + "\n"; }
std::string general(const std::string& rest) { return banner("coordinate real general") + rest; }

/// The elements of the matrix in `text`, row by row.
template <class Matrix = RealMatrix>
std::vector<typename Matrix::value_type> dense(const std::string& text) {
  const auto a = read_matrix_market<Matrix>(File(text).path);
  std::vector<typename Matrix::value_type> elements(a.num_rows() * a.num_columns());
  for (int row = 0; row < a.num_rows(); ++row) {
    for (auto k = a.row_offsets()(row); k < a.row_offsets()(row + 1); ++k) {
      elements[row * a.num_columns() + a.column_indices()(k)] = a.values()(k);
    }
  }
  return elements;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_utf16(const std::string& text, bool is_big_endian) {
  std::string wide = is_big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) wide += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

}  // namespace

SPACE_TEST(MatrixMarket, SortsRowsSumsRepeatsAndKeepsExplicitZeros) {
  const File file(general("3 4 5\n3 4 1.5\n1 3 2\n3 1 0\n1 2 -1\n3 4 0.25\n"));
  const auto a = read_matrix_market<CsrMatrix<double, Space>>(file.path);
  EXPECT_EQ(a.num_rows(), 3);
  EXPECT_EQ(a.num_columns(), 4);
  EXPECT_EQ(test::to_vector(a.row_offsets()), (std::vector<int>{0, 2, 2, 4}));
  EXPECT_EQ(test::to_vector(a.column_indices()), (std::vector<int>{1, 2, 0, 3}));
  EXPECT_EQ(test::to_vector(a.values()), (Doubles{-1, 2, 0, 1.75}));
}

TEST(MatrixMarket, ReadsEveryFormatFieldAndSymmetry) {
  const struct {
    const char* kind;
    const char* rest;
    Doubles expected;
  } cases[] = {{"coordinate real general", "0 0 0", {}},
               {"coordinate double general", "1 2 0", {0, 0}},
               {"coordinate integer general", "1 2 1\n1 2 -7", {0, -7}},
               {"coordinate unsigned-integer general", "1 2 1\n1 2 18446744073709551615", {0, 0x1p64}},
               {"array unsigned-integer symmetric", "2 2\n1\n255\n3", {1, 255, 255, 3}},
               {"coordinate pattern symmetric", "2 2 2\n1 1\n2 1", {1, 1, 1, 0}},
               {"coordinate real symmetric", "2 2 3\n1 2 3\n2 2 4\n1 2 1", {0, 4, 4, 4}},
               {"coordinate real symmetric", "3 3 3\n2 1 5\n2 3 6\n3 3 7", {0, 5, 0, 5, 0, 6, 0, 6, 7}},
               {"coordinate real skew-symmetric", "2 2 2\n2 1 3\n1 1 0", {0, -3, 3, 0}},
               {"coordinate real hermitian", "2 2 1\n2 1 3", {0, 3, 3, 0}},
               {"array real general", "2 3\n1\n2\n0\n4\n5\n6", {1, 0, 5, 2, 4, 6}},
               {"array integer symmetric", "3 3\n1\n2\n3\n4\n5\n6", {1, 2, 3, 2, 4, 5, 3, 5, 6}},
               {"array real skew-symmetric", "3 3\n1\n2\n3", {0, -1, -2, 1, 0, -3, 2, 3, 0}}};
  for (const auto& [kind, rest, expected] : cases) EXPECT_EQ(dense(banner(kind) + rest), expected) << kind;
}

TEST(MatrixMarket, ReadsComplexValues) {
  const auto reads_as = [](const std::string& text, const std::vector<Complex>& expected) {
    return dense<CsrMatrix<Complex, Kokkos::Serial, std::int64_t>>(text) == expected;
  };
  EXPECT_TRUE(reads_as(banner("coordinate complex hermitian") + "2 2 2\n1 1 5 0\n2 1 1 2", {5, {1, -2}, {1, 2}, 0}));
  EXPECT_TRUE(reads_as(banner("array complex symmetric") + "2 2\n0 1\n1 2\n0 0", {{0, 1}, {1, 2}, {1, 2}, 0}));
  EXPECT_TRUE(reads_as(general("1 1 1\n1 1 3"), {3}));
  EXPECT_ERROR(reads_as(banner("array complex hermitian") + "1 1\n1 2", {}), ":3: ", "must be real");
  EXPECT_ERROR(reads_as(banner("array complex general") + "1 1\n1", {}), ":3: the imaginary part is missing");
}

TEST(MatrixMarket, ReadsFilesAsTheyAreSaved) {
  const std::string plain = general("% note\n2 2 2\n1 1 1.5\n2 1 -2\n");
  const std::string forms[] = {replaced(plain, "\n", "\r\n"),
                               replaced(plain, "\n", "\r"),
                               replaced(plain, "\n", " \n\n\t"),
                               replaced(plain, "\n", " % why\n% more\n"),
                               replaced(plain, " ", "\t "),
                               replaced(plain, " ", "\xc2\xa0"),
                               replaced(plain, "%%MatrixMarket matrix coordinate", "%matrixmarket MATRIX Coordinate"),
                               replaced(plain, "2 1 ", "2.000e+00 +1 "),
                               replaced(plain, "note", std::string(200000, 'x')),
                               "\xef\xbb\xbf" + plain,
                               "\n% licence\n" + plain + "\x1a",
                               as_utf16(plain, false),
                               as_utf16(plain, true)};
  for (const std::string& form : forms) EXPECT_EQ(dense(form), (Doubles{1.5, 0, -2, 0})) << form.substr(0, 200);
}

TEST(MatrixMarket, CountsLinesWhereverItsBufferEnds) {
  std::string entries;
  for (int i = 0; i < 20000; ++i) entries += "1 1 1\r\n";
  for (std::size_t shift = 0; shift < 7; ++shift) {
    const std::string text = general(std::string(shift, ' ') + "1 1 20000\r\n" + entries);
    EXPECT_EQ(dense(shift == 0 ? as_utf16(text, false) : text), Doubles{20000});
    EXPECT_ERROR(dense(text + "1 1 1"), ":20003: there are more entries");
  }
}

// The locale is the environment's, so running this under one with a decimal comma tests that too.
TEST(MatrixMarket, ReadsEverySpellingOfANumber) {
  const std::pair<std::string, double> cases[] = {{"1.0D+3", 1e3},
                                                  {"-2.5d-1", -0.25},
                                                  {"+.5", 0.5},
                                                  {"5.", 5},
                                                  {"0.1234-100", 0.1234e-100},
                                                  {"1E2", 100},
                                                  {"1e-999", 0},
                                                  {"5e-324", 5e-324},
                                                  {"-Inf", -HUGE_VAL},
                                                  {"+0.30000000000000004", 0.1 + 0.2}};
  std::setlocale(LC_NUMERIC, "");
  for (const auto& [text, value] : cases) EXPECT_EQ(dense(general("1 1 1\n1 1 " + text)), Doubles{value}) << text;
  for (const char* text : {"1,5", "1.5.2", "1e", "e5", ".", "-", "--1", "0x10", "1-2", "1.5f"}) {
    EXPECT_ERROR(dense(general("1 1 1\n1 1 ") + text), text, "is not a number");
  }
  std::setlocale(LC_NUMERIC, "C");
}

TEST(MatrixMarket, NamesTheFileLineAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", ":1: the file is empty"},
      {"2 2 1\n1 1 1\n", ":1: expected a banner"},
      {std::string(3 << 20, '\0'), ":1: the line is over 1 MiB"},
      {banner("sparse real general"), ":1: the banner's format is \"sparse\", but must be coordinate or array"},
      {banner("coordinate real"), ":1: the banner's symmetry is missing"},
      {banner("array pattern general"), ":1: a pattern has no values"},
      {banner("coordinate complex general") + "1 1 0", ":1: the matrix is complex"},
      {general("% only this\n"), ":2: the file ends before its size line"},
      {general("2 2\n"), ":2: the number of entries is missing"},
      {general("2 -2 1\n"), ":2: the number of columns is -2"},
      {general("2 2 2\n1 1 1\n"), ":3: the file ends after 1 of the 2 entries"},
      {general("2 2 1\n1 1 1\n\n2 2 1\n"), ":5: there are more entries than the 1"},
      {general("2 2 1\n0 1 1\n"), ":3: row 0 is outside the 2 x 2 matrix. Indices count from 1"},
      {general("2 2 1\n1 4294967297 1\n"), ":3: column 4294967297 is outside"},
      {general("2 2 1\n18446744073709551617 1 1\n"), ":3: the row \"18446744073709551617\" is too large"},
      {general("2 2 1\n1 1.5 1\n"), ":3: the column \"1.5\" is not a whole number"},
      {general("2 2 1\n1 1\n"), ":3: the value is missing"},
      {general("2 2 1\n1 1 1 2\n"), ":3: unexpected \"2\""},
      {general("2 2 1\n1 1 1e999\n"), ":3: the value \"1e999\" is too large"},
      {general("2 2 1\n1 1 \x1b[2J\n"), ":3: the value \"\\x1b[2J\""},
      {banner("coordinate integer general") + "1 1 1\n1 1 0.5", ":3: the value \"0.5\" is not an integer"},
      {banner("coordinate unsigned-integer general") + "1 1 1\n1 1 0.5", ":3: the value \"0.5\" is not an integer"},
      {banner("coordinate unsigned-integer general") + "1 1 1\n1 1 -2", ":3: the value \"-2\" is negative"},
      {banner("array unsigned-integer skew-symmetric") + "2 2\n255", ":1: a skew-symmetric matrix has negative"},
      {banner("coordinate real symmetric") + "2 3 0", ":2: the matrix is 2 x 3"},
      {banner("coordinate real symmetric") + "2 2 3\n2 1 1\n1 2 1\n2 2 1", ":4: both (1, 2) and (2, 1)"},
      {banner("coordinate real skew-symmetric") + "2 2 1\n2 2 1", ":3: the diagonal of a skew-symmetric"},
      // Size lines that lie.
      {general("2 2 9000000000000000000\n1 1 1\n"), ":3: the file ends after 1 of"},
      {general("2000000000 2000000000 1\n1 1 1\n"), ":2: the size line claims 2000000000 rows"},
      {general("3000000000 1 1\n1 1 1\n"), ":2: a matrix of 3000000000 x 1 is too large for 32-bit"},
      {banner("array real general") + "2000000000 2000000000\n1\n", ":3: the file ends after 1 of"},
      {banner("array real general") + "2000000000 0\n", ":2: the size line claims"},
      {banner("array real general") + "9000000000 9000000000\n", ":2: an array of 9000000000 x 9000000000"}};
  for (const auto& damaged : cases) EXPECT_ERROR(dense(damaged.first), std::string(".data") + damaged.second);
  EXPECT_ERROR(read_matrix_market<RealMatrix>("no\nsuch.mtx"), "Cannot open \"no\\x0asuch.mtx\"");
  EXPECT_ERROR(read_matrix_market<RealMatrix>(testing::TempDir()), testing::TempDir(), test::folder_is_no_file);
}

TEST(MatrixMarket, KeepsToTheLimitsOfItsTypesAndOptions) {
  using Narrow = CsrMatrix<float, Kokkos::Serial, std::int8_t>;
  std::string column = banner("array real general") + "64 2\n";
  for (int i = 0; i < 128; ++i) column += "1\n";
  EXPECT_ERROR(dense<Narrow>(column), ":2: the matrix has 128 entries, too many for 8-bit offsets");
  EXPECT_ERROR(dense<Narrow>(general("1 1 1\n1 1 1e39")), ":3: ", "too large for a float");
  EXPECT_EQ(dense<Narrow>(general("127 1 1\n127 1 0.1")).back(), 0.1f);

  const File file(general("10 10 1\n1 1 1\n"));
  EXPECT_ERROR(read_matrix_market<RealMatrix>(file.path, {8}), "max_empty_rows");
  EXPECT_EQ(read_matrix_market<RealMatrix>(file.path, {9}).num_rows(), 10);
}
