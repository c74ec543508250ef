// What the entries of a Matrix Market file mean: their values, and the triangle that a symmetry leaves out.
#pragma once

#include <sporos/io/assemble.hpp>
#include <sporos/io/matrix_market/parser.hpp>
#include <sporos/io/matrix_scalar.hpp>

namespace Kokkos::Impl {

template <class Scalar>
void check_field(const MatrixMarketParser& parser) {
  if (parser.header().field != MatrixMarketParser::Field::complex || MatrixScalar<Scalar>::is_complex) return;
  parser.file().fail_at(parser.header().banner_line, {complex_as_real});
}

/// The value of the entry that `parser` has just read.
template <class Scalar>
Scalar value_of(const MatrixMarketParser::Entry& entry, const MatrixMarketParser& parser) {
  if (MatrixScalar<Scalar>::overflows(entry.real) || MatrixScalar<Scalar>::overflows(entry.imaginary)) {
    const TextFile& file = parser.file();
    file.fail_here({"the value in ", excerpt(file.line()), " is too large for a float. Read it as double."});
  }
  return MatrixScalar<Scalar>::from(entry.real, entry.imaginary);
}

/// Lists the entries of both triangles. Memory grows with those that are really there, never with what the size line
/// promises.
template <class Matrix>
class MatrixMarketEntries {
  using Scalar = typename Matrix::value_type;
  using Ordinal = typename Matrix::ordinal_type;
  using Symmetry = MatrixMarketParser::Symmetry;

 public:
  explicit MatrixMarketEntries(MatrixMarketParser& parser) : m_parser(parser) {}

  std::vector<Triplet<Matrix>> read(bool keeps_zeros) {
    for (MatrixMarketParser::Entry entry; m_parser.next(entry);) {
      if (keeps_zeros || !is_zero(entry.real) || !is_zero(entry.imaginary)) store(entry);
    }
    if (symmetry() != Symmetry::general) {
      check_no_mirror_images();
      add_mirror_images();
    }
    return std::move(m_triplets);
  }

 private:
  Symmetry symmetry() const { return m_parser.header().symmetry; }
  const TextFile& file() const { return m_parser.file(); }

  void store(const MatrixMarketParser::Entry& entry) {
    const auto value = value_of<Scalar>(entry, m_parser);
    m_triplets.push_back({static_cast<Ordinal>(entry.row), static_cast<Ordinal>(entry.column), value});
    m_has_lower = m_has_lower || entry.row > entry.column;
    m_has_upper = m_has_upper || entry.row < entry.column;
    if (m_has_lower && m_has_upper && symmetry() != Symmetry::general) m_mixed_lines.push_back(file().line_number());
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
      if (symmetry() == Symmetry::skew) value = -value;
      if constexpr (MatrixScalar<Scalar>::is_complex) {
        if (symmetry() == Symmetry::hermitian) value = Kokkos::conj(value);
      }
      m_triplets.push_back({column, row, value});
    }
  }

  MatrixMarketParser& m_parser;
  std::vector<Triplet<Matrix>> m_triplets;
  bool m_has_lower = false;
  bool m_has_upper = false;
  std::vector<Index> m_mixed_lines;  // the line of each entry since both triangles have been seen
};

}  // namespace Kokkos::Impl
