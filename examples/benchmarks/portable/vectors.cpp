// Streaming loops: the triad, and AXPY and DOT written with each of the three policies.
#include "../views.hpp"

namespace bench {
namespace {

template <class T>
void triad(State& state) {
  using Array = Kokkos::View<T*>;
  const auto a = filled<Array>(0, large), b = filled<Array>(1, large), c = filled<Array>(2, large);
  const auto body = KOKKOS_LAMBDA(int i) { a(i) = b(i) + T(3) * c(i); };
  measure(state, [&] { Kokkos::parallel_for(large, body); });
  expect(state, sum_of(a), 7.0 * large);
}

template <class T>
void dot(State& state, int n) {
  const auto x = filled<Kokkos::View<T*>>(2, n), y = filled<Kokkos::View<T*>>(3, n);
  const auto body = KOKKOS_LAMBDA(int i, double& partial) { partial += x(i) * y(i); };
  double sum = 0;
  measure(state, [&] { Kokkos::parallel_reduce(n, body, sum); });
  expect(state, sum, 6.0 * n);
}

void axpy(State& state) {
  const int n = swept_size(state);
  const auto x = filled<Vector>(2, n), y = filled<Vector>(0, n);
  const auto body = KOKKOS_LAMBDA(int i) { y(i) += 0.5 * x(i); };
  const double calls = measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(y), calls * n);
}

using Matrix = Kokkos::View<double**>;

void box_axpy(State& state, int points) {
  const int m = square_side(points);
  const auto x = filled<Matrix>(2, m, m), y = filled<Matrix>(0, m, m);
  const auto body = KOKKOS_LAMBDA(int i, int j) { y(i, j) += 0.5 * x(i, j); };
  const double calls = measure(state, [&] { Kokkos::parallel_for(Box<2>({0, 0}, {m, m}), body); });
  expect(state, sum_of(y), calls * m * m);
}

void box_dot(State& state, int points) {
  const int m = square_side(points);
  const auto x = filled<Matrix>(2, m, m), y = filled<Matrix>(3, m, m);
  const auto body = KOKKOS_LAMBDA(int i, int j, double& partial) { partial += x(i, j) * y(i, j); };
  double sum = 0;
  measure(state, [&] { Kokkos::parallel_reduce(Box<2>({0, 0}, {m, m}), body, sum); });
  expect(state, sum, 6.0 * m * m);
}

using Rows = Kokkos::View<double**, Kokkos::LayoutRight>;

void team_axpy(State& state) {
  const int m = square_side(swept_size(state));
  const auto x = filled<Rows>(2, m, m), y = filled<Rows>(0, m, m);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { y(i, j) += 0.5 * x(i, j); });
  };
  const double calls = measure(state, [&] { Kokkos::parallel_for(Kokkos::TeamPolicy<>(m, Kokkos::AUTO), body); });
  expect(state, sum_of(y), calls * m * m);
}

void team_dot(State& state) {
  const int m = square_side(swept_size(state));
  const auto x = filled<Rows>(2, m, m), y = filled<Rows>(3, m, m);
  const auto body = KOKKOS_LAMBDA(const Team& team, double& partial) {
    const int i = team.league_rank();
    double row = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, m), [&](int j, double& s) { s += x(i, j) * y(i, j); }, row);
    Kokkos::single(Kokkos::PerTeam(team), [&] { partial += row; });
  };
  double sum = 0;
  measure(state, [&] { Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(m, Kokkos::AUTO), body, sum); });
  expect(state, sum, 6.0 * m * m);
}

const auto cases = {
    add("core/triad_f64", triad<double>),
    add("core/triad_f32", triad<float>),
    add("core/dot_f64", [](State& state) { dot<double>(state, large); }),
    add("core/dot_f32", [](State& state) { dot<float>(state, large); }),
    add("core/md2_axpy", [](State& state) { box_axpy(state, large); }),
    add("core/md2_dot", [](State& state) { box_dot(state, large); }),
    add_sweep("axpy/range", axpy),
    add_sweep("axpy/box", [](State& state) { box_axpy(state, swept_size(state)); }),
    add_sweep("axpy/team", team_axpy),
    add_sweep("dot/range", [](State& state) { dot<double>(state, swept_size(state)); }),
    add_sweep("dot/box", [](State& state) { box_dot(state, swept_size(state)); }),
    add_sweep("dot/team", team_dot),
};

}  // namespace
}  // namespace bench
