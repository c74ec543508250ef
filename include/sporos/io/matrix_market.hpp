// Reads a Matrix Market file into a CsrMatrix.
#pragma once

#include <sporos/io/assemble.hpp>
#include <sporos/io/matrix_market_parser.hpp>

namespace sporos::io {

/// Settings for read_matrix_market.
struct MatrixMarketOptions {
  /// How many more rows than entries a file may have. Each row takes memory, and only the size line shows that an
  /// empty one exists, so without a limit a damaged file of three lines could ask for gigabytes.
  std::int64_t max_empty_rows = 1 << 22;
};

}  // namespace sporos::io

namespace Kokkos::Impl {

template <class Matrix>
class MatrixMarketReader {
  using Scalar = typename Matrix::value_type;
  using Ordinal = typename Matrix::ordinal_type;
  using Offset = typename Matrix::offset_type;
  using Symmetry = MatrixMarketParser::Symmetry;

  static constexpr bool is_complex = std::is_same_v<Scalar, complex<float>> || std::is_same_v<Scalar, complex<double>>;
  static constexpr bool is_single = std::is_same_v<Scalar, float> || std::is_same_v<Scalar, complex<float>>;
  static_assert(is_complex || is_single || std::is_same_v<Scalar, double>,
                "read_matrix_market makes a CsrMatrix of float, double, or Kokkos::complex of either.");

 public:
  explicit MatrixMarketReader(const std::string& path) : m_path(path), m_parser(path) {}

  Matrix read(const sporos::io::MatrixMarketOptions& options) {
    check_header();
    for (MatrixMarketParser::Entry entry; m_parser.next(entry);) store(entry);
    if (header().symmetry != Symmetry::general) {
      check_no_mirror_images();
      add_mirror_images();
    }
    check_sizes(options);
    return assemble<Matrix>(m_path, header().rows, header().columns, std::move(m_triplets));
  }

 private:
  const MatrixMarketParser::Header& header() const { return m_parser.header(); }
  const TextFile& file() const { return m_parser.file(); }

  void check_header() const {
    if (header().field == MatrixMarketParser::Field::complex && !is_complex) {
      file().fail_at(header().banner_line, {"the matrix is complex, but a real one was asked for. To keep the ",
                                            "imaginary parts, read it into a CsrMatrix of Kokkos::complex."});
    }
    if (!fits_in<Ordinal>(header().rows) || !fits_in<Ordinal>(header().columns)) {
      file().fail_here({"a matrix of ", header().rows, " x ", header().columns, " is too large for ",
                        8 * sizeof(Ordinal), "-bit indices. If that size is right, use a wider Ordinal type."});
    }
  }

  void check_sizes(const sporos::io::MatrixMarketOptions& options) const {
    if (!fits_in<Offset>(m_triplets.size())) {
      file().fail_at(header().size_line, {"the matrix has ", m_triplets.size(), " entries, too many for ",
                                          8 * sizeof(Offset), "-bit offsets. Use a wider Offset type."});
    }
    const Index entries = max_of(header().entries, static_cast<Index>(m_triplets.size()));
    if (header().rows - entries > options.max_empty_rows) {
      file().fail_at(header().size_line, {"the size line claims ", header().rows, " rows for only ", entries,
                                          " entries. If that is right, raise MatrixMarketOptions::max_empty_rows."});
    }
  }

  /// Memory grows with the entries that are really there, never with what the size line promises.
  void store(const MatrixMarketParser::Entry& entry) {
    if (header().is_array && is_zero(entry.real) && is_zero(entry.imaginary)) return;
    m_triplets.push_back({static_cast<Ordinal>(entry.row), static_cast<Ordinal>(entry.column), value_of(entry)});
    m_has_lower = m_has_lower || entry.row > entry.column;
    m_has_upper = m_has_upper || entry.row < entry.column;
    if (m_has_lower && m_has_upper && header().symmetry != Symmetry::general) {
      m_mixed_lines.push_back(file().line_number());
    }
  }

  Scalar value_of(const MatrixMarketParser::Entry& entry) const {
    if constexpr (is_complex) {
      return Scalar(narrowed(entry.real), narrowed(entry.imaginary));
    } else {
      return narrowed(entry.real);
    }
  }

  auto narrowed(double part) const {
    const auto value = static_cast<std::conditional_t<is_single, float, double>>(part);
    if (is_single && is_finite(part) && !is_finite(value)) {
      file().fail_here({"the value in ", excerpt(file().line()), " is too large for a float. Read it as double."});
    }
    return value;
  }

  /// Either triangle may hold an entry. But a whole matrix saved under a symmetric banner would come out doubled.
  void check_no_mirror_images() const {
    if (m_mixed_lines.empty()) return;
    std::vector<std::pair<Ordinal, Ordinal>> positions;
    positions.reserve(m_triplets.size());
    for (const auto& triplet : m_triplets) positions.emplace_back(triplet.row, triplet.column);
    std::sort(positions.begin(), positions.end());

    auto triplet = m_triplets.end() - m_mixed_lines.size();
    for (const Index line : m_mixed_lines) {
      const auto [row, column, value] = *triplet++;
      if (row == column || !std::binary_search(positions.begin(), positions.end(), std::pair(column, row))) continue;
      file().fail_at(line, {"both (", row + 1, ", ", column + 1, ") and (", column + 1, ", ", row + 1,
                            ") are listed, but the banner says that one implies the other. Keep one triangle, or ",
                            "change the banner's symmetry to general."});
    }
  }

  void add_mirror_images() {
    const std::size_t stored = m_triplets.size();
    m_triplets.reserve(2 * stored);
    for (std::size_t k = 0; k < stored; ++k) {
      auto [row, column, value] = m_triplets[k];
      if (row == column) continue;
      if (header().symmetry == Symmetry::skew) value = -value;
      if constexpr (is_complex) {
        if (header().symmetry == Symmetry::hermitian) value = Kokkos::conj(value);
      }
      m_triplets.push_back({column, row, value});
    }
  }

  std::string m_path;
  MatrixMarketParser m_parser;
  std::vector<Triplet<Matrix>> m_triplets;
  bool m_has_lower = false;
  bool m_has_upper = false;
  std::vector<Index> m_mixed_lines;  // the line of each entry since both triangles have been seen
};

}  // namespace Kokkos::Impl

namespace sporos::io {

/// Reads the file at `path` as a `Matrix`, which is a CsrMatrix in any space. Symmetric storage is expanded, repeated
/// entries are summed, and columns ascend in each row. A damaged file throws sporos::Error with its name, line and
/// cause.
template <class Matrix = linalg::CsrMatrix<double>>
Matrix read_matrix_market(const std::string& path, const MatrixMarketOptions& options = {}) {
  return Kokkos::Impl::MatrixMarketReader<Matrix>(path).read(options);
}

}  // namespace sporos::io
