// Conjugate gradients for a CsrMatrix, with a Jacobi preconditioner. An iteration is only three kernels: the product
// with its dot, the residual with both its sums, and x with the direction.
#pragma once

#include <sporos/linalg/solvers/conjugate_gradients.hpp>
#include <sporos/linalg/spmv.hpp>

namespace Kokkos::Impl::Linalg {

/// The default for a caller who does not follow the iterations.
struct NoWatch {
  void operator()(int /*iteration*/, double /*residual*/) const {}
};

template <class T>
KOKKOS_FUNCTION bool has_finite_parts(const T& value) {
  const complex<RealOf<T>> z(value);
  return is_finite(z.real()) && is_finite(z.imag());
}

/// Sets `jacobi` to the inverse of A's diagonal, and finds the first row of the system that cannot be solved.
template <class A, class B, class X, class Jacobi>
struct JacobiSetUp {
  static constexpr Index kinds = 5;
  static constexpr const char* faults[kinds] = {
      "the matrix holds a NaN or an infinity", "b is a NaN or an infinity", "the first x is a NaN or an infinity",
      "the matrix has a zero or missing diagonal entry, which the Jacobi preconditioner cannot divide by",
      "the matrix has a negative diagonal entry, so the matrix is not positive definite"};

  A a;
  B b;
  X x;
  Jacobi jacobi;

  KOKKOS_FUNCTION void operator()(Index i, Index& least) const {
    ScalarOf<Jacobi> diagonal = 0;
    bool row_is_finite = true;
    for (auto k = a.row_offsets()(i); k < a.row_offsets()(i + 1); ++k) {
      row_is_finite = row_is_finite && has_finite_parts(a.values()(k));
      if (a.column_indices()(k) == i) diagonal += real_part(a.values()(k));
    }
    jacobi(i) = 1 / diagonal;
    const bool has[kinds] = {!row_is_finite, !has_finite_parts(b(i)), !has_finite_parts(x(i)), diagonal == 0,
                             diagonal < 0};
    for (Index kind = 0; kind < kinds; ++kind) {
      if (has[kind]) least = min_of(least, i * kinds + kind);
    }
  }

  /// Throws if there is such a row.
  template <class Policy>
  void run(const Policy& rows) const {
    Index first = 0;
    Kokkos::parallel_reduce("sporos::linalg::conjugate_gradients set up", rows, *this, Min<Index>(first));
    if (first / kinds >= a.num_rows()) return;
    fail({"conjugate_gradients: row ", first / kinds + 1, " (counting from 1) of ", faults[first % kinds], "."});
  }
};

template <class Vectors>
struct CgRestart {
  using Real = typename Vectors::Real;
  Vectors v;

  KOKKOS_FUNCTION void operator()(Index i, Real& r_z, Real& r_r) const {
    const auto residual = scaled_first<typename Vectors::T>(v.scale, v.b(i) - v.product(i));
    v.p(i) = v.jacobi(i) * v.set_residual(i, residual, r_z, r_r);
  }
};

template <class Vectors>
struct CgUpdateResidual {
  using Real = typename Vectors::Real;
  Vectors v;
  Real alpha;

  KOKKOS_FUNCTION void operator()(Index i, Real& r_z, Real& r_r) const {
    v.set_residual(i, v.r(i) - alpha * v.product(i), r_z, r_r);
  }
};

template <class Vectors>
struct CgAdvance {
  Vectors v;
  typename Vectors::Real alpha, beta, unscale;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const typename Vectors::T direction = v.p(i);
    const typename Vectors::T z = v.jacobi(i) * v.r(i);
    v.x(i) += unscale * (alpha * direction);
    v.p(i) = z + beta * direction;
  }
};

/// The vectors of a solve, as its kernels hold them. The residual and the direction are scaled.
template <class Space, class B, class X>
struct CgVectors {
  using T = ScalarOf<X>;
  using Real = RealOf<T>;

  CgVectors(const Space& instance, const B& right_side, const X& solution)
      : b(right_side),
        x(solution),
        r(view_alloc(instance, WithoutInitializing, "residual"), x.size()),
        p(view_alloc(instance, WithoutInitializing, "direction"), x.size()),
        product(view_alloc(instance, "product"), x.size()),
        jacobi(view_alloc(instance, WithoutInitializing, "inverse diagonal"), x.size()) {}

  KOKKOS_FUNCTION T set_residual(Index i, const T& value, Real& r_z, Real& r_r) const {
    r_z += jacobi(i) * squared_magnitude(value);
    r_r += squared_magnitude(value);
    r(i) = value;
    return value;
  }

  B b;
  X x;
  View<T*, Space> r, p, product;
  View<Real*, Space> jacobi;
  Real scale = 1;  // a power of two
};

/// The steps that iterate_conjugate_gradients takes.
template <class Space, class A, class Vectors>
struct JacobiCgSteps {
  using Real = typename Vectors::Real;

  RangePolicy<Space> rows;
  const A& a;
  const Vectors& v;

  /// Sets r = b - product, and points p along z.
  CgSums<Real> restart() const {
    CgSums<Real> sums;
    Kokkos::parallel_reduce("sporos::linalg::conjugate_gradients restart", rows, CgRestart<Vectors>{v}, sums.r_z,
                            sums.r_r);
    return sums;
  }

  Real multiply_direction() const { return real_part(sporos::linalg::spmv_dot(rows.space(), a, v.p, v.product)); }

  CgSums<Real> update_residual(Real alpha) const {
    CgSums<Real> sums;
    Kokkos::parallel_reduce("sporos::linalg::conjugate_gradients residual", rows, CgUpdateResidual<Vectors>{v, alpha},
                            sums.r_z, sums.r_r);
    return sums;
  }

  void advance(Real alpha, Real beta) const {
    Kokkos::parallel_for("sporos::linalg::conjugate_gradients advance", rows,
                         CgAdvance<Vectors>{v, alpha, beta, 1 / v.scale});
  }

  SolverResult solve(const SolverOptions& options, const Watch& watch) const {
    CgSums<Real> sums = restart();  // the product is still zero, so this is b
    const auto norm = [&] { return Kokkos::sqrt(static_cast<double>(sums.r_r)); };
    const auto compute_residual = [&] {
      sporos::linalg::spmv(rows.space(), a, v.x, v.product);
      sums = restart();
      return norm();
    };
    Convergence convergence(options, norm(), watch);
    return convergence.solve(compute_residual, [&] { return iterate_conjugate_gradients(*this, sums, convergence); });
  }
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

using CgOptions = SolverOptions;
using CgResult = SolverResult;
using CgStatus = SolverStatus;

/// Solves A x = b for a symmetric or Hermitian positive definite CsrMatrix, starting from the x given. Waits. It calls
/// `watch(iteration, relative residual)` after each iteration.
template <class Space, class... Args, class B, class X, class Watch = detail::NoWatch, detail::IfSpace<Space> = 0>
SolverResult conjugate_gradients(const Space& instance, const CsrMatrix<Args...>& a, const B& b, const X& x,
                                 const SolverOptions& options = {}, Watch&& watch = {}) {
  using Real = detail::NormOf<X>;
  static_assert(detail::rank_of<B> == 1 && detail::rank_of<X> == 1,
                "conjugate_gradients takes b and x as Views of rank 1.");
  detail::check_writable<X>();
  detail::check_square("conjugate_gradients", a);
  const auto rows = static_cast<std::size_t>(a.num_rows());
  const std::string rule = Kokkos::Impl::message(
      {"conjugate_gradients with a ", rows, " x ", rows, " matrix needs b and x of length ", rows});
  detail::check_operands<Space>(b.size() == rows && x.size() == rows, rule.c_str(), b, x);
  detail::check_apart("conjugate_gradients", x, b);
  detail::check_options("conjugate_gradients", options);

  detail::CgVectors<Space, B, X> vectors(instance, b, x);
  const Kokkos::RangePolicy<Space> all(instance, 0, rows);
  detail::JacobiSetUp<CsrMatrix<Args...>, B, X, decltype(vectors.jacobi)>{a, b, x, vectors.jacobi}.run(all);
  const auto largest = static_cast<Real>(linalg::norm_inf(instance, b));
  if (largest == 0) {
    Kokkos::deep_copy(x, detail::ScalarOf<X>());
    return {};
  }
  vectors.scale = detail::scale_to_one(largest);
  const detail::JacobiCgSteps<Space, CsrMatrix<Args...>, decltype(vectors)> steps{all, a, vectors};
  return steps.solve(options, std::ref(watch));
}

/// The same, on the matrix's execution space.
template <class... Args, class B, class X, class Watch = detail::NoWatch>
SolverResult conjugate_gradients(const CsrMatrix<Args...>& a, const B& b, const X& x, const SolverOptions& options = {},
                                 Watch&& watch = {}) {
  return linalg::conjugate_gradients(typename CsrMatrix<Args...>::execution_space(), a, b, x, options, watch);
}

}  // namespace sporos::linalg
