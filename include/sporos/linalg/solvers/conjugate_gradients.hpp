// The method of conjugate gradients, of Hestenes and Stiefel. r is the residual, z the preconditioned residual, and p
// the direction of the next step.
#pragma once

#include <sporos/linalg/solvers/iterative_solver.hpp>

namespace Kokkos::Impl::Linalg {

/// The dot products of the residual.
template <class Real>
struct CgSums {
  Real r_z = 0;
  Real r_r = 0;
};

/// The iterations. `steps` holds the vectors, so that cg.hpp can give kernels that do several things in one pass.
template <class Steps, class Real>
Failure iterate_conjugate_gradients(Steps& steps, CgSums<Real> sums, Convergence& convergence) {
  while (!convergence.is_reached()) {
    if (convergence.is_out_of_iterations()) return SolverStatus::iteration_limit;
    const Real r_z = sums.r_z;
    const Real p_ap = steps.multiply_direction();
    if (!is_finite(p_ap)) return SolverStatus::not_finite;
    if (r_z < 0) return SolverStatus::not_positive_definite;
    // Far below the reach of the true residual, the sums underflow. That says nothing about the matrix.
    if (r_z == 0 || (r_z < std::numeric_limits<Real>::min() && p_ap <= 0)) break;
    if (p_ap <= 0) return SolverStatus::not_positive_definite;

    const Real alpha = r_z / p_ap;
    sums = steps.update_residual(alpha);
    steps.advance(alpha, sums.r_z / r_z);
    convergence.count_iteration(Kokkos::sqrt(static_cast<double>(sums.r_r)));
  }
  return {};
}

/// As a function of (p, z), the next direction.
template <class T>
struct NextCgDirection {
  RealOf<T> beta;
  KOKKOS_FUNCTION T operator()(const T& p, const T& z) const { return z + beta * p; }
};

/// The steps of an iteration, for any operator and preconditioner.
template <class ViewType>
class CgSteps {
  using T = ScalarOf<ViewType>;
  using Real = RealOf<T>;

 public:
  explicit CgSteps(const LinearSystem<ViewType>& system)
      : m_system(system), m_r(system.work[0]), m_p(system.work[1]), m_product(system.work[2]) {}

  /// Points p along z.
  CgSums<Real> start(Real r_r) {
    const CgSums<Real> sums = precondition(r_r);
    m_system.work.assign(m_p, 1, m_z);
    return sums;
  }

  /// Computes A p, and returns p . A p.
  Real multiply_direction() const {
    m_system.multiply(m_p, m_product);
    return real_part(m_system.dot(m_p, m_product));
  }

  CgSums<Real> update_residual(Real alpha) {
    m_system.work.add(m_r, -alpha, m_product);
    return precondition(m_system.squared_norm(m_r));
  }

  void advance(Real alpha, Real beta) const {
    m_system.advance(alpha, m_p);
    m_system.work.update(NextCgDirection<T>{beta}, m_p, m_z);
  }

 private:
  static constexpr std::size_t spare = 3;  // the work vector for the preconditioner's result

  CgSums<Real> precondition(Real r_r) {
    m_z = m_system.precondition(m_r, spare);
    return {m_system.preconditioner ? real_part(m_system.dot(m_r, m_z)) : r_r, r_r};
  }

  const LinearSystem<ViewType>& m_system;
  ViewType m_r, m_p, m_product, m_z;
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// The solver for an operator and a preconditioner that are both symmetric, or Hermitian, and positive definite.
template <class Vector>
class ConjugateGradients : public IterativeSolver<Vector> {
 public:
  using IterativeSolver<Vector>::IterativeSolver;

 protected:
  detail::Failure impl_iterate(const detail::LinearSystem<Vector>& system, detail::NormOf<Vector> residual_norm,
                               detail::Convergence& convergence) override {
    detail::CgSteps<Vector> steps(system);
    return detail::iterate_conjugate_gradients(steps, steps.start(residual_norm * residual_norm), convergence);
  }
};

}  // namespace sporos::linalg
