// Small linear systems, by LU factors with partial pivoting: one inside a kernel, or a batch from the host.
#pragma once

#include <sporos/linalg/batch.hpp>
#include <sporos/linalg/checks.hpp>
#include <sporos/numeric/fast_math.hpp>

namespace Kokkos::Impl::Linalg {

/// "Adds" by keeping the larger candidate, or of two equal ones the upper.
template <class Real>
struct Pivot {
  Real size = 0;
  Index row = 0;

  KOKKOS_FUNCTION void operator+=(const Pivot& other) {
    if (other.size > size || (other.size == size && other.row < row)) *this = other;
  }
};

/// A NaN counts as zero, and so is never chosen.
template <class T>
KOKKOS_FUNCTION Pivot<RealOf<T>> pivot_candidate(const T& element, Index row) {
  const RealOf<T> size = Kokkos::abs(element);
  return {is_nan(size) ? RealOf<T>(0) : size, row};
}

/// Subtracts from `target` the outer product of the column `left` and the row `upper`.
template <class Executor, class L, class T>
KOKKOS_FORCEINLINE_FUNCTION void eliminate(const Executor& executor, const Matrix<T>& target, const Matrix<L>& left,
                                           const Matrix<T>& upper) {
  for_each_element(executor, target, [&](Index i, Index j) { target(i, j) -= left(i, 0) * upper(0, j); });
}

/// False if a column has no pivot. That column is left as it is.
template <class Executor, class T, class P>
KOKKOS_FUNCTION bool factor(const Executor& executor, const Matrix<T>& a, const Matrix<P>& pivots) {
  static_assert(std::is_integral_v<P> && !std::is_integral_v<T>,
                "LU factors are floating-point, and their pivots integers.");
  const Index n = a.rows;
  bool is_regular = true;
  for (Index k = 0; k < n; ++k) {
    const auto pivot = sum_of(executor, n - k, [&](Index i) { return pivot_candidate(a(k + i, k), i); });
    for_each(executor, n, [&](Index j) {
      if (j == 0) pivots(k, 0) = static_cast<P>(k + pivot.row);
      if (pivot.row != 0) kokkos_swap(a(k, j), a(k + pivot.row, j));
    });
    is_regular = is_regular && pivot.size > 0;
    if (pivot.size == 0 || k + 1 == n) continue;
    for_each(executor, n - k - 1, [&](Index i) { a(k + 1 + i, k) /= a(k, k); });
    eliminate(executor, a.block(k + 1, k + 1, n, n), a.block(k + 1, k, n, 1), a.block(k, k + 1, 1, n));
  }
  return is_regular;
}

template <class Executor, class L, class P, class T>
KOKKOS_FUNCTION void solve(const Executor& executor, const Matrix<const L>& lu, const Matrix<const P>& pivots,
                           const Matrix<T>& b) {
  const Index n = lu.rows;
  for_each(executor, b.columns, [&](Index j) {
    for (Index k = 0; k < n; ++k) {
      const auto other = static_cast<Index>(pivots(k, 0));
      if (other < k || other >= n) Kokkos::abort("lu_solve was given pivots that did not come from lu_factor.");
      if (other != k) kokkos_swap(b(k, j), b(other, j));
    }
  });
  for (Index k = 0; k + 1 < n; ++k) {
    eliminate(executor, b.block(k + 1, 0, n, b.columns), lu.block(k + 1, k, n, 1), b.block(k, 0, 1, b.columns));
  }
  for (Index k = n - 1; k >= 0; --k) {
    for_each(executor, b.columns, [&](Index j) { b(k, j) /= lu(k, k); });
    eliminate(executor, b.block(0, 0, k, b.columns), lu.block(0, k, k, 1), b.block(k, 0, 1, b.columns));
  }
}

template <class T, class P>
struct FactorEach {
  Matrix<T> a;
  Matrix<P> pivots;

  template <class Executor>
  KOKKOS_FUNCTION void operator()(const Executor& executor, Index k, Index& first_singular) const {
    if (!factor(executor, a.batch(k), pivots.batch(k))) first_singular = min_of(first_singular, k);
  }
};

template <class L, class P, class T>
struct SolveEach {
  Matrix<const L> lu;
  Matrix<const P> pivots;
  Matrix<T> b;

  template <class Executor>
  KOKKOS_FUNCTION void operator()(const Executor& executor, Index k) const {
    solve(executor, lu.batch(k), pivots.batch(k), b.batch(k));
  }
};

/// Whether `a` is square, and each of `others` has a row for each of its rows.
template <class T, class... U>
KOKKOS_FUNCTION bool is_system(const Matrix<T>& a, const Matrix<U>&... others) {
  return a.rows == a.columns && ((others.rows == a.rows && others.batches == a.batches) && ...);
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// Overwrites A with its factors L and U. Step k exchanged rows k and pivots(k). False if A is singular.
template <class Executor, class A, class P, detail::IfNested<Executor> = 0>
[[nodiscard]] KOKKOS_FUNCTION bool lu_factor(const Executor& executor, const A& a, const P& pivots) {
  static_assert(detail::rank_of<A> == 2 && detail::rank_of<P> == 1,
                "Inside a kernel, lu_factor takes one matrix and a vector of pivots.");
  const auto matrix = detail::output_matrix(a);
  const auto rows = detail::output_matrix(pivots);
  detail::assert_shapes(detail::is_system(matrix, rows), "lu_factor needs A of n x n and n pivots", a, pivots);
  return detail::factor(executor, matrix, rows);
}

/// The same for a batch. Waits, and once all are done throws if one is singular.
template <class Space, class A, class P, detail::IfSpace<Space> = 0>
void lu_factor(const Space& instance, const A& a, const P& pivots) {
  static_assert(detail::rank_of<A> == 3 && detail::rank_of<P> == 2,
                "On a device, lu_factor takes a batch of matrices and a batch of pivots.");
  using Job = detail::FactorEach<detail::ScalarOf<A>, detail::ScalarOf<P>>;
  const Job job{detail::output_matrix<true>(a), detail::output_matrix<true>(pivots)};
  detail::check_operands<Space>(detail::is_system(job.a, job.pivots),
                                "A batched lu_factor needs A of count x n x n and pivots of count x n", a, pivots);
  const detail::Batch<Space, Job> batch(job, job.a);
  std::int64_t singular = 0;
  Kokkos::parallel_reduce("sporos::linalg::lu_factor", batch.policy(instance), batch,
                          Kokkos::Min<std::int64_t>(singular));
  if (singular >= job.a.batches) return;
  Kokkos::Impl::fail({"lu_factor: matrix ", singular, " of View ", a.impl_label(),
                      " is singular, or holds a NaN. All of the batch has been factored, and a singular matrix has a "
                      "zero on its diagonal."});
}
SPOROS_INSTANCE_IS_OPTIONAL(lu_factor);

/// Overwrites B, a vector or a matrix of right-hand sides, with the solution of A X = B, given the factors of A.
template <class Executor, class A, class P, class B, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION void lu_solve(const Executor& executor, const A& lu, const P& pivots, const B& b) {
  static_assert(Kokkos::is_view_v<A> && detail::rank_of<A> == 2 && detail::rank_of<P> == 1 &&
                    (detail::rank_of<B> == 1 || detail::rank_of<B> == 2),
                "Inside a kernel, lu_solve takes what lu_factor left, and a View of rank 1 or 2.");
  const auto factors = detail::input_matrix(lu);
  const auto rows = detail::input_matrix(pivots);
  const auto sides = detail::output_matrix(b);
  detail::assert_shapes(detail::is_system(factors, rows, sides),
                        "lu_solve needs factors of n x n, n pivots and B of n rows", lu, pivots, b);
  detail::solve(executor, factors, rows, sides);
}

/// The same for a batch.
template <class Space, class A, class P, class B, detail::IfSpace<Space> = 0>
void lu_solve(const Space& instance, const A& lu, const P& pivots, const B& b) {
  static_assert(Kokkos::is_view_v<A> && detail::rank_of<A> == 3 && detail::rank_of<P> == 2 &&
                    (detail::rank_of<B> == 2 || detail::rank_of<B> == 3),
                "On a device, lu_solve takes what a batched lu_factor left, and a View of rank 2 or 3.");
  using Job = detail::SolveEach<detail::ScalarOf<A>, detail::ScalarOf<P>, detail::ScalarOf<B>>;
  const Job job{detail::input_matrix<true>(lu), detail::input_matrix<true>(pivots), detail::output_matrix<true>(b)};
  detail::check_operands<Space>(
      detail::is_system(job.lu, job.pivots, job.b),
      "A batched lu_solve needs factors of count x n x n, pivots of count x n and B of count x n (x any)", lu, pivots,
      b);
  detail::check_apart("lu_solve", b, lu);
  const detail::Batch<Space, Job> batch(job, job.b);
  Kokkos::parallel_for("sporos::linalg::lu_solve", batch.policy(instance), batch);
}
SPOROS_INSTANCE_IS_OPTIONAL(lu_solve);

}  // namespace sporos::linalg
