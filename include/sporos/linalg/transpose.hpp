// The transpose of a sparse matrix: as an operand that shares its values, or as a matrix of its own.
#pragma once

#include <sporos/linalg/csr_order.hpp>

namespace Kokkos::Impl::Linalg {

template <class Matrix>
struct RowOfEntry {
  Matrix a;

  KOKKOS_FUNCTION Index operator()(typename Matrix::offset_type entry) const {
    return first_where(a.num_rows(), [&](Index row) { return a.row_offsets()(row + 1) > entry; });
  }
};

template <class Matrix, class Offset = typename Matrix::offset_type>
using PlacesOf =
    sporos::linalg::CsrMatrix<Offset, typename Matrix::values_type::device_type, typename Matrix::ordinal_type, Offset>;

/// A matrix with the transposed pattern, whose values say where in `a` its entries are.
template <class Matrix>
PlacesOf<Matrix> transposed_places(const Matrix& a) {
  const CsrBuilder<Matrix> builder{"sporos::linalg::transpose"};
  const auto places = builder.positions(static_cast<Index>(a.num_entries()));
  const auto offsets = builder.offsets(a.num_columns(), builder.sort_by(a.column_indices(), places));
  const auto columns =
      builder.template gather<typename Matrix::ordinal_type>(" column indices", RowOfEntry<Matrix>{a}, places);
  return {a.num_columns(), a.num_rows(), offsets, columns, places};
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// Stands for the transpose of a CsrMatrix in a product, and follows changes to its values. It holds the transposed
/// pattern, which takes a sort to make, so keep it for as long as the matrix.
template <class Matrix>
class TransposedCsr {
  using Places = detail::PlacesOf<Matrix>;

 public:
  using value_type = typename Matrix::value_type;
  using ordinal_type = typename Matrix::ordinal_type;
  using offset_type = typename Matrix::offset_type;
  using execution_space = typename Matrix::execution_space;
  using memory_space = typename Matrix::memory_space;

  TransposedCsr() = default;
  TransposedCsr(const Matrix& a, bool is_conjugated)
      : m_places(detail::transposed_places(a)), m_values(a.values()), m_is_conjugated(is_conjugated) {}

  KOKKOS_FUNCTION ordinal_type num_rows() const { return m_places.num_rows(); }
  KOKKOS_FUNCTION ordinal_type num_columns() const { return m_places.num_columns(); }

  KOKKOS_FUNCTION friend const Places& pattern_of(const TransposedCsr& a) { return a.m_places; }
  KOKKOS_FUNCTION friend auto value_of(const TransposedCsr& a, std::int64_t entry) {
    const auto value = a.m_values(a.m_places.values()(entry));
    return a.m_is_conjugated ? detail::conjugate(value) : value;
  }

 private:
  Places m_places;
  typename Matrix::values_type m_values;
  bool m_is_conjugated = false;
};

/// A's transpose, for spmv. Waits.
template <class... Args>
TransposedCsr<CsrMatrix<Args...>> transposed(const CsrMatrix<Args...>& a) {
  return {a, false};
}

/// A's conjugate transpose, for spmv. Waits.
template <class... Args>
TransposedCsr<CsrMatrix<Args...>> conjugate_transposed(const CsrMatrix<Args...>& a) {
  return {a, true};
}

/// A new matrix that is A's transpose, with columns that ascend in each row. Waits.
template <class... Args>
CsrMatrix<Args...> transpose(const CsrMatrix<Args...>& a) {
  using Matrix = CsrMatrix<Args...>;
  const auto places = detail::transposed_places(a);
  const detail::CsrBuilder<Matrix> builder{"sporos::linalg::transpose"};
  const auto values = builder.template gather<typename Matrix::values_type::non_const_value_type>(" values", a.values(),
                                                                                                  places.values());
  return {a.num_columns(), a.num_rows(), places.row_offsets(), places.column_indices(), values};
}

}  // namespace sporos::linalg
