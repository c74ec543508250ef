// The product of a sparse matrix and a vector. A team takes a block of rows, a thread a row, and its lanes the entries.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>

namespace Kokkos::Impl {

/// How a product's rows are shared out.
struct SpmvShape {
  Index rows_per_team;
  int threads = 1;
  int lanes = 1;
};

/// Each core gets one run of rows, so the three levels collapse to the two loops that one would write by hand.
inline SpmvShape host_spmv_shape(Index rows, Index cores) { return {greater(divide_up(rows, cores), 1)}; }

inline SpmvShape gpu_spmv_shape(Index rows, Index entries, Index resident_lanes, int most_lanes) {
  constexpr int team_lanes = 256;            // any kernel fits this many
  constexpr Index entries_per_lane = 4;      // with fewer, joining the lanes costs more than their coalesced loads save
  constexpr Index most_rows_per_thread = 4;  // several rows spread the cost of starting a team

  int lanes = 1;
  while (lanes < most_lanes && lanes * entries_per_lane * rows < entries) lanes *= 2;
  // A thread takes more than one row only while that leaves the device several rounds of teams, to even out the load.
  const Index rounds = rows * lanes / resident_lanes;
  const Index rows_per_thread = lesser(greater(rounds / 4, 1), most_rows_per_thread);
  return {rows_per_thread * (team_lanes / lanes), team_lanes / lanes, lanes};
}

template <class T>
KOKKOS_FUNCTION T conjugate(const T& value) {
  return value;
}
template <class T>
KOKKOS_FUNCTION complex<T> conjugate(const complex<T>& value) {
  return Kokkos::conj(value);
}

/// y = A x. As the body of a reduction, it also adds up the dot product of x and y.
template <class Space, class Matrix, class X, class Y>
class Spmv {
  static_assert(is_view_v<X> && is_view_v<Y>, "A sparse product takes its vectors as Views.");
  static_assert(X::rank == 1 && Y::rank == 1, "A sparse product takes Views of rank 1. Use subview for a column.");
  static_assert(!std::is_const_v<typename Y::value_type>, "A sparse product cannot write to a View of const.");
  static_assert(can_access<Space, typename Matrix::memory_space> && can_access<Space, typename X::memory_space> &&
                    can_access<Space, typename Y::memory_space>,
                "The execution space of a sparse product must be able to reach the matrix and both vectors.");

  using Team = typename TeamPolicy<Space>::member_type;
  using Ordinal = typename Matrix::ordinal_type;
  using Offset = typename Matrix::offset_type;

 public:
  using Sum = typename Y::non_const_value_type;

  Spmv(const Space& instance, const Matrix& matrix, const X& x, const Y& y) : m_matrix(matrix), m_x(x), m_y(y) {
    check_vectors();
    if constexpr (is_gpu<Space>) {
      m_shape = gpu_spmv_shape(matrix.num_rows(), static_cast<Index>(matrix.num_entries()), instance.impl_concurrency(),
                               TeamPolicy<Space>::vector_length_max());
    } else {
      m_shape = host_spmv_shape(matrix.num_rows(), instance.impl_concurrency());
    }
  }

  TeamPolicy<Space> policy(const Space& instance) const {
    return {instance, divide_up<Index>(m_matrix.num_rows(), m_shape.rows_per_team), m_shape.threads, m_shape.lanes};
  }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    for_each_row(team, [&](Ordinal row, const Sum& sum) { m_y(row) = sum; });
  }

  KOKKOS_FUNCTION void operator()(const Team& team, Sum& dot) const {
    Sum mine = Sum();  // a local, which a store to y cannot alias
    for_each_row(team, [&](Ordinal row, const Sum& sum) {
      m_y(row) = sum;
      mine += conjugate(m_x(row)) * sum;
    });
    dot += mine;
  }

 private:
  /// Calls `finish(row, row of A times x)` once for each row of the team.
  template <class Finish>
  KOKKOS_FORCEINLINE_FUNCTION void for_each_row(const Team& team, const Finish& finish) const {
    const Index first = team.league_rank() * m_shape.rows_per_team;
    const Index last = lesser<Index>(first + m_shape.rows_per_team, m_matrix.num_rows());
    Kokkos::parallel_for(TeamThreadRange(team, Ordinal(first), Ordinal(last)), [&](Ordinal row) {
      const auto add_term = [&](Offset k, Sum& sum) {
        sum += m_matrix.values()(k) * m_x(m_matrix.column_indices()(k));
      };
      Sum sum = Sum();
      Kokkos::parallel_reduce(ThreadVectorRange(team, m_matrix.row_offsets()(row), m_matrix.row_offsets()(row + 1)),
                              add_term, sum);
      Kokkos::single(PerThread(team), [&] { finish(row, sum); });
    });
  }

  void check_vectors() const {
    const auto rows = static_cast<std::size_t>(m_matrix.num_rows());
    const auto columns = static_cast<std::size_t>(m_matrix.num_columns());
    if (m_x.size() != columns || m_y.size() != rows) {
      fail({"y = A x with a ", rows, " x ", columns, " matrix needs x of length ", columns, " and y of length ", rows,
            ", but x (View ", m_x.impl_label(), ") has ", m_x.size(), " and y (View ", m_y.impl_label(), ") has ",
            m_y.size(), "."});
    }
    if (vectors_overlap()) {
      fail({"y = A x cannot work in place, but x (View ", m_x.impl_label(), ") and y (View ", m_y.impl_label(),
            ") share elements. Give y memory of its own."});
    }
  }

  /// Two columns of one array lie within each other's span without touching. Unequal strides get the benefit of doubt.
  bool vectors_overlap() const {
    if (m_x.size() == 0 || m_y.size() == 0) return false;
    const auto x_size = static_cast<Index>(sizeof(typename X::value_type));
    const auto y_size = static_cast<Index>(sizeof(Sum));
    const auto gap =
        static_cast<Index>(reinterpret_cast<std::uintptr_t>(m_y.data()) - reinterpret_cast<std::uintptr_t>(m_x.data()));
    if (gap >= static_cast<Index>(m_x.span()) * x_size || -gap >= static_cast<Index>(m_y.span()) * y_size) return false;
    const Index step = static_cast<Index>(m_x.stride(0)) * x_size;
    return gap == 0 || (step != 0 && step == static_cast<Index>(m_y.stride(0)) * y_size && gap % step == 0);
  }

  Matrix m_matrix;
  X m_x;
  Y m_y;
  SpmvShape m_shape{};
};

}  // namespace Kokkos::Impl

namespace sporos::linalg {

/// y = A x, on `instance`. Like parallel_for, it does not wait for a GPU.
template <class Space, class... MatrixArgs, class X, class Y>
void spmv(const Space& instance, const CsrMatrix<MatrixArgs...>& a, const X& x, const Y& y) {
  const Kokkos::Impl::Spmv product(instance, a, x, y);
  Kokkos::parallel_for("sporos::linalg::spmv", product.policy(instance), product);
}

/// y = A x, on the matrix's execution space.
template <class... MatrixArgs, class X, class Y>
void spmv(const CsrMatrix<MatrixArgs...>& a, const X& x, const Y& y) {
  linalg::spmv(typename CsrMatrix<MatrixArgs...>::execution_space(), a, x, y);
}

/// y = A x for a square matrix, on `instance`. Waits, and returns the sum of conj(x(i)) y(i), found in the same pass.
template <class Space, class... MatrixArgs, class X, class Y>
typename Y::non_const_value_type spmv_dot(const Space& instance, const CsrMatrix<MatrixArgs...>& a, const X& x,
                                          const Y& y) {
  if (a.num_rows() != a.num_columns()) {
    Kokkos::Impl::fail({"spmv_dot needs a square matrix, but this one is ", a.num_rows(), " x ", a.num_columns(), "."});
  }
  const Kokkos::Impl::Spmv product(instance, a, x, y);
  typename Y::non_const_value_type dot{};
  Kokkos::parallel_reduce("sporos::linalg::spmv_dot", product.policy(instance), product, dot);
  return dot;
}

/// The same, on the matrix's execution space.
template <class... MatrixArgs, class X, class Y>
typename Y::non_const_value_type spmv_dot(const CsrMatrix<MatrixArgs...>& a, const X& x, const Y& y) {
  return linalg::spmv_dot(typename CsrMatrix<MatrixArgs...>::execution_space(), a, x, y);
}

}  // namespace sporos::linalg
