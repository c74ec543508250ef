// What the routines take, Views and their transposes, and the plain strided form in which dense kernels see them. That
// form has no layout or space in its type, so one kernel serves them all.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos::Impl::Linalg {

template <class T>
KOKKOS_FUNCTION T conjugate(const T& value) {
  return value;
}
template <class T>
KOKKOS_FUNCTION complex<T> conjugate(const complex<T>& value) {
  return Kokkos::conj(value);
}

/// Stores alpha sum + beta target. As in the BLAS, a beta of zero means that the target may hold anything.
template <class T>
struct Scaling {
  T alpha;
  T beta;

  template <class Target>
  KOKKOS_FORCEINLINE_FUNCTION void store(Target&& target, const T& sum) const {
    target = beta == T() ? alpha * sum : alpha * sum + beta * T(target);
  }
};

template <class T>
struct Vector {
  T* data;
  Index size;
  Index stride;

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const { return data[i * stride]; }
};

/// One matrix, or the first of a batch.
template <class T>
struct Matrix {
  T* data;
  Index rows;
  Index columns;
  Index row_stride;
  Index column_stride;
  bool is_conjugated = false;  // by `value`
  Index batches = 1;
  Index batch_stride = 0;

  KOKKOS_FORCEINLINE_FUNCTION T& operator()(Index i, Index j) const { return data[i * row_stride + j * column_stride]; }
  KOKKOS_FORCEINLINE_FUNCTION std::remove_const_t<T> value(Index i, Index j) const {
    const std::remove_const_t<T> element = (*this)(i, j);
    return is_conjugated ? conjugate(element) : element;
  }

  /// Whether the elements of a column lie closer together than those of a row.
  KOKKOS_FUNCTION bool is_column_major() const { return columns == 1 || (rows != 1 && row_stride <= column_stride); }

  KOKKOS_FUNCTION Matrix transposed() const {
    return {data, columns, rows, column_stride, row_stride, is_conjugated, batches, batch_stride};
  }
  KOKKOS_FUNCTION Matrix batch(Index b) const {
    return {data + b * batch_stride, rows, columns, row_stride, column_stride, is_conjugated};
  }
  /// The part from (i, j) on, with at most these extents.
  KOKKOS_FUNCTION Matrix block(Index i, Index j, Index most_rows, Index most_columns) const {
    Matrix part = *this;
    part.data += i * row_stride + j * column_stride;
    part.rows = min_of(rows - i, most_rows);
    part.columns = min_of(columns - j, most_columns);
    return part;
  }
  KOKKOS_FUNCTION Matrix<const T> as_input() const {
    return {data, rows, columns, row_stride, column_stride, is_conjugated, batches, batch_stride};
  }
};

/// A View with its last two dimensions exchanged.
template <class ViewType>
struct Transposed {
  static_assert(ViewType::rank == 2 || ViewType::rank == 3, "Only a matrix, or a batch of matrices, has a transpose.");
  ViewType view;
  bool is_conjugated;
};

template <class Operand>
KOKKOS_FUNCTION const Operand& view_of(const Operand& view) {
  static_assert(is_view_v<Operand>, "sporos::linalg takes its dense vectors and matrices as Views.");
  return view;
}
template <class ViewType>
KOKKOS_FUNCTION const ViewType& view_of(const Transposed<ViewType>& operand) {
  return operand.view;
}

template <class Operand>
using ViewOf = Bare<decltype(view_of(std::declval<Operand>()))>;
template <class Operand>
using ScalarOf = typename ViewOf<Operand>::non_const_value_type;
template <class Operand>
inline constexpr int rank_of = ViewOf<Operand>::traits::rank;

/// The type of a number's magnitude.
template <class T>
using RealOf = std::conditional_t<is_complex<T>, DetectedOr<T, ValueTypeOf, T>, T>;
template <class Operand>
using NormOf = RealOf<ScalarOf<Operand>>;

template <class Operand>
KOKKOS_FUNCTION constexpr void check_writable() {
  static_assert(is_view_v<Operand>, "sporos::linalg writes its results to plain Views. Transpose the inputs instead.");
  static_assert(!std::is_const_v<typename Operand::value_type>, "sporos::linalg cannot write to a View of const.");
  static_assert(!Operand::memory_traits::is_atomic, "sporos::linalg does not write atomically. Drop the Atomic trait.");
}

template <class Operand>
KOKKOS_FUNCTION constexpr void check_accessor() {
  static_assert(!has_custom_accessor<Operand>,
                "sporos::linalg would bypass the View's accessor. deep_copy it to a View without one.");
}

/// A vector becomes one column. With `Batched`, the first dimension counts the matrices or vectors.
template <bool Batched, class A>
KOKKOS_FUNCTION Matrix<typename A::value_type> matrix_of(const A& a) {
  check_accessor<A>();
  constexpr int first = Batched ? 1 : 0;
  const auto extent = [&](int r) { return static_cast<Index>(a.extent(r)); };
  const auto stride = [&](int r) { return static_cast<Index>(a.stride(r)); };
  Matrix<typename A::value_type> matrix{a.data(), extent(first), extent(first + 1), stride(first), stride(first + 1)};
  if constexpr (Batched) {
    matrix.batches = extent(0);
    matrix.batch_stride = stride(0);
  }
  return matrix;
}

template <bool Batched = false, class A>
KOKKOS_FUNCTION Matrix<const ScalarOf<A>> input_matrix(const A& a) {
  auto matrix = matrix_of<Batched>(view_of(a)).as_input();
  if constexpr (!is_view_v<A>) {
    matrix = matrix.transposed();
    matrix.is_conjugated = a.is_conjugated;
  }
  return matrix;
}

template <bool Batched = false, class A>
KOKKOS_FUNCTION Matrix<ScalarOf<A>> output_matrix(const A& a) {
  check_writable<A>();
  return matrix_of<Batched>(a);
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// A short name for the internals, which are not part of the API.
namespace detail = Kokkos::Impl::Linalg;

/// Stands for the transpose of a matrix, or of each in a batch, as the input of a product. Nothing is copied.
template <class... Args>
KOKKOS_FUNCTION detail::Transposed<Kokkos::View<Args...>> transposed(const Kokkos::View<Args...>& a) {
  return {a, false};
}

/// The same for the conjugate transpose.
template <class... Args>
KOKKOS_FUNCTION detail::Transposed<Kokkos::View<Args...>> conjugate_transposed(const Kokkos::View<Args...>& a) {
  return {a, true};
}

}  // namespace sporos::linalg
