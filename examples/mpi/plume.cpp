// A whole simulation: wind carries a puff of smoke, which spreads as it goes. It runs on MPI ranks, takes implicit
// steps with no stored matrix, and saves checkpoints that ParaView opens and that restart on any number of ranks.
//
//   mpirun -n 2 plume --steps 20
//   mpirun -n 3 plume --steps 48 --restart plume.hdf
#include <sporos/io/hdf5_mpi.hpp>
#include <sporos/linalg/solvers.hpp>

#include "../support/figure.hpp"
#include "plume.hpp"

using plume::Domain;
using plume::Field;

constexpr int smallest_size = 16;
constexpr int largest_size = 4096;

struct Settings {
  int size = 0;  // not given
  int steps = 48;
  int save_every = 16;
  std::string checkpoint = "plume.hdf";
  std::string restart;
  std::string picture = "plume";
};

/// All that a run needs in order to go on.
struct State {
  Domain domain;
  Field u = domain.new_field("concentration");
  int step = 0;

  double dt() const { return domain.h / 2; }
  double time() const { return step * dt(); }

  /// Where this rank's planes lie in the whole grid.
  sporos::io::Slab slab() const { return {{domain.n, domain.n, domain.n}, {0, 0, domain.first}}; }
};

State empty_state(int n) {
  if (n < example::World().ranks) throw std::runtime_error("there are more ranks than the grid has planes.");
  return {{{}, n}};
}

State first_state(int n) {
  State state = empty_state(n);
  state.domain.set_exact(state.u, 0);
  return state;
}

/// The file holds the whole grid, whatever the ranks were. Until the commit, an older file of that name stays whole.
void save(const State& state, const std::string& path) {
  const int n = state.domain.n;
  const double h = state.domain.h;
  sporos::io::MpiHdf5Writer file(path, MPI_COMM_WORLD);
  file.save_grid({{n, n, n}, {0, 0, 0}, {h, h, h}});
  file.save_field("concentration", state.u, state.slab());
  file.save_attribute("step", state.step);
  file.commit();
  std::printf("saved step %d to %s\n", state.step, example::printable(path).c_str());
}

State load(const std::string& path) {
  const sporos::io::Hdf5Reader file(path);
  const sporos::io::RegularGrid grid = file.load_grid();
  const std::int64_t n = grid.extents[0];
  const int step = file.load_attribute<int>("step");
  const bool has_our_grid = n >= smallest_size && n <= largest_size && grid.spacing == std::vector(3, 1.0 / n);
  if (!has_our_grid || step < 0) throw std::runtime_error("this program did not save that checkpoint.");
  State state = empty_state(static_cast<int>(n));
  state.step = step;
  file.load_field("concentration", state.u, state.slab());
  std::printf("restarted at step %d\n", state.step);
  return state;
}

/// Crank and Nicolson's method: half a step backwards from the new u must equal half a step forwards from the old.
/// That is a system of linear equations for the new u. The wind makes it unsymmetric, so BiCGStab solves it.
void advance(State& state, const Settings& settings) {
  Domain& domain = state.domain;
  const auto half_step_back = [&](const Field& u, const Field& result) {
    domain.euler_step(-state.dt() / 2, u, result);
  };
  const Field half_way = domain.new_field("half a step on");
  sporos::linalg::BiCgStab<Field> solver;
  solver.tolerance = 1e-10;
  solver.dot = [&](const Field& u, const Field& v) { return domain.dot(u, v); };

  int iterations = 0;
  const double seconds = example::timed_steps(settings.steps - state.step, [&](int) {
    domain.euler_step(state.dt() / 2, state.u, half_way);
    const auto result = solver.solve(half_step_back, half_way, state.u);
    if (result.status != sporos::linalg::SolverStatus::converged) {
      throw example::Failure(std::string("the solver ended with ") + to_string(result.status) + ".");
    }
    iterations += result.iterations;
    ++state.step;
    if (state.step % settings.save_every == 0 || state.step == settings.steps) save(state, settings.checkpoint);
  });
  example::print_time(seconds);
  std::printf("iterations of the solver: %d\n", iterations);
}

/// The method is of second order, so its error falls with the square of h.
void compare_with_exact(const State& state) {
  const Domain& domain = state.domain;
  const Field error = domain.new_field("error");
  domain.set_exact(error, state.time());
  const double size = domain.dot(error, error);
  sporos::linalg::axpy(-1, state.u, error);
  const double relative_error = std::sqrt(domain.dot(error, error) / size);
  std::printf("mean square of u after step %d: %.17g\n", state.step, domain.dot(state.u, state.u));
  example::check("distance from the exact solution", relative_error, 0, 100 * domain.h * domain.h);
}

/// Draws the plane through the middle of the puff. Reading it from the checkpoint spares the ranks from collecting it.
void draw(const State& state, const Settings& settings) {
  const int n = state.domain.n;
  const int k = static_cast<int>(std::lround((plume::source + plume::wind_z * state.time()) * n) % n);
  const Kokkos::View<double***, Kokkos::HostSpace> plane("plane", n, n, 1);
  sporos::io::Hdf5Reader(settings.checkpoint).load_field("concentration", plane, {{n, n, n}, {0, 0, k}});
  const double peak = sporos::linalg::norm_inf(plane);
  example::Figure figure(n, n, {"x", 0, 1}, {"y", 0, 1}, {"concentration", 0, peak}, example::glow);
  figure.fill([&](int i, int j) { return plane(i, j, 0); });
  figure.save(settings.picture);
}

void simulate(const Settings& settings) {
  const bool is_restart = !settings.restart.empty();
  if (is_restart && settings.size > 0) throw std::runtime_error("give either --restart or --size, not both.");
  State state = is_restart ? load(settings.restart) : first_state(settings.size > 0 ? settings.size : 64);
  if (settings.steps <= state.step) {
    example::reject("--steps", std::to_string(settings.steps),
                    "more than the checkpoint's " + std::to_string(state.step));
  }
  std::printf("ranks: %d\n", state.domain.ranks);
  advance(state, settings);
  compare_with_exact(state);
  if (state.domain.rank == 0) draw(state, settings);
}

int main(int argc, char* argv[]) {
  Settings settings;
  return example::run_on_ranks(
      argc, argv,
      "Carries a puff of smoke on the wind, and checks it against the exact solution. Start it with mpirun.",
      {example::count("--size", settings.size, smallest_size, largest_size, "points along each side (default 64)"),
       example::count("--steps", settings.steps, 1, 1'000'000'000, "the step at which to stop"),
       example::count("--save-every", settings.save_every, 1, 1'000'000'000, "steps between checkpoints"),
       example::text("--checkpoint", "FILE", settings.checkpoint, "where they go"),
       example::text("--restart", "FILE", settings.restart, "a checkpoint to go on from"),
       example::picture_option(settings.picture)},
      [&] { simulate(settings); });
}
