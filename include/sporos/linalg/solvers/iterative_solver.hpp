// What all the solvers share: their settings, and a solve from its checks to its result.
#pragma once

#include <sporos/linalg/solvers/convergence.hpp>
#include <sporos/linalg/solvers/work_vectors.hpp>

namespace Kokkos::Impl::Linalg {

/// As a function of (A x, b), the scaled residual.
template <class T>
struct ScaledResidual {
  RealOf<T> scale;
  KOKKOS_FUNCTION T operator()(const T& product, const T& b) const { return scaled_first<T>(scale, b - product); }
};

/// The system of one solve, as a method sees it.
template <class ViewType>
struct LinearSystem {
  using T = ScalarOf<ViewType>;
  using Real = RealOf<T>;
  using Operator = std::function<void(const ViewType&, const ViewType&)>;

  const Operator multiply;
  const Operator& preconditioner;
  const std::function<T(const ViewType&, const ViewType&)>& global_dot;
  WorkVectors<ViewType>& work;
  const ViewType x;
  Real scale = 1;  // of the residual, and so of every work vector

  T dot(const ViewType& u, const ViewType& v) const { return global_dot ? global_dot(u, v) : work.dot(u, v); }
  Real squared_norm(const ViewType& v) const { return real_part(dot(v, v)); }
  Real norm(const ViewType& v) const { return Kokkos::sqrt(squared_norm(v)); }

  /// The preconditioner's result for `v`, in the work vector `spare`. With no preconditioner it is `v` itself.
  ViewType precondition(const ViewType& v, std::size_t spare) const {
    if (!preconditioner) return v;
    const ViewType result = work[spare];
    preconditioner(v, result);
    return result;
  }

  /// Moves x by `length` along a work vector.
  void advance(T length, const ViewType& direction) const {
    update_elements("sporos::linalg::solver advance", work.instance(), PlusTimes<T>{length / scale}, x, direction);
  }

  /// |b|, through the program's own dot product. As in norm2, squares that overflow or vanish take a second pass.
  template <class B>
  Real norm_of_b(const B& b) const {
    const auto squares = [&](Real factor) {
      update_elements("sporos::linalg::solver residual", work.instance(), TimesOther<T>{factor}, work[0], b);
      return squared_norm(work[0]);
    };
    const Real sum = squares(1);
    const ScaledSquare<Real> scaled(sum);
    return scaled.is_needed() ? scaled.norm_from(squares(scaled.scale())) : Kokkos::sqrt(sum);
  }

  /// Sets the work vector 0 to the scaled b - A x, and returns its norm.
  template <class B>
  Real compute_residual(const B& b) const {
    multiply(x, work[0]);
    update_elements("sporos::linalg::solver residual", work.instance(), ScaledResidual<T>{scale}, work[0], b);
    return norm(work[0]);
  }
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// The base of ConjugateGradients, BiCgStab and Gmres. `Vector` is the View that holds x, of any rank. A solver keeps
/// its work vectors, so make it once for many solves. `tolerance` and `max_iterations` are members too.
template <class Vector>
class IterativeSolver : public SolverOptions {
  static_assert(Kokkos::is_view_v<Vector>, "A solver's template argument is the type of the View that holds x.");
  static_assert(std::is_floating_point_v<detail::NormOf<Vector>>,
                "A solver takes real or complex floating-point numbers.");

 public:
  using execution_space = typename Vector::execution_space;
  using value_type = typename Vector::non_const_value_type;

  /// If set, it must write to z an approximation of A^-1 r, by the same linear rule each time.
  std::function<void(const Vector& r, const Vector& z)> preconditioner;
  /// If set, it replaces the dot product: the sum of conj(x) y, over all MPI ranks if there are several.
  std::function<value_type(const Vector& x, const Vector& y)> dot;
  /// If set, it is called after each iteration, with the method's estimate of |b - A x| / |b|.
  std::function<void(int iteration, double residual)> watch;

  /// The solver's own kernels run on `instance`, so the callables should queue theirs there too.
  explicit IterativeSolver(const execution_space& instance = execution_space()) : m_work(instance) {}
  IterativeSolver(const IterativeSolver&) = delete;  // a copy would share the work vectors
  IterativeSolver(IterativeSolver&&) = default;
  IterativeSolver& operator=(const IterativeSolver&) = delete;
  IterativeSolver& operator=(IterativeSolver&&) = default;
  virtual ~IterativeSolver() = default;

  /// Solves A x = b, from the x given, where `a(u, v)` sets v = A u. Waits.
  template <class Operator, class B>
  SolverResult solve(Operator&& a, const B& b, const Vector& x) {
    static_assert(std::is_invocable_v<Operator&, const Vector&, const Vector&>,
                  "A solver calls a(u, v) with two Views like x, to set v = A u. For a CsrMatrix, pass a lambda that "
                  "calls spmv.");
    check(b, x);
    const Kokkos::Impl::ScopedFlag solving(m_is_solving);
    m_work.fit(x);
    System system{std::ref(a), preconditioner, dot, m_work, x};
    const Real b_norm = system.norm_of_b(b);
    if (!Kokkos::Impl::is_finite(b_norm)) return {SolverStatus::not_finite, 0, b_norm};
    if (b_norm == 0) {
      Kokkos::deep_copy(m_work.instance(), x, value_type());
      m_work.instance().fence("sporos::linalg::solver");
      return {};
    }

    system.scale = detail::scale_to_one(b_norm);
    detail::Convergence convergence(*this, system.scale * b_norm, watch ? std::ref(watch) : detail::Watch());
    Real residual_norm = 0;
    return convergence.solve([&] { return residual_norm = system.compute_residual(b); },
                             [&] { return impl_iterate(system, residual_norm, convergence); });
  }

 protected:
  using System = detail::LinearSystem<Vector>;
  using Real = detail::NormOf<Vector>;

  /// Improves x, whose residual is in the work vector 0, until `convergence` is reached or a restart is due.
  virtual detail::Failure impl_iterate(const System& system, Real residual_norm, detail::Convergence& convergence) = 0;

 private:
  template <class B>
  void check(const B& b, const Vector& x) const {
    if (m_is_solving) {  // the inner solve would overwrite the work vectors
      Kokkos::Impl::fail({"A solver was called from within its own solve. Give the inner solve a solver of its own."});
    }
    detail::check_operands<execution_space>(detail::have_same_extents(b, x),
                                            "A solver needs b and x with the same extents", b, x);
    detail::check_apart("A solver", x, b);
    detail::check_options("A solver", *this);
  }

  detail::WorkVectors<Vector> m_work;
  bool m_is_solving = false;
};

}  // namespace sporos::linalg
