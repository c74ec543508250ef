// Damaged files must give a sound result or a printable error. SPOROS_FUZZ_ROUNDS and SPOROS_FUZZ_SEED ask for more.
#include <sporos/io/matrix_market.hpp>
#include <sporos/io/npy.hpp>

#include <random>

#include "files.hpp"

namespace {

using Texts = std::vector<std::string>;

int setting(const char* name, int otherwise) {
  const auto value = Kokkos::Impl::environment(name);
  return value.text != nullptr ? value.integer(1) : otherwise;
}

/// Calls `read(path, bytes)` on samples with up to three edits each, some of which put in one of `words`.
template <class Read>
void fuzz(const Texts& samples, const Texts& words, const Read& read) {
  std::mt19937 random(setting("SPOROS_FUZZ_SEED", 1));
  const auto roll = [&](std::size_t sides) { return random() % sides; };
  const auto edit = [&](std::string& bytes) {
    // Blanks pad a .npy header, and would take most of the blows.
    std::size_t at = roll(bytes.size() + 1);
    while (bytes.compare(at, 2, "  ") == 0) at = roll(bytes.size());
    const std::string& word = words[roll(words.size())];
    const std::string& other = samples[roll(samples.size())];
    const std::size_t kind = roll(10);
    if (kind < 3) bytes.replace(at, word.size(), word);
    if (kind == 3 || kind == 4) bytes.replace(at, roll(3), word);
    if (kind == 5) bytes.replace(at, 1, 1, static_cast<char>(roll(256)));
    if (kind == 6 && at < bytes.size()) bytes[at] = static_cast<char>(bytes[at] ^ 1 << roll(8));
    if (kind == 7) bytes.erase(at, 1 + roll(8));
    if (kind == 8) bytes.insert(at, other.substr(roll(other.size()), 12));
    if (kind == 9) bytes.resize(at);
  };

  const int rounds = setting("SPOROS_FUZZ_ROUNDS", 4000);
  int accepted = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    std::string bytes = samples[round % samples.size()];
    for (std::size_t edits = 1 + roll(3); edits > 0; --edits) edit(bytes);
    SCOPED_TRACE(testing::PrintToString(bytes));
    const test::File file(bytes);
    try {
      read(file.path, bytes);
      ++accepted;
    } catch (const sporos::Error& error) {
      const std::string said = error.what();
      const std::size_t name = said.find(file.path);
      ASSERT_NE(name, std::string::npos) << said;
      const std::string cause = said.substr(name + file.path.size());
      EXPECT_TRUE(std::all_of(cause.begin(), cause.end(), [](char c) { return c >= ' ' && c <= '~'; })) << said;
    }
  }
  // Either extreme would mean that the edits no longer reach into the reader.
  EXPECT_GE(accepted, rounds / 100);
  EXPECT_LE(accepted, rounds - rounds / 4);
}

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
    using Matrix = sporos::linalg::CsrMatrix<Kokkos::complex<double>, Kokkos::Serial>;
    const auto a = sporos::io::read_matrix_market<Matrix>(path, {1000});
    EXPECT_LE(std::size_t(a.num_entries()), bytes.size());
    ASSERT_EQ(a.row_offsets()(a.num_rows()), a.num_entries());
    for (int row = 0; row < a.num_rows(); ++row) {
      int before = -1;
      for (int k = a.row_offsets()(row); k < a.row_offsets()(row + 1); before = a.column_indices()(k++)) {
        EXPECT_TRUE(before < a.column_indices()(k) && a.column_indices()(k) < a.num_columns()) << "in row " << row;
      }
    }
  });
}

}  // namespace
