// Builds a CsrMatrix from a list of rows, columns and values, in the space where it will live.
#pragma once

#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/csr_order.hpp>

namespace Kokkos::Impl::Linalg {

inline constexpr const char* triplets_label = "sporos::linalg::from_triplets";

template <class Indices>
struct FirstOutOfRange {
  Indices indices;
  Index count;

  KOKKOS_FUNCTION void operator()(Index k, Index& least) const {
    if (static_cast<std::uint64_t>(indices(k)) >= static_cast<std::uint64_t>(count)) least = min_of(least, k);
  }
};

/// Throws unless each of `indices` is below `count`. `what` is "row" or "column".
template <class Space, class Indices>
void check_indices(const char* what, const Indices& indices, Index count) {
  static_assert(std::is_integral_v<ScalarOf<Indices>>, "from_triplets takes integer rows and columns.");
  Index first = 0;
  Kokkos::parallel_reduce(triplets_label, RangePolicy<Space>(0, indices.size()),
                          FirstOutOfRange<Indices>{indices, count}, Min<Index>(first));
  if (first >= static_cast<Index>(indices.size())) return;
  ScalarOf<Indices> index = 0;
  Kokkos::deep_copy(index, Kokkos::subview(indices, first));
  fail({"from_triplets: element ", first, " of View ", indices.impl_label(), " is ", what, " ", index,
        ", but the matrix has ", count, " ", what, "s. They count from 0."});
}

template <class Rows, class Places>
struct ListFirsts {
  Rows rows;
  Rows columns;
  Places firsts;

  KOKKOS_FUNCTION void operator()(Index k, Index& next, bool is_final) const {
    if (k > 0 && rows(k) == rows(k - 1) && columns(k) == columns(k - 1)) return;
    if (is_final) firsts(next) = static_cast<ScalarOf<Places>>(k);
    ++next;
  }
};

/// Given triplets in the order of a matrix, finds the first of each run with one position.
template <class Space, class Rows, class Places>
Index find_firsts(const Rows& rows, const Rows& columns, const Places& firsts) {
  Index count = 0;
  Kokkos::parallel_scan(triplets_label, RangePolicy<Space>(0, rows.size()),
                        ListFirsts<Rows, Places>{rows, columns, firsts}, count);
  return count;
}

/// The sum of the run of triplets that starts at a place in `order`.
template <class T, class Rows, class Places, class Values>
struct SumOfRun {
  Rows rows;
  Rows columns;
  Places order;
  Values values;

  KOKKOS_FUNCTION T operator()(std::size_t first) const {
    auto sum = static_cast<T>(values(order(first)));
    for (auto k = first + 1; k < order.size() && rows(k) == rows(first) && columns(k) == columns(first); ++k) {
      sum += static_cast<T>(values(order(k)));
    }
    return sum;
  }
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// The `Matrix` that has `values(k)` in row `row_indices(k)` and column `column_indices(k)`. Columns ascend in each
/// row, and values at one position are summed in the order given. It waits for kernels that are still filling the
/// Views.
template <class Matrix = CsrMatrix<double>, class Rows, class Columns, class Values>
Matrix from_triplets(std::int64_t rows, std::int64_t columns, const Rows& row_indices, const Columns& column_indices,
                     const Values& values) {
  using Space = typename Matrix::execution_space;
  using Ordinal = typename Matrix::ordinal_type;
  using Scalar = typename Matrix::values_type::non_const_value_type;
  static_assert(Rows::rank == 1 && Columns::rank == 1 && Values::rank == 1,
                "from_triplets takes three Views of rank 1.");

  detail::check_operands<Space>(row_indices.size() == values.size() && column_indices.size() == values.size(),
                                "from_triplets needs a row and a column for each value", row_indices, column_indices,
                                values);
  detail::check_csr_size<Ordinal>(rows, columns);
  detail::check_csr_count<typename Matrix::offset_type>(values);
  Kokkos::fence(detail::triplets_label);
  detail::check_indices<Space>("row", row_indices, rows);
  detail::check_indices<Space>("column", column_indices, columns);

  const detail::CsrBuilder<Matrix> builder{detail::triplets_label};
  const auto order = builder.positions(static_cast<std::int64_t>(values.size()));
  builder.sort_by(column_indices, order);
  const auto sorted_rows = builder.sort_by(row_indices, order);
  const auto sorted_columns = builder.template gather<Ordinal>(" keys", column_indices, order);

  auto firsts =
      builder.template array<typename Matrix::offset_type>(" positions", static_cast<std::int64_t>(values.size()));
  firsts = Kokkos::subview(
      firsts, Kokkos::pair(std::int64_t(0), detail::find_firsts<Space>(sorted_rows, sorted_columns, firsts)));
  const detail::SumOfRun<Scalar, decltype(sorted_rows), decltype(order), Values> sums{sorted_rows, sorted_columns,
                                                                                      order, values};
  return Matrix(rows, columns, builder.offsets(rows, builder.template gather<Ordinal>(" keys", sorted_rows, firsts)),
                builder.template gather<Ordinal>(" column indices", sorted_columns, firsts),
                builder.template gather<Scalar>(" values", sums, firsts));
}

}  // namespace sporos::linalg
