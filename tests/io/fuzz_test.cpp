// Damaged files must give a sound result or a printable error.
#include <sporos/io/matrix_market.hpp>
#include <sporos/io/npy.hpp>

#include "fuzz.hpp"

namespace {

using test::fuzz;
using test::Texts;

TEST(Fuzz, Npy) {
  const std::string data = "abcdefghijkl";
  const Texts samples{test::npy_bytes("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }", data),
                      test::npy_bytes("{'descr': '>i2', 'fortran_order': True, 'shape': (3, 2), }", data, 2),
                      test::npy_bytes("{\"shape\":(0L,100000000000L),\"fortran_order\":True,\"descr\":\"i2\"}", "", 3)};
  const Texts words{"0",   "6", "-", ",", "(", ")", "'", "}", "[", "<", ">", "True ", "f8", "9223372036854775807",
                    "\x1b"};
  fuzz(samples, words, [](const std::string& path, const std::string& bytes) {
    const auto view = sporos::io::load_npy<Kokkos::View<std::int16_t**, Kokkos::HostSpace>>(path);
    const auto byte = [&](int at) { return static_cast<unsigned char>(bytes[at]); };
    const std::string stored = bytes.substr((byte(6) == 1 ? 10 : 12) + byte(8) + 256 * byte(9));
    const auto* const loaded = reinterpret_cast<const char*>(view.data());
    EXPECT_TRUE(std::is_permutation(stored.begin(), stored.end(), loaded, loaded + 2 * view.size()));
  });
}

TEST(Fuzz, MatrixMarket) {
  using Complex = Kokkos::complex<double>;
  using Matrix = sporos::linalg::CsrMatrix<Complex, Kokkos::Serial>;
  const std::string banner = "%%MatrixMarket matrix ";
  const Texts samples{banner + "coordinate real symmetric\n3 3 4\n1 1 4.5\n2 1 -1D2\n3 2 .5\n3 3 2e1\n",
                      banner + "coordinate complex hermitian\r\n% note\r\n2 2 2\r\n1 1 1 0\r\n2 1 1.0-100 inf\r\n",
                      "\xef\xbb\xbf" + banner + "coordinate pattern general\n4 9 3\n4 9\n1 2\n4 9",
                      banner + "array integer skew-symmetric\n3 3\n1\n-20\n300\n",
                      banner + "array real general\n2 2\n1\n0\n+3.\nnan\n"};
  const Texts words{"0",       "1",        "-",        "\n",    "\r",         " ",
                    "%",       ".",        "e99",      "e-999", "2147483647", "9223372036854775807",
                    "general", "\xff\xfe", "\xc2\xa0", "\x9b",  "\x1b"};
  fuzz(samples, words, [](const std::string& path, const std::string& bytes) {
    const auto a = sporos::io::read_matrix_market<Matrix>(path, {1000});
    EXPECT_LE(std::size_t(a.num_entries()), bytes.size());
    test::expect_sound(a);
  });
  // Whatever reads as a View must read as a CsrMatrix too, and hold the same.
  fuzz(samples, words, [](const std::string& path, const std::string&) {
    using Table = Kokkos::View<Complex**, Kokkos::HostSpace>;
    const auto table = sporos::io::read_matrix_market<Table>(path, {1000, 1000});
    if (table.size() == 0) return;
    const auto a = sporos::io::read_matrix_market<Matrix>(path);
    ASSERT_EQ(std::size_t(a.num_rows()), table.extent(0));
    ASSERT_EQ(std::size_t(a.num_columns()), table.extent(1));
    for (int row = 0; row < a.num_rows(); ++row) {
      for (int k = a.row_offsets()(row); k < a.row_offsets()(row + 1); ++k) {
        const Complex found = std::exchange(table(row, a.column_indices()(k)), 0);
        EXPECT_EQ(testing::PrintToString(found), testing::PrintToString(a.values()(k)));
      }
    }
    EXPECT_EQ(test::rows_of(table), std::vector<Complex>(table.size()));
  });
}

}  // namespace
