// TeamPolicy: dense and sparse products, and scratch memory.
#include "../views.hpp"

namespace bench {
namespace {

using Rows = Kokkos::View<double**, Kokkos::LayoutRight>;

void bilinear_form(State& state) {
  const int m = square_side(large);
  const auto a = filled<Rows>(2, m, m);
  const auto x = filled<Vector>(1, m), y = filled<Vector>(1, m);
  const auto body = KOKKOS_LAMBDA(const Team& team, double& partial) {
    const int i = team.league_rank();
    double row = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, m), [&](int j, double& s) { s += a(i, j) * x(j); }, row);
    Kokkos::single(Kokkos::PerTeam(team), [&] { partial += y(i) * row; });
  };
  double sum = 0;
  measure(state, [&] { Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(m, Kokkos::AUTO), body, sum); });
  expect(state, sum, 2.0 * m * m);
}

/// A periodic 27-point operator in CSR.
void sparse_product(State& state) {
  const int e = cube_side(large / 32.0), rows = e * e * e;
  const Kokkos::View<int*> start("start", rows + 1), column("column", 27 * rows);
  const auto value = filled<Vector>(2, 27 * rows), x = filled<Vector>(1, rows), y = filled<Vector>(0, rows);
  const auto assemble = KOKKOS_LAMBDA(int r) {
    start(r + 1) = 27 * (r + 1);
    for (int d = 0; d < 27; ++d) column(27 * r + d) = neighbour(r, d, e);
  };
  Kokkos::parallel_for(rows, assemble);

  constexpr int rows_per_team = 64;
  const Kokkos::TeamPolicy<> policy((rows + rows_per_team - 1) / rows_per_team, Kokkos::AUTO, on_gpu ? 4 : 1);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int first = team.league_rank() * rows_per_team;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, Kokkos::min(first + rows_per_team, rows)), [&](int r) {
      const int at = start(r);
      const auto term = [&](int k, double& s) { s += value(at + k) * x(column(at + k)); };
      double row = 0;
      Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, start(r + 1) - at), term, row);
      Kokkos::single(Kokkos::PerThread(team), [&] { y(r) = row; });
    });
  };
  measure(state, [&] { Kokkos::parallel_for(policy, body); });
  expect(state, sum_of(y), 54.0 * rows);
}

/// Each team stages a row in scratch, and smooths it from there.
template <int Level, int Width>
void smooth_in_scratch(State& state) {
  using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  const int rows = large / 4 / Width;
  const auto in = filled<Rows>(1, rows, Width), out = filled<Rows>(0, rows, Width);
  Kokkos::TeamPolicy<> policy(rows, Kokkos::AUTO);
  policy.set_scratch_size(Level, Kokkos::PerTeam(Scratch::shmem_size(Width)));
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    const Scratch row(team.team_scratch(Level), Width);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, Width), [&](int j) { row(j) = in(i, j); });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 1, Width - 1),
                         [&](int j) { out(i, j) = row(j - 1) + row(j) + row(j + 1); });
  };
  measure(state, [&] { Kokkos::parallel_for(policy, body); });
  expect(state, sum_of(out), 3.0 * rows * (Width - 2));
}

const auto cases = {
    add("core/team_yAx", bilinear_form),
    add("core/team_spmv", sparse_product),
    add("team/scratch_short_rows", smooth_in_scratch<0, 64>),
    add("team/scratch_long_rows", smooth_in_scratch<0, 2048>),
    add("team/scratch_level_1", smooth_in_scratch<1, 2048>),
};

}  // namespace
}  // namespace bench
