// A tiled Cholesky factorisation, A = L L^T, as a graph of tasks. Each task updates one tile, and waits only for the
// last tasks that wrote the tiles it uses.
#include <Kokkos_Core.hpp>

#include "support/example.hpp"

using Scheduler = Kokkos::TaskScheduler<Kokkos::DefaultExecutionSpace>;
using Team = Scheduler::member_type;
using Future = Kokkos::BasicFuture<void, Scheduler>;
using Matrix = Kokkos::View<double**>;
using Range = Kokkos::pair<int, int>;
using Tile = Kokkos::Subview<Matrix, Range, Range>;
using Grid = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;

/// The sum of a(i, k) b(j, k) over the first `count` columns.
template <class AnyMatrix>
KOKKOS_FUNCTION double dot_rows(const AnyMatrix& a, int i, const AnyMatrix& b, int j, int count) {
  double sum = 0;
  for (int k = 0; k < count; ++k) sum += a(i, k) * b(j, k);
  return sum;
}

/// Replaces the lower triangle of a tile on the diagonal by its factor.
struct Factor {
  using value_type = void;
  Tile a;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    for (int j = 0; j < a.extent_int(0); ++j) {
      Kokkos::single(Kokkos::PerTeam(team), [&] { a(j, j) = Kokkos::sqrt(a(j, j) - dot_rows(a, j, a, j, j)); });
      team.team_barrier();
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, j + 1, a.extent_int(0)),
                           [&](int i) { a(i, j) = (a(i, j) - dot_rows(a, i, a, j, j)) / a(j, j); });
      team.team_barrier();
    }
  }
};

/// Replaces a tile below the diagonal by the X for which X factor^T = a.
struct Solve {
  using value_type = void;
  Tile a, factor;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, a.extent_int(0)), [&](int i) {
      for (int j = 0; j < a.extent_int(1); ++j) a(i, j) = (a(i, j) - dot_rows(a, i, factor, j, j)) / factor(j, j);
    });
  }
};

/// Subtracts left right^T from a tile.
struct Update {
  using value_type = void;
  Tile a, left, right;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, a.extent_int(0), a.extent_int(1)),
                         [&](int i, int j) { a(i, j) -= dot_rows(left, i, right, j, left.extent_int(1)); });
  }
};

/// Leaves L in the lower triangle of `a`.
void factorise(const Matrix& a, int tile_size) {
  const int size = a.extent_int(0);
  const int tiles = (size + tile_size - 1) / tile_size;
  const auto range = [&](int i) { return Range(i * tile_size, Kokkos::min((i + 1) * tile_size, size)); };
  const auto tile = [&](int i, int j) { return Tile(a, range(i), range(j)); };

  // The pool rounds each block up to a power of two, and keeps some room apart for each size.
  const int tasks = tiles * (tiles + 1) * (tiles + 2) / 6;
  const std::size_t bytes_per_task = Kokkos::bit_ceil(Scheduler::spawn_allocation_size<Update>()) +
                                     Kokkos::bit_ceil(Scheduler::when_all_allocation_size(3));
  const Scheduler scheduler(Scheduler::memory_space(), 2 * tasks * bytes_per_task + 65536);
  std::printf("tiles: %d x %d, tasks: %d\n", tiles, tiles, tasks);

  std::vector<std::vector<Future>> last(tiles, std::vector<Future>(tiles));  // the last task to write each tile
  const auto spawn = [&](const auto& task, std::vector<Future> earlier, Kokkos::TaskPriority priority) {
    const Future ready = scheduler.when_all(earlier.data(), static_cast<int>(earlier.size()));
    return Kokkos::host_spawn(Kokkos::TaskTeam(scheduler, ready, priority), task);
  };
  for (int k = 0; k < tiles; ++k) {
    last[k][k] = spawn(Factor{tile(k, k)}, {last[k][k]}, Kokkos::TaskPriority::High);
    for (int i = k + 1; i < tiles; ++i) {
      last[i][k] = spawn(Solve{tile(i, k), tile(k, k)}, {last[i][k], last[k][k]}, Kokkos::TaskPriority::High);
      for (int j = k + 1; j <= i; ++j) {
        const auto priority = j == k + 1 ? Kokkos::TaskPriority::Regular : Kokkos::TaskPriority::Low;
        last[i][j] = spawn(Update{tile(i, j), tile(i, k), tile(j, k)}, {last[i][j], last[i][k], last[j][k]}, priority);
      }
    }
  }
  Kokkos::wait(scheduler);
}

/// Of two values of a stationary random process, each of which keeps the part `memory` of the one before it.
KOKKOS_FUNCTION double covariance(int i, int j, double memory) { return Kokkos::pow(memory, Kokkos::abs(i - j)); }

void factorise_and_check(int size, int tile_size) {
  constexpr int most_tiles = 256;
  const int least_tile_size = (size + most_tiles - 1) / most_tiles;
  if (tile_size < least_tile_size) {
    example::reject("--tile", std::to_string(tile_size), "at least " + std::to_string(least_tile_size) + " here");
  }
  const double memory = std::exp(-4.0 / size);
  const Matrix a("covariances", size, size);
  const Grid all({0, 0}, {size, size});
  Kokkos::parallel_for("fill", all, KOKKOS_LAMBDA(int i, int j) { a(i, j) = covariance(i, j, memory); });

  Kokkos::fence();
  const Kokkos::Timer timer;
  factorise(a, tile_size);
  example::print_time(timer.seconds());

  double squared_error = 0;
  double squared_norm = 0;
  Kokkos::parallel_reduce(
      "residual", all,
      KOKKOS_LAMBDA(int i, int j, double& error, double& norm) {
        if (j > i) return;
        const double exact = covariance(i, j, memory);
        const double difference = exact - dot_rows(a, i, a, j, j + 1);
        error += difference * difference;
        norm += exact * exact;
      },
      squared_error, squared_norm);
  example::check("relative residual", std::sqrt(squared_error / squared_norm), 0, 1e-13);

  double log_determinant = 0;
  Kokkos::parallel_reduce(
      "determinant", size, KOKKOS_LAMBDA(int i, double& sum) { sum += 2 * Kokkos::log(a(i, i)); }, log_determinant);
  example::check("log determinant", log_determinant, (size - 1) * std::log(1 - memory * memory), 1e-9 * size);
}

int main(int argc, char* argv[]) {
  int size = 1500;
  int tile_size = 60;
  return example::run(argc, argv, "Factors a covariance matrix by a graph of tasks, and checks the residual.",
                      {example::count("--size", size, 1, 40'000, "rows of the matrix"),
                       example::count("--tile", tile_size, 1, 40'000, "rows of a tile")},
                      [&] { factorise_and_check(size, tile_size); });
}
