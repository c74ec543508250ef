// The iterative solvers, on systems whose solutions are known.
#include <sporos/linalg/solvers.hpp>

#include <memory>

#include "support.hpp"

namespace {

namespace la = sporos::linalg;
using la::SolverStatus;
using test::Dice;
using test::Order;
using test::Z;

using Space = Kokkos::DefaultExecutionSpace;
template <class T>
using Grid = Kokkos::View<T**, Kokkos::LayoutStride>;
template <class T>
using Tensor = test::Tensor<Space, T**>;

enum class Method { conjugate_gradients, bicgstab, gmres };
constexpr Method methods[] = {Method::conjugate_gradients, Method::bicgstab, Method::gmres};

template <class T = double>
std::unique_ptr<la::IterativeSolver<Grid<T>>> make(Method method) {
  if (method == Method::bicgstab) return std::make_unique<la::BiCgStab<Grid<T>>>();
  if (method == Method::gmres) return std::make_unique<la::Gmres<Grid<T>>>();
  return std::make_unique<la::ConjugateGradients<Grid<T>>>();
}

/// v = A u, for five points of a grid with zeros beyond its edges. The diagonal grows by `slope` with i.
template <class T>
struct Stencil {
  T centre = 4;
  T before = -1;
  T after = -1;
  double slope = 0;

  template <class U, class V>
  KOKKOS_FUNCTION void at(int i, int j, const U& u, const V& v) const {
    T sum = (centre + slope * i) * u(i, j);
    if (i > 0) sum += before * u(i - 1, j);
    if (j > 0) sum += before * u(i, j - 1);
    if (i + 1 < u.extent_int(0)) sum += after * u(i + 1, j);
    if (j + 1 < u.extent_int(1)) sum += after * u(i, j + 1);
    v(i, j) = sum;
  }

  void operator()(const Grid<T>& u, const Grid<T>& v) const {
    const Stencil stencil = *this;
    const int width = u.extent_int(1);
    Kokkos::parallel_for(u.size(), KOKKOS_LAMBDA(int k) { stencil.at(k / width, k % width, u, v); });
  }
};

/// Symmetric for conjugate gradients, and with a wind for the others.
Stencil<double> stencil_for(Method method, double unit = 1) {
  const double wind = method == Method::conjugate_gradients ? 0 : 0.6;
  return {4 * unit, (-1 - wind) * unit, (-1 + wind) * unit};
}

/// A system with a known solution, and a first x of the same size. Both have gaps, and b another order.
template <class T = double>
struct Problem {
  Problem(const Stencil<T>& stencil, const std::vector<int>& extents, double x_unit = 1)
      : a(stencil),
        unit(x_unit),
        exact(dice, Order::left, extents),
        b(dice, Order::right, extents),
        x(dice, Order::gaps, extents) {
    for (T& value : exact.values) value *= unit;
    for (T& value : x.values) value *= unit;
    for_each([&](int i, int j) { a.at(i, j, exact.host, b.host); });
    b.upload();
    x.upload();
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int i = 0; i < x.host.extent_int(0); ++i) {
      for (int j = 0; j < x.host.extent_int(1); ++j) visit(i, j);
    }
  }

  la::SolverResult solve(la::IterativeSolver<Grid<T>>& solver) const { return solver.solve(a, b.view, x.view); }

  /// The largest error of x. Its gaps must be as they were.
  double error() {
    std::vector<T> before = x.values;
    x.download();
    double largest = 0;
    for_each([&](int i, int j) {
      const double error = Kokkos::abs((x.host(i, j) - exact.host(i, j)) / unit);
      largest = error <= largest ? largest : error;
      before[&x.host(i, j) - x.host.data()] = x.host(i, j);
    });
    EXPECT_TRUE(before == x.values);
    return largest;
  }

  Dice dice;
  Stencil<T> a;
  double unit;
  Tensor<T> exact, b, x;
};

/// Solves a row of equations from x = 0.
SolverStatus status_of(Method method, const Stencil<double>& a, const std::vector<double>& b) {
  const auto values = test::to_view<Space>(b);
  const Kokkos::LayoutStride column(b.size(), 1, 1, 1);
  return make(method)->solve(a, Grid<const double>(values.data(), column), Grid<double>("x", column)).status;
}

/// Divides by the diagonal.
struct Jacobi {
  Stencil<double> a;

  void operator()(const Grid<double>& r, const Grid<double>& z) const {
    const Stencil<double> stencil = a;
    const int width = r.extent_int(1);
    Kokkos::parallel_for(
        r.size(), KOKKOS_LAMBDA(int k) {
          const int i = k / width;
          z(i, k % width) = r(i, k % width) / (stencil.centre + stencil.slope * i);
        });
  }
};

/// A ring of unknowns with a ghost cell at each end, which holds a NaN except while the operator needs it.
using Ring = Kokkos::View<float*>;
void multiply_on_ring(const Ring& u, const Ring& v) {
  const int last = u.extent_int(0) - 2;
  Kokkos::deep_copy(Kokkos::subview(u, 0), Kokkos::subview(u, last));
  Kokkos::deep_copy(Kokkos::subview(u, last + 1), Kokkos::subview(u, 1));
  Kokkos::parallel_for(
      Kokkos::RangePolicy<>(1, last + 1), KOKKOS_LAMBDA(int i) { v(i) = 3 * u(i) - u(i - 1) - u(i + 1); });
  Kokkos::deep_copy(Kokkos::subview(v, 0), std::nanf(""));
  Kokkos::deep_copy(Kokkos::subview(v, last + 1), std::nanf(""));
}

template <class Solver>
void check_ring() {
  const auto inside = [](const Ring& ring) { return Kokkos::subview(ring, Kokkos::pair(1, 6)); };
  const Ring b = test::to_view<Space>(std::vector<float>{99, -4, 2, 3, 4, 10, 99});
  const Ring x("x", 7);
  Solver solver;
  solver.tolerance = 1e-6;
  solver.dot = [&](const Ring& u, const Ring& v) { return la::dot(inside(u), inside(v)); };
  EXPECT_EQ(solver.solve(multiply_on_ring, b, x).status, SolverStatus::converged);
  const std::vector<float> found = test::to_vector(x);
  for (int i = 1; i <= 5; ++i) EXPECT_NEAR(found[i], i, 1e-4);
}

}  // namespace

TEST(Solvers, SolveAtAnyScaleAndForOtherExtentsLater) {
  for (const Method method : methods) {
    const auto solver = make(method);
    solver->tolerance = 1e-12;
    for (const double unit : {1.0, 1e-200, 1e200}) {
      SCOPED_TRACE(testing::Message() << "method " << int(method) << ", unit " << unit);
      Problem<> problem(stencil_for(method), {unit == 1 ? 9 : 5, 7}, unit);
      int calls = 0;
      solver->watch = [&](int iteration, double) { EXPECT_EQ(iteration, ++calls); };
      const la::SolverResult result = problem.solve(*solver);
      EXPECT_EQ(result.status, SolverStatus::converged);
      EXPECT_LE(result.residual, 1e-12);
      EXPECT_EQ(result.iterations, calls);
      EXPECT_LT(problem.error(), 1e-9);
      EXPECT_EQ(problem.solve(*solver).iterations, 0);
    }
  }
}

TEST(Solvers, SolveComplexSystems) {
  for (const Method method : methods) {
    const bool is_hermitian = method == Method::conjugate_gradients;
    Problem<Z> problem({is_hermitian ? Z(5) : Z(5, 2), Z(-1, 0.5), is_hermitian ? Z(-1, -0.5) : Z(0.3, 1)}, {2, 3});
    const la::SolverResult result = problem.solve(*make<Z>(method));
    EXPECT_EQ(result.status, SolverStatus::converged) << int(method);
    EXPECT_LE(result.iterations, 6) << int(method);  // the number of unknowns
    EXPECT_LT(problem.error(), 1e-6) << int(method);
  }
}

TEST(Solvers, NeedFewerIterationsWithAPreconditioner) {
  for (const Method method : methods) {
    Stencil<double> a = stencil_for(method);
    a.slope = 300;
    const auto solver = make(method);
    solver->tolerance = 1e-12;
    const int plain = Problem<>(a, {12, 2}).solve(*solver).iterations;
    solver->preconditioner = Jacobi{a};
    Problem<> problem(a, {12, 2});
    EXPECT_LT(2 * problem.solve(*solver).iterations, plain) << int(method);
    EXPECT_LT(problem.error(), 1e-7) << int(method);
  }
}

TEST(Solvers, TakeEverySumThroughTheHook) {
  check_ring<la::ConjugateGradients<Ring>>();
  check_ring<la::BiCgStab<Ring>>();
  check_ring<la::Gmres<Ring>>();
}

TEST(Solvers, EndAtOnceOnTrivialSystems) {
  for (const Method method : methods) {
    const auto solver = make(method);
    Problem<> identity({2, 0, 0}, {3, 4});
    EXPECT_EQ(identity.solve(*solver).iterations, 1);
    EXPECT_LT(identity.error(), 1e-14);

    Kokkos::deep_copy(identity.b.view, 0);
    EXPECT_EQ(identity.solve(*solver).status, SolverStatus::converged);
    EXPECT_EQ(la::norm_inf(identity.x.view), 0);
    EXPECT_EQ(Problem<>({}, {0, 4}).solve(*solver).status, SolverStatus::converged);
  }
}

TEST(Solvers, SayWhyTheyDoNotConverge) {
  for (const Method method : methods) {
    SCOPED_TRACE(int(method));
    const auto solver = make(method);
    Problem<> problem(stencil_for(method, 0.3), {4, 5});
    solver->max_iterations = 3;
    double estimate = 0;
    solver->watch = [&](int, double residual) { estimate = residual; };
    const la::SolverResult cut_short = problem.solve(*solver);
    EXPECT_STREQ(to_string(cut_short.status), "iteration_limit");
    EXPECT_EQ(cut_short.iterations, 3);
    EXPECT_NEAR(cut_short.residual, estimate, 1e-12);

    solver->max_iterations = 10000;
    solver->tolerance = 1e-30;
    EXPECT_STREQ(to_string(problem.solve(*solver).status), "stagnated");
    EXPECT_LT(problem.error(), 1e-12);

    EXPECT_STREQ(to_string(status_of(method, {0, 0, 0}, {1, 2})), "breakdown");
    EXPECT_STREQ(to_string(status_of(method, {}, {1, HUGE_VAL})), "not_finite");
    EXPECT_STREQ(to_string(status_of(method, {std::nan("")}, {1, 2})), "not_finite");
    EXPECT_NE(status_of(method, {1, -1, -1}, {1, 2}), SolverStatus::converged);  // which has no solution
  }
}

TEST(Solvers, BreakDownOnlyWhereTheirMethodDoes) {
  const Stencil<double> rotation{0, 1, -1};
  EXPECT_EQ(status_of(Method::conjugate_gradients, {1, -3, -3}, {2, 1}), SolverStatus::not_positive_definite);
  EXPECT_EQ(status_of(Method::bicgstab, rotation, {0.1, 0.7, 0.3, 0.9}), SolverStatus::breakdown);
  EXPECT_EQ(status_of(Method::gmres, rotation, {0.1, 0.7, 0.3, 0.9}), SolverStatus::converged);
  // After one iteration, the residual of this one is orthogonal to the first shadow vector.
  EXPECT_EQ(status_of(Method::bicgstab, {2, -1, 0}, {1, 0, 0, 0, 0, 0}), SolverStatus::converged);

  la::Gmres<Grid<double>> short_sighted;
  short_sighted.restart = 1;
  EXPECT_EQ(Problem<>(rotation, {4, 1}).solve(short_sighted).status, SolverStatus::stagnated);

  la::ConjugateGradients<Grid<double>> misled;
  misled.preconditioner = Jacobi{{-1}};
  EXPECT_EQ(Problem<>({}, {4, 3}).solve(misled).status, SolverStatus::not_positive_definite);
}

TEST(Solvers, RecoverFromANaNInAnEarlierSolve) {
  for (const Method method : methods) {
    const auto solver = make(method);
    int products = 0;
    const auto fails_later = [&](const Grid<double>& u, const Grid<double>& v) {
      stencil_for(method, ++products < 4 ? 1 : std::nan(""))(u, v);
    };
    const Problem<> spoilt(stencil_for(method), {4, 5});
    EXPECT_EQ(solver->solve(fails_later, spoilt.b.view, spoilt.x.view).status, SolverStatus::not_finite);
    Problem<> problem(stencil_for(method), {4, 5});
    EXPECT_EQ(problem.solve(*solver).status, SolverStatus::converged);
    EXPECT_LT(problem.error(), 1e-6);
  }
}

TEST(Solvers, NestButNotWithinThemselves) {
  Problem<> problem({}, {3, 2});
  la::ConjugateGradients<Grid<double>> outer;
  la::ConjugateGradients<Grid<double>> other;
  other.tolerance = 1e-12;
  auto* inner = &outer;
  outer.preconditioner = [&](const Grid<double>& r, const Grid<double>& z) {
    EXPECT_EQ(inner->solve(problem.a, r, z).status, SolverStatus::converged);
  };
  EXPECT_ERROR((void)problem.solve(outer), "within its own solve");
  inner = &other;
  EXPECT_EQ(problem.solve(outer).iterations, 1);
  EXPECT_LT(problem.error(), 1e-9);
}

TEST(Solvers, RefuseBadArgumentsAndLeaveXAlone) {
  const Problem<> problem({}, {4, 5});
  const Problem<> other({}, {5, 4});
  la::Gmres<Grid<double>> solver;
  EXPECT_ERROR((void)solver.solve(problem.a, other.b.view, problem.x.view), "same extents", "(5, 4)", "(4, 5)");
  EXPECT_ERROR((void)solver.solve(problem.a, problem.x.view, problem.x.view), "in place");
  solver.restart = 0;
  EXPECT_ERROR((void)problem.solve(solver), "restart of 1 or more");
  solver.tolerance = -1;
  EXPECT_ERROR((void)problem.solve(solver), "tolerance");
  EXPECT_TRUE(problem.x.matches_host());
}
