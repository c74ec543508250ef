// The restarted generalised minimal residual method of Saad and Schultz, preconditioned from the right. It builds an
// orthonormal basis of r, A r, A A r and so on, and moves x by the combination that leaves the least residual.
#pragma once

#include <sporos/linalg/solvers/iterative_solver.hpp>

namespace Kokkos::Impl::Linalg {

/// Finds the y that minimises |norm e1 - H y|, for a Hessenberg matrix H that grows by a column at a time. Givens
/// rotations keep H triangular. It is small, and on the host.
template <class T>
class HessenbergLeastSquares {
  using Real = RealOf<T>;

 public:
  explicit HessenbergLeastSquares(Real norm) : m_right_side{T(norm)} {}

  std::size_t columns() const { return m_columns.size(); }
  Real residual_norm() const { return Kokkos::abs(m_right_side.back()); }

  /// `column` goes down to the diagonal, and `below` is the entry under that. A column that depends on the earlier
  /// ones, but for rounding errors, is refused.
  bool add(std::vector<T> column, Real below) {
    for (const T& entry : column) m_largest = Kokkos::max(m_largest, Kokkos::abs(entry));
    for (std::size_t i = 0; i < columns(); ++i) m_rotations[i].apply(column[i], column[i + 1]);
    const Real diagonal = Kokkos::hypot(Kokkos::abs(column.back()), below);
    if (diagonal <= std::numeric_limits<Real>::epsilon() * m_largest) return false;

    m_rotations.push_back({column.back() / diagonal, below / diagonal});
    m_right_side.emplace_back();
    m_rotations.back().apply(m_right_side[columns()], m_right_side.back());
    column.back() = diagonal;
    m_columns.push_back(std::move(column));
    return true;
  }

  std::vector<T> solution() const {
    std::vector<T> y(m_right_side.begin(), m_right_side.end() - 1);
    for (std::size_t j = columns(); j-- > 0;) {
      y[j] /= m_columns[j][j];
      for (std::size_t i = 0; i < j; ++i) y[i] -= y[j] * m_columns[j][i];
    }
    return y;
  }

 private:
  struct Rotation {
    T cosine;
    Real sine;

    void apply(T& upper, T& lower) const {
      const T rotated_upper = conjugate(cosine) * upper + sine * lower;
      lower = cosine * lower - sine * upper;
      upper = rotated_upper;
    }
  };

  std::vector<std::vector<T>> m_columns;
  std::vector<Rotation> m_rotations;
  std::vector<T> m_right_side;
  Real m_largest = 0;
};

/// The iterations from one restart to the next.
template <class ViewType>
class GmresCycle {
  using T = ScalarOf<ViewType>;
  using Real = RealOf<T>;

 public:
  GmresCycle(const LinearSystem<ViewType>& system, Real residual_norm)
      : m_system(system), m_fit(residual_norm), m_newest_norm(residual_norm) {}

  Failure run(std::size_t length, Convergence& convergence) {
    const Failure failure = build_basis(length, convergence);
    if (m_fit.columns() > 0) advance();
    return failure;
  }

 private:
  static constexpr std::size_t spare = 1;  // the work vector for the preconditioner's result

  /// Vector `j` of the basis. The first takes the place of the residual.
  ViewType basis(std::size_t j) const { return m_system.work[j == 0 ? 0 : spare + j]; }

  Failure build_basis(std::size_t length, Convergence& convergence) {
    for (std::size_t j = 0; j < length && !convergence.is_reached(); ++j) {
      if (convergence.is_out_of_iterations()) return SolverStatus::iteration_limit;
      m_system.work.scale(basis(j), 1 / m_newest_norm);
      m_system.multiply(m_system.precondition(basis(j), spare), basis(j + 1));
      std::vector<T> column = orthogonalise(j + 1);
      m_newest_norm = m_system.norm(basis(j + 1));
      if (!is_finite(m_newest_norm)) return SolverStatus::not_finite;
      // At the first column this means A r = 0. Later on, a restart may yet help.
      if (!m_fit.add(std::move(column), m_newest_norm)) return j == 0 ? SolverStatus::breakdown : Failure();
      convergence.count_iteration(m_fit.residual_norm());
    }
    return {};
  }

  /// Modified Gram-Schmidt: takes from vector `j` its part along each earlier one, and returns those parts.
  std::vector<T> orthogonalise(std::size_t j) const {
    std::vector<T> parts(j);
    for (std::size_t i = 0; i < j; ++i) {
      parts[i] = m_system.dot(basis(i), basis(j));
      m_system.work.add(basis(j), -parts[i], basis(i));
    }
    return parts;
  }

  void advance() const {
    const std::vector<T> y = m_fit.solution();
    const ViewType sum = basis(0);
    m_system.work.scale(sum, y[0]);
    for (std::size_t j = 1; j < y.size(); ++j) m_system.work.add(sum, y[j], basis(j));
    m_system.advance(1, m_system.precondition(sum, spare));
  }

  const LinearSystem<ViewType>& m_system;
  HessenbergLeastSquares<T> m_fit;
  Real m_newest_norm;  // of the last vector of the basis, which is not yet normalised
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// A solver for any operator. Its residual never rises, and it keeps a vector for each iteration since a restart.
template <class Vector>
class Gmres : public IterativeSolver<Vector> {
 public:
  using IterativeSolver<Vector>::IterativeSolver;

  /// The iterations between restarts. More take more memory, and make stagnation less likely.
  int restart = 30;

 protected:
  detail::Failure impl_iterate(const detail::LinearSystem<Vector>& system, detail::NormOf<Vector> residual_norm,
                               detail::Convergence& convergence) override {
    if (restart < 1) Kokkos::Impl::fail({"Gmres needs a restart of 1 or more, but was given ", restart, "."});
    return detail::GmresCycle<Vector>(system, residual_norm).run(static_cast<std::size_t>(restart), convergence);
  }
};

}  // namespace sporos::linalg
