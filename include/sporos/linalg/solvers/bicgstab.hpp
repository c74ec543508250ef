// Van der Vorst's stabilised biconjugate gradients, preconditioned from the right. An iteration is a step of
// biconjugate gradients along p, and then the step along the residual r that leaves the least of it.
#pragma once

#include <sporos/linalg/solvers/iterative_solver.hpp>

namespace Kokkos::Impl::Linalg {

/// As a function of (p, r, A p), the next direction.
template <class T>
struct NextBiCgDirection {
  T beta;
  T omega;
  KOKKOS_FUNCTION T operator()(const T& p, const T& r, const T& ap) const { return r + beta * (p - omega * ap); }
};

template <class ViewType>
class BiCgStabIteration {
  using T = ScalarOf<ViewType>;
  using Real = RealOf<T>;

 public:
  BiCgStabIteration(const LinearSystem<ViewType>& system, Real residual_norm)
      : m_system(system), m_work(system.work), m_r_norm(residual_norm) {}

  /// The method divides by products with a fixed "shadow" vector. When one vanishes, it goes on with a new shadow.
  Failure run(Convergence& convergence) {
    take_new_shadow();
    // A smaller residual would make the sums underflow, and look like a breakdown.
    while (!convergence.is_reached() && m_r_norm * m_r_norm > least / epsilon) {
      if (convergence.is_out_of_iterations()) return SolverStatus::iteration_limit;
      const ViewType direction = m_system.precondition(m_p, spare);
      m_system.multiply(direction, m_ap);
      const Real ap_norm = m_system.norm(m_ap);
      if (!is_finite(ap_norm)) return SolverStatus::not_finite;

      const T shadow_ap = m_system.dot(m_shadow, m_ap);
      if (!vanishes(shadow_ap, ap_norm)) {
        step(m_shadow_r / shadow_ap, direction);
        convergence.count_iteration(m_r_norm);
      } else if (m_shadow_is_new) {
        return SolverStatus::breakdown;
      } else {
        take_new_shadow();
      }
    }
    return is_finite(m_r_norm) ? Failure() : SolverStatus::not_finite;
  }

 private:
  static constexpr Real least = std::numeric_limits<Real>::min();
  static constexpr Real epsilon = std::numeric_limits<Real>::epsilon();
  static constexpr std::size_t spare = 5;  // the work vector for the preconditioner's result

  void take_new_shadow() {
    m_work.assign(m_shadow, 1, m_r);
    m_work.assign(m_p, 1, m_r);
    m_shadow_norm = m_r_norm;
    m_shadow_r = m_r_norm * m_r_norm;
    m_shadow_is_new = true;
  }

  /// Whether the product of the shadow with a vector of this norm is no more than a rounding error.
  bool vanishes(T product, Real norm) const { return Kokkos::abs(product) <= epsilon * m_shadow_norm * norm; }

  void step(T alpha, const ViewType& direction) {
    m_system.advance(alpha, direction);
    m_work.add(m_r, -alpha, m_ap);
    const T omega = stabilise();

    m_r_norm = m_system.norm(m_r);
    const T shadow_r = m_system.dot(m_shadow, m_r);
    if (omega == T() || vanishes(shadow_r, m_r_norm)) return take_new_shadow();
    m_work.update(NextBiCgDirection<T>{shadow_r / m_shadow_r * (alpha / omega), omega}, m_p, m_r, m_ap);
    m_shadow_r = shadow_r;
    m_shadow_is_new = false;
  }

  /// Takes the step along the residual, and returns its length.
  T stabilise() {
    const ViewType direction = m_system.precondition(m_r, spare);
    m_system.multiply(direction, m_ar);
    const Real ar_ar = m_system.squared_norm(m_ar);
    if (ar_ar == 0) return T();
    const T omega = m_system.dot(m_ar, m_r) / ar_ar;
    m_system.advance(omega, direction);
    m_work.add(m_r, -omega, m_ar);
    return omega;
  }

  const LinearSystem<ViewType>& m_system;
  WorkVectors<ViewType>& m_work;
  const ViewType m_r = m_work[0];
  const ViewType m_shadow = m_work[1];
  const ViewType m_p = m_work[2];
  const ViewType m_ap = m_work[3];
  const ViewType m_ar = m_work[4];
  Real m_r_norm;
  Real m_shadow_norm = 0;
  T m_shadow_r = 0;
  bool m_shadow_is_new = true;
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// A solver for an operator that need not be symmetric. Its memory is fixed, and its residual may rise on the way.
template <class Vector>
class BiCgStab : public IterativeSolver<Vector> {
 public:
  using IterativeSolver<Vector>::IterativeSolver;

 protected:
  detail::Failure impl_iterate(const detail::LinearSystem<Vector>& system, detail::NormOf<Vector> residual_norm,
                               detail::Convergence& convergence) override {
    return detail::BiCgStabIteration<Vector>(system, residual_norm).run(convergence);
  }
};

}  // namespace sporos::linalg
