// Conjugate gradients with a Jacobi preconditioner. An iteration is three kernels: the product with its dot, the
// residual with both its sums, and x with the direction.
#pragma once

#include <sporos/linalg/blas1.hpp>
#include <sporos/linalg/spmv.hpp>

namespace sporos::linalg {

/// Settings for conjugate_gradients.
struct CgOptions {
  /// Stop when |b - A x| <= tolerance |b|.
  double tolerance = 1e-8;
  int max_iterations = 50000;
};

/// Why a solve ended.
enum class CgStatus {
  converged,
  iteration_limit,        ///< max_iterations were not enough
  stagnated,              ///< rounding errors keep the residual above the tolerance
  not_positive_definite,  ///< the matrix turned out not to be
  not_finite              ///< a NaN or an infinity arose
};

/// How a solve ended. x holds the last iterate in any case.
struct [[nodiscard]] CgResult {
  CgStatus status = CgStatus::converged;
  int iterations = 0;
  double residual = 0;  ///< |b - A x| / |b|, computed afresh from x
};

}  // namespace sporos::linalg

namespace Kokkos::Impl::Linalg {

struct NoWatch {
  void operator()(int /*iteration*/, double /*residual*/) const {}
};

template <class T>
KOKKOS_FUNCTION RealOf<T> real_part(const T& value) {
  return complex<RealOf<T>>(value).real();
}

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

/// The vectors of a solve. The residual and the direction are scaled to a b of about 1, so that their squares neither
/// overflow nor vanish.
template <class Space, class B, class X>
struct CgVectors {
  using T = ScalarOf<X>;
  using Real = RealOf<T>;
  using Rows = RangePolicy<Space>;

  struct Sums {
    Real r_z = 0;  // r . z, where z is the preconditioned residual
    Real r_r = 0;
  };

  CgVectors(const Space& instance, const B& right_side, const X& solution)
      : b(right_side),
        x(solution),
        r(view_alloc(instance, WithoutInitializing, "residual"), x.size()),
        p(view_alloc(instance, WithoutInitializing, "direction"), x.size()),
        product(view_alloc(instance, "product"), x.size()),
        jacobi(view_alloc(instance, WithoutInitializing, "inverse diagonal"), x.size()) {}

  /// Sets r = b - product, and points p along z.
  Sums restart(const Rows& rows) const {
    Sums sums;
    Kokkos::parallel_reduce("sporos::linalg::conjugate_gradients restart", rows, CgRestart<CgVectors>{*this}, sums.r_z,
                            sums.r_r);
    return sums;
  }

  Sums update_residual(const Rows& rows, Real alpha) const {
    Sums sums;
    Kokkos::parallel_reduce("sporos::linalg::conjugate_gradients residual", rows,
                            CgUpdateResidual<CgVectors>{*this, alpha}, sums.r_z, sums.r_r);
    return sums;
  }

  void advance(const Rows& rows, Real alpha, Real beta) const {
    Kokkos::parallel_for("sporos::linalg::conjugate_gradients advance", rows,
                         CgAdvance<CgVectors>{*this, alpha, beta, 1 / scale});
  }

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

/// Far below the reach of the true residual, the sums of a step underflow. That says nothing about the matrix.
template <class Real>
bool have_vanished(Real r_z, Real p_ap) {
  return r_z == 0 || (r_z < std::numeric_limits<Real>::min() && p_ap <= 0);
}

/// Rounding lets the updated residual drift from the true one, so only the true one may end the solve.
template <class Space, class A, class Vectors, class Watch>
sporos::linalg::CgResult iterate(const Space& instance, const A& a, const Vectors& v, double b_norm,
                                 const sporos::linalg::CgOptions& options, Watch& watch) {
  using Status = sporos::linalg::CgStatus;
  const RangePolicy<Space> rows(instance, 0, a.num_rows());
  typename Vectors::Sums sums;
  const auto residual = [&] { return Kokkos::sqrt(static_cast<double>(sums.r_r)) / b_norm; };

  Status status = Status::converged;  // until something else is known
  int iterations = 0;
  for (double last = Experimental::finite_max_v<double>;;) {
    sporos::linalg::spmv(instance, a, v.x, v.product);
    sums = v.restart(rows);
    if (!is_finite(residual()))
      return {status == Status::converged ? Status::not_finite : status, iterations, residual()};
    if (residual() <= options.tolerance) return {Status::converged, iterations, residual()};
    if (status == Status::converged && residual() >= last) status = Status::stagnated;
    if (status != Status::converged) return {status, iterations, residual()};
    last = residual();

    while (is_nan(residual()) || residual() > options.tolerance) {
      const auto p_ap = real_part(sporos::linalg::spmv_dot(instance, a, v.p, v.product));
      if (is_finite(p_ap) && have_vanished(sums.r_z, p_ap)) break;
      if (p_ap <= 0) status = Status::not_positive_definite;
      if (!is_finite(p_ap)) status = Status::not_finite;
      if (iterations == options.max_iterations) status = Status::iteration_limit;
      if (status != Status::converged) break;
      const auto r_z = sums.r_z;
      sums = v.update_residual(rows, r_z / p_ap);
      v.advance(rows, r_z / p_ap, sums.r_z / r_z);
      watch(++iterations, residual());
    }
  }
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// Solves A x = b for a symmetric or Hermitian positive definite CsrMatrix, starting from the x given. Waits. It calls
/// `watch(iteration, relative residual)` after each iteration.
template <class Space, class... Args, class B, class X, class Watch = detail::NoWatch, detail::IfSpace<Space> = 0>
CgResult conjugate_gradients(const Space& instance, const CsrMatrix<Args...>& a, const B& b, const X& x,
                             const CgOptions& options = {}, Watch&& watch = {}) {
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
  if (Kokkos::Impl::is_nan(options.tolerance) || options.tolerance < 0 || options.max_iterations < 0) {
    Kokkos::Impl::fail({"conjugate_gradients needs a tolerance and max_iterations of 0 or more, but was given ",
                        std::to_string(options.tolerance), " and ", options.max_iterations, "."});
  }

  detail::CgVectors<Space, B, X> vectors(instance, b, x);
  const Kokkos::RangePolicy<Space> all(instance, 0, rows);
  detail::JacobiSetUp<CsrMatrix<Args...>, B, X, decltype(vectors.jacobi)>{a, b, x, vectors.jacobi}.run(all);
  const auto largest = static_cast<Real>(linalg::norm_inf(instance, b));
  if (largest == 0) {
    Kokkos::deep_copy(x, detail::ScalarOf<X>());
    return {};
  }
  // The scale and its inverse must be normal numbers, since -ffast-math flushes smaller ones to zero.
  constexpr Real least = std::numeric_limits<Real>::min();
  vectors.scale = std::ldexp(Real(1), -std::ilogb(Kokkos::clamp(largest, least, 1 / least)));
  const double b_norm = Kokkos::sqrt(static_cast<double>(vectors.restart(all).r_r));  // the product is still zero
  return detail::iterate(instance, a, vectors, b_norm, options, watch);
}

/// The same, on the matrix's execution space.
template <class... Args, class B, class X, class Watch = detail::NoWatch>
CgResult conjugate_gradients(const CsrMatrix<Args...>& a, const B& b, const X& x, const CgOptions& options = {},
                             Watch&& watch = {}) {
  return linalg::conjugate_gradients(typename CsrMatrix<Args...>::execution_space(), a, b, x, options, watch);
}

}  // namespace sporos::linalg
