// The settings of read_matrix_market.
#pragma once

#include <sporos/io/archive.hpp>
#include <sporos/io/assemble.hpp>

namespace sporos::io {

/// Settings for read_matrix_market.
struct MatrixMarketOptions {
  /// How many more rows than entries a CsrMatrix may have. Each row takes memory, and only the size line shows that an
  /// empty one exists, so without a limit a damaged file of three lines could ask for gigabytes.
  std::int64_t max_empty_rows = Kokkos::Impl::default_max_empty_rows;
  /// The same for a View: how many of its elements may be zeros that the file does not list.
  std::int64_t max_unlisted_zeros = 1 << 24;
  /// The most that a compressed file or an archive may take, packed or with all its members unpacked.
  std::int64_t max_unpacked_bytes = Kokkos::Impl::default_max_unpacked_bytes;
  /// The file to read from an archive, by its path or the end of that: "m/m_x.mtx", "m_x.mtx" or "_x.mtx". Without one,
  /// a View of rank 1 gets the right-hand side, and anything else the matrix.
  const char* member = nullptr;
};

}  // namespace sporos::io
