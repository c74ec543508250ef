// The linear algebra benchmarks' calls, made to Eigen. With OpenMP, its gemm and its sparse product use every thread,
// and the others one.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include "../views.hpp"

namespace bench {

template <class View>
auto mapped(const View& a) {
  using T = typename View::value_type;
  if constexpr (View::rank == 1) {
    return Eigen::Map<Eigen::VectorX<T>>(a.data(), a.extent(0));
  } else {
    constexpr bool is_left = std::is_same_v<typename View::array_layout, Kokkos::LayoutLeft>;
    using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, is_left ? Eigen::ColMajor : Eigen::RowMajor>;
    return Eigen::Map<Matrix>(a.data(), a.extent(0), a.extent(1));
  }
}

struct Baseline {
  static constexpr const char* name = "eigen";

  template <class T, class X>
  static void scal(T alpha, const X& x) {
    mapped(x) *= alpha;
  }
  template <class T, class X>
  static void axpy(T alpha, const X& x, const X& y) {
    mapped(y) += alpha * mapped(x);
  }
  template <class X>
  static auto dot(const X& x, const X& y) {
    return mapped(x).dot(mapped(y));
  }
  template <class X>
  static auto norm2(const X& x) {
    return mapped(x).norm();
  }
  template <class A, class X>
  static void gemv(const A& a, const X& x, const X& y) {
    mapped(y).noalias() = mapped(a) * mapped(x);
  }
  template <class A>
  static void gemm(const A& a, const A& b, const A& c) {
    mapped(c).noalias() = mapped(a) * mapped(b);
  }
  static void measure_spmv(State& state, const sporos::linalg::CsrMatrix<double>& a, const Vector& x, const Vector& y) {
    const Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>> matrix(
        a.num_rows(), a.num_columns(), a.num_entries(), a.row_offsets().data(), a.column_indices().data(),
        a.values().data());
    measure(state, [&] { mapped(y).noalias() = matrix * mapped(x); });
  }
};

}  // namespace bench
