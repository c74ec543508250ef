// Feeds seeded, damaged files to a reader. SPOROS_FUZZ_ROUNDS and SPOROS_FUZZ_SEED ask for more.
#pragma once

#include <random>

#include "files.hpp"

namespace test {

using Texts = std::vector<std::string>;

inline int fuzz_setting(const char* name, int otherwise) {
  const auto value = Kokkos::Impl::environment(name);
  return value.text != nullptr ? value.integer(1) : otherwise;
}

/// Calls `read(path, bytes)` on samples with up to three edits each, some of which put in one of `words`.
template <class Read>
void fuzz(const Texts& samples, const Texts& words, const Read& read) {
  std::mt19937 random(fuzz_setting("SPOROS_FUZZ_SEED", 1));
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

  const int rounds = fuzz_setting("SPOROS_FUZZ_ROUNDS", 4000);
  int accepted = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    std::string bytes = samples[round % samples.size()];
    for (std::size_t edits = 1 + roll(3); edits > 0; --edits) edit(bytes);
    SCOPED_TRACE(testing::PrintToString(bytes));
    const File file(bytes);
    try {
      read(file.path, bytes);
      ++accepted;
    } catch (const sporos::Error& error) {
      const std::string said = error.what();
      std::string printable;
      Kokkos::Impl::append_printable(printable, said.c_str());
      EXPECT_EQ(said, printable);
      EXPECT_TRUE(mentions(said, {file.path}));
    }
  }
  // Either extreme would mean that the edits no longer reach into the reader.
  EXPECT_GE(accepted, rounds / 100);
  EXPECT_LE(accepted, rounds - rounds / 4);
}

/// For a CsrMatrix on the host.
template <class Matrix>
void expect_sound(const Matrix& a) {
  ASSERT_EQ(a.row_offsets()(a.num_rows()), a.num_entries());
  for (int row = 0; row < a.num_rows(); ++row) {
    int before = -1;
    for (int k = a.row_offsets()(row); k < a.row_offsets()(row + 1); before = a.column_indices()(k++)) {
      EXPECT_TRUE(before < a.column_indices()(k) && a.column_indices()(k) < a.num_columns()) << "in row " << row;
    }
  }
}

}  // namespace test
