// When an iterative solve ends, and how it says why.
#pragma once

#include <sporos/linalg/blas1.hpp>

#include <functional>
#include <optional>

namespace sporos::linalg {

/// When a solver stops.
struct SolverOptions {
  /// Stop when |b - A x| <= tolerance |b|.
  double tolerance = 1e-8;
  int max_iterations = 50000;
};

/// Why a solve ended.
enum class SolverStatus {
  converged,
  iteration_limit,                   ///< max_iterations were not enough
  stagnated,                         ///< the residual has stopped falling, as rounding errors make it do in the end
  breakdown,                         ///< the method does not suit the system, and has no next step
  not_finite,                        ///< a NaN or an infinity arose
  not_positive_definite = breakdown  ///< what a breakdown of conjugate gradients means
};

/// The name of a status, such as "iteration_limit".
inline const char* to_string(SolverStatus status) {
  constexpr const char* names[] = {"converged", "iteration_limit", "stagnated", "breakdown", "not_finite"};
  return names[static_cast<int>(status)];
}

/// How a solve ended. x holds the last iterate in any case.
struct [[nodiscard]] SolverResult {
  SolverStatus status = SolverStatus::converged;
  int iterations = 0;
  double residual = 0;  ///< |b - A x| / |b|, computed afresh from x
};

}  // namespace sporos::linalg

namespace Kokkos::Impl::Linalg {

using sporos::linalg::SolverOptions;
using sporos::linalg::SolverResult;
using sporos::linalg::SolverStatus;

using Watch = std::function<void(int iteration, double residual)>;

/// Why a method cannot go on. It is empty if the method could, once it has been given the true residual.
using Failure = std::optional<SolverStatus>;

inline void check_options(const char* solver, const SolverOptions& options) {
  if (!is_nan(options.tolerance) && options.tolerance >= 0 && options.max_iterations >= 0) return;
  fail({solver, " needs a tolerance and max_iterations of 0 or more, but was given ", std::to_string(options.tolerance),
        " and ", options.max_iterations, "."});
}

template <class T>
KOKKOS_FUNCTION RealOf<T> real_part(const T& value) {
  return complex<RealOf<T>>(value).real();
}

/// The power of two that takes `size` to about 1. Solvers scale the residual by it, so that its squares neither
/// overflow nor vanish. It and its inverse are normal numbers, since -ffast-math flushes smaller ones to zero.
template <class Real>
Real scale_to_one(Real size) {
  constexpr Real least = std::numeric_limits<Real>::min();
  return std::ldexp(Real(1), -std::ilogb(Kokkos::clamp(size, least, 1 / least)));
}

/// Follows the residual of one solve.
class Convergence {
 public:
  /// All norms are of scaled vectors.
  Convergence(const SolverOptions& options, double b_norm, Watch watch)
      : m_options(options), m_b_norm(b_norm), m_watch(std::move(watch)) {}

  bool is_reached() const { return !is_nan(m_residual) && m_residual <= m_options.tolerance; }
  bool is_out_of_iterations() const { return m_iterations == m_options.max_iterations; }

  void count_iteration(double residual_norm) {
    m_residual = residual_norm / m_b_norm;
    ++m_iterations;
    if (m_watch) m_watch(m_iterations, m_residual);
  }

  /// Rounding lets the residual that a method updates drift from the true one, so only the true one ends a solve.
  /// `restart()` computes b - A x and returns its norm. `iterate()` goes on from there, and returns a Failure.
  template <class Restart, class Iterate>
  SolverResult solve(const Restart& restart, const Iterate& iterate) {
    Failure failure;
    for (double last = Experimental::finite_max_v<double>;;) {
      m_residual = restart() / m_b_norm;
      if (!is_finite(m_residual)) return result(failure.value_or(SolverStatus::not_finite));
      if (is_reached()) return result(SolverStatus::converged);
      if (failure) return result(*failure);
      if (m_residual >= last) return result(SolverStatus::stagnated);
      last = m_residual;
      failure = iterate();
    }
  }

 private:
  SolverResult result(SolverStatus status) const { return {status, m_iterations, m_residual}; }

  SolverOptions m_options;
  double m_b_norm;
  Watch m_watch;
  int m_iterations = 0;
  double m_residual = 0;  // over the norm of b
};

}  // namespace Kokkos::Impl::Linalg
