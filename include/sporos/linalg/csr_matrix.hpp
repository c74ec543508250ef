// A sparse matrix in compressed sparse row form.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos::Impl {

/// Finds the first row whose offsets or columns are out of range.
template <class Matrix>
struct FirstDamagedRow {
  Matrix matrix;

  KOKKOS_FUNCTION void operator()(Index row, Index& first) const {
    const auto begin = static_cast<Index>(matrix.row_offsets()(row));
    const auto end = static_cast<Index>(matrix.row_offsets()(row + 1));
    const auto entries = static_cast<Index>(matrix.num_entries());
    bool is_sound = 0 <= begin && begin <= end && end <= entries;
    if (row == 0) is_sound = is_sound && begin == 0;
    if (row + 1 == matrix.num_rows()) is_sound = is_sound && end == entries;
    for (Index k = begin; is_sound && k < end; ++k) {
      is_sound = 0 <= matrix.column_indices()(k) && matrix.column_indices()(k) < matrix.num_columns();
    }
    if (!is_sound) first = lesser(first, row);
  }
};

}  // namespace Kokkos::Impl

namespace sporos::linalg {

/// A sparse matrix: row `i` has `values()(k)` in column `column_indices()(k)`, for `k` from `row_offsets()(i)` up to
/// `row_offsets()(i + 1)`. As with a View, copies share the data, and kernels may capture one.
template <class Scalar, class Space = Kokkos::DefaultExecutionSpace, class Ordinal = int, class Offset = Ordinal>
class CsrMatrix {
  static_assert(std::is_integral_v<Ordinal> && std::is_signed_v<Ordinal> && std::is_integral_v<Offset>,
                "A CsrMatrix needs a signed integer type for its columns, and an integer type for its offsets.");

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
    check_rows();
  }

  KOKKOS_FUNCTION Ordinal num_rows() const { return m_rows; }
  KOKKOS_FUNCTION Ordinal num_columns() const { return m_columns; }
  /// The stored entries, explicit zeros included.
  KOKKOS_FUNCTION Offset num_entries() const { return static_cast<Offset>(m_values.size()); }

  KOKKOS_FUNCTION const row_offsets_type& row_offsets() const { return m_row_offsets; }
  KOKKOS_FUNCTION const column_indices_type& column_indices() const { return m_column_indices; }
  /// The values may be changed in place. The pattern may not.
  KOKKOS_FUNCTION const values_type& values() const { return m_values; }

 private:
  void check_sizes(std::int64_t rows, std::int64_t columns) const {
    using Kokkos::Impl::fail;
    using Kokkos::Impl::fits_in;
    if (rows < 0 || columns < 0 || !fits_in<Ordinal>(rows) || !fits_in<Ordinal>(columns)) {
      fail({"A CsrMatrix cannot be ", rows, " x ", columns, ". Sizes must not be negative, and must fit its ",
            8 * sizeof(Ordinal), "-bit Ordinal type."});
    }
    if (m_row_offsets.size() != static_cast<std::size_t>(rows) + 1) {
      fail({"A CsrMatrix of ", rows, " rows needs ", static_cast<std::size_t>(rows) + 1, " row offsets, but View ",
            m_row_offsets.impl_label(), " has ", m_row_offsets.size(), "."});
    }
    if (m_column_indices.size() != m_values.size()) {
      fail({"A CsrMatrix needs one column index for each value, but View ", m_column_indices.impl_label(), " has ",
            m_column_indices.size(), " and View ", m_values.impl_label(), " has ", m_values.size(), "."});
    }
    if (!fits_in<Offset>(m_values.size())) {
      fail({"View ", m_values.impl_label(), " has ", m_values.size(), " values, too many for a CsrMatrix with ",
            8 * sizeof(Offset), "-bit offsets. Use a wider Offset type."});
    }
    if (rows == 0 && m_values.size() != 0) {
      fail({"A CsrMatrix with no rows cannot hold the ", m_values.size(), " values of View ", m_values.impl_label(),
            "."});
    }
  }

  void check_rows() const {
    using Kokkos::Impl::Index;
    Index row = 0;
    Kokkos::fence("sporos::linalg::CsrMatrix");
    Kokkos::parallel_reduce("sporos::linalg::CsrMatrix", Kokkos::RangePolicy<execution_space>(0, m_rows),
                            Kokkos::Impl::FirstDamagedRow<CsrMatrix>{*this}, Kokkos::Min<Index>(row));
    if (row >= m_rows) return;

    const auto offsets = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m_row_offsets);
    const auto columns = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m_column_indices);
    const auto begin = static_cast<Index>(offsets(row));
    const auto end = static_cast<Index>(offsets(row + 1));
    for (Index k = begin; 0 <= begin && k < end && end <= static_cast<Index>(columns.size()); ++k) {
      if (0 <= columns(k) && columns(k) < m_columns) continue;
      Kokkos::Impl::fail({"Row ", row, " of a CsrMatrix with ", m_columns, " columns has an entry in column ",
                          columns(k), " (element ", k, " of View ", m_column_indices.impl_label(),
                          "). Columns count from 0."});
    }
    Kokkos::Impl::fail({"Row ", row, " of a CsrMatrix runs from offset ", offsets(row), " to ", offsets(row + 1),
                        " in View ", m_row_offsets.impl_label(), ". Offsets must start at 0, never decrease, and end ",
                        "at the number of values, ", m_values.size(), "."});
  }

  Ordinal m_rows = 0;
  Ordinal m_columns = 0;
  row_offsets_type m_row_offsets;
  column_indices_type m_column_indices;
  values_type m_values;
};

}  // namespace sporos::linalg
