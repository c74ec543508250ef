// The settings of read_matrix_market.
#pragma once

#include <cstdint>

namespace sporos::io {

/// Settings for read_matrix_market.
struct MatrixMarketOptions {
  /// How many more rows than entries a CsrMatrix may have. Each row takes memory, and only the size line shows that an
  /// empty one exists, so without a limit a damaged file of three lines could ask for gigabytes.
  std::int64_t max_empty_rows = 1 << 22;
  /// The same for a View: how many of its elements may be zeros that the file does not list.
  std::int64_t max_unlisted_zeros = 1 << 24;
};

}  // namespace sporos::io
