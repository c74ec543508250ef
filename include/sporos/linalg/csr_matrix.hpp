// A sparse matrix in compressed sparse row form.
#pragma once

#include <sporos/linalg/csr_tiles.hpp>

namespace Kokkos::Impl::Linalg {

template <class Ordinal>
void check_csr_size(Index rows, Index columns) {
  if (rows >= 0 && columns >= 0 && fits_in<Ordinal>(rows) && fits_in<Ordinal>(columns)) return;
  fail({"A CsrMatrix cannot be ", rows, " x ", columns, ". Sizes must not be negative, and must fit its ",
        8 * sizeof(Ordinal), "-bit Ordinal type."});
}

template <class Offset, class Values>
void check_csr_count(const Values& values) {
  if (fits_in<Offset>(values.size())) return;
  fail({"View ", values.impl_label(), " has ", values.size(), " values, too many for a CsrMatrix with ",
        8 * sizeof(Offset), "-bit offsets. Use a wider Offset type."});
}

/// What one pass over all rows and entries finds out about a matrix.
struct CsrSummary {
  Index longest_row = 0;
  bool is_damaged = false;

  KOKKOS_FUNCTION void operator+=(const CsrSummary& other) {
    longest_row = max_of(longest_row, other.longest_row);
    is_damaged = is_damaged || other.is_damaged;
  }
};

template <class Matrix>
struct SummarizeCsr {
  Matrix matrix;

  /// Whether `row` may run from `begin` to `end`.
  KOKKOS_FUNCTION bool is_sound(Index row, Index begin, Index end) const {
    const auto entries = static_cast<Index>(matrix.num_entries());
    return 0 <= begin && begin <= end && end <= entries && (row > 0 || begin == 0) &&
           (row + 1 < matrix.num_rows() || end == entries);
  }

  KOKKOS_FUNCTION void operator()(Index i, CsrSummary& summary) const {
    if (i < matrix.num_rows()) {
      const auto begin = static_cast<Index>(matrix.row_offsets()(i));
      const auto end = static_cast<Index>(matrix.row_offsets()(i + 1));
      summary += is_sound(i, begin, end) ? CsrSummary{end - begin} : CsrSummary{0, true};
    }
    if (i < static_cast<Index>(matrix.num_entries())) {
      const auto column = matrix.column_indices()(i);
      if (column < 0 || column >= matrix.num_columns()) summary.is_damaged = true;
    }
  }
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// A sparse matrix: row `i` has `values()(k)` in column `column_indices()(k)`, for `k` from `row_offsets()(i)` up to
/// `row_offsets()(i + 1)`. As with a View, copies share the data, and kernels may capture one.
template <class Scalar, class Space = Kokkos::DefaultExecutionSpace, class Ordinal = int, class Offset = Ordinal>
class CsrMatrix {
  static_assert(std::is_integral_v<Ordinal> && std::is_signed_v<Ordinal> && std::is_integral_v<Offset>,
                "A CsrMatrix needs a signed integer type for its columns, and an integer type for its offsets.");

  using Tiles = detail::CsrTiles<Space, Ordinal, Offset>;

 public:
  using value_type = Scalar;
  using ordinal_type = Ordinal;
  using offset_type = Offset;
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using row_offsets_type = Kokkos::View<const Offset*, Space>;
  using column_indices_type = Kokkos::View<const Ordinal*, Space>;
  using values_type = Kokkos::View<Scalar*, Space>;

  /// A matrix with no rows and no columns.
  CsrMatrix() = default;

  /// Shares the three Views, and checks that they make a matrix. It waits for kernels that are still filling them.
  CsrMatrix(std::int64_t rows, std::int64_t columns, const row_offsets_type& offsets,
            const column_indices_type& indices, const values_type& entries)
      : m_rows(static_cast<Ordinal>(rows)),
        m_columns(static_cast<Ordinal>(columns)),
        m_row_offsets(offsets),
        m_column_indices(indices),
        m_values(entries) {
    check_sizes(rows, columns);
    Kokkos::fence("sporos::linalg::CsrMatrix");
    m_tiles = Tiles(m_row_offsets, static_cast<std::int64_t>(m_values.size()), check_rows().longest_row);
  }

  KOKKOS_FUNCTION Ordinal num_rows() const { return m_rows; }
  KOKKOS_FUNCTION Ordinal num_columns() const { return m_columns; }
  /// The stored entries, explicit zeros included.
  KOKKOS_FUNCTION Offset num_entries() const { return static_cast<Offset>(m_values.size()); }

  KOKKOS_FUNCTION const row_offsets_type& row_offsets() const { return m_row_offsets; }
  KOKKOS_FUNCTION const column_indices_type& column_indices() const { return m_column_indices; }
  /// The values may be changed in place. The pattern may not.
  KOKKOS_FUNCTION const values_type& values() const { return m_values; }

  KOKKOS_FUNCTION const Tiles& impl_tiles() const { return m_tiles; }

 private:
  void check_sizes(std::int64_t rows, std::int64_t columns) const {
    using Kokkos::Impl::fail;
    detail::check_csr_size<Ordinal>(rows, columns);
    if (m_row_offsets.size() != static_cast<std::size_t>(rows) + 1) {
      fail({"A CsrMatrix of ", rows, " rows needs ", static_cast<std::size_t>(rows) + 1, " row offsets, but View ",
            m_row_offsets.impl_label(), " has ", m_row_offsets.size(), "."});
    }
    if (m_column_indices.size() != m_values.size()) {
      fail({"A CsrMatrix needs one column index for each value, but View ", m_column_indices.impl_label(), " has ",
            m_column_indices.size(), " and View ", m_values.impl_label(), " has ", m_values.size(), "."});
    }
    detail::check_csr_count<Offset>(m_values);
    if (rows == 0 && !m_values.empty()) {
      fail({"A CsrMatrix with no rows cannot hold the ", m_values.size(), " values of View ", m_values.impl_label(),
            "."});
    }
  }

  detail::CsrSummary check_rows() const {
    const auto count = Kokkos::max<std::int64_t>(m_rows, static_cast<std::int64_t>(m_values.size()));
    detail::CsrSummary summary;
    Kokkos::parallel_reduce("sporos::linalg::CsrMatrix", Kokkos::RangePolicy<execution_space>(0, count),
                            detail::SummarizeCsr<CsrMatrix>{*this}, summary);
    if (summary.is_damaged) report_first_damaged_row();
    return summary;
  }

  SPOROS_UNOPTIMIZED void report_first_damaged_row() const {
    using Kokkos::Impl::fail;
    using Kokkos::Impl::Index;
    const auto offsets = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m_row_offsets);
    const auto columns = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m_column_indices);
    const detail::SummarizeCsr<CsrMatrix> summary{*this};
    for (Index row = 0; row < m_rows; ++row) {
      const auto begin = static_cast<Index>(offsets(row));
      const auto end = static_cast<Index>(offsets(row + 1));
      if (!summary.is_sound(row, begin, end)) {
        fail({"Row ", row, " of a CsrMatrix runs from offset ", offsets(row), " to ", offsets(row + 1), " in View ",
              m_row_offsets.impl_label(),
              ". Offsets must start at 0, never decrease, and end at the number of values, ", m_values.size(), "."});
      }
      for (Index k = begin; k < end; ++k) {
        if (0 <= columns(k) && columns(k) < m_columns) continue;
        fail({"Row ", row, " of a CsrMatrix with ", m_columns, " columns has an entry in column ", columns(k),
              " (element ", k, " of View ", m_column_indices.impl_label(), "). Columns count from 0."});
      }
    }
  }

  Ordinal m_rows = 0;
  Ordinal m_columns = 0;
  row_offsets_type m_row_offsets;
  column_indices_type m_column_indices;
  values_type m_values;
  Tiles m_tiles;
};

}  // namespace sporos::linalg
