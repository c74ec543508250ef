// Fisher's equation, du/dt = laplacian(u) + u (1 - u), on MPI ranks: a population that wanders, and grows until it
// is 1.
//
// The land's edges are joined, and each rank has a band of its rows. The results have the same bits on any number of
// ranks. MPI sees only host memory, so it need not know of GPUs.
#include <Kokkos_Core.hpp>
#include <sporos/philox.hpp>

#include "../support/figure.hpp"
#include "ranks.hpp"

constexpr double h = 0.25;  // the side of a cell
constexpr double dt = h * h / 5;

using Space = Kokkos::DefaultExecutionSpace;
using Grid = Kokkos::View<double**, Kokkos::LayoutRight>;  // so that a row is in one piece, on a GPU too
#if defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
using Row = Kokkos::View<double*, Kokkos::SharedHostPinnedSpace>;
#else
using Row = Kokkos::View<double*, Kokkos::HostSpace>;
#endif
using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2, Kokkos::Iterate::Right, Kokkos::Iterate::Right>>;

/// This rank's part of the land, in the rows 1 to `rows`. The rows around them are the halo: copies of the neighbours'.
struct Band : example::World {
  int width;
  int height;  // of the whole land
  int rows = share_of(height, rank);
  Grid u{"population", rows + 2, width};
  Grid next{"next population", rows + 2, width};
  Row outgoing[2] = {Row("to below", width), Row("to above", width)};
  Row incoming[2] = {Row("from below", width), Row("from above", width)};

  /// Sets u to `shape(x, y)`.
  template <class Shape>
  void fill(const Shape& shape) const {
    const int first = first_of(height, rank);
    Kokkos::parallel_for(
        "fill", Cells({0, 0}, {rows, width}),
        KOKKOS_CLASS_LAMBDA(int j, int i) { u(j + 1, i) = shape(i * h, (first + j) * h); });
  }

  /// One kernel serves the edges and the inside. Two might round differently, and the bits would depend on the ranks.
  void update(int begin_row, int end_row) const {
    Kokkos::parallel_for(
        "update", Cells({begin_row, 0}, {end_row, width}), KOKKOS_CLASS_LAMBDA(int j, int i) {
          const double around =
              u(j - 1, i) + u(j + 1, i) + u(j, i > 0 ? i - 1 : width - 1) + u(j, i + 1 < width ? i + 1 : 0);
          next(j, i) = u(j, i) + dt * ((around - 4 * u(j, i)) / (h * h) + u(j, i) * (1 - u(j, i)));
        });
  }

  void step() {
    const Space space;
    const int edge[2] = {1, rows};
    const int halo[2] = {0, rows + 1};

    for (int side : {0, 1}) Kokkos::deep_copy(space, outgoing[side], Kokkos::subview(u, edge[side], Kokkos::ALL));
    space.fence();

    // The tag is the side that a row leaves by, for with two ranks both neighbours are the same.
    MPI_Request requests[4];
    for (int side : {0, 1}) {
      MPI_Irecv(incoming[side].data(), width, MPI_DOUBLE, neighbour(side), 1 - side, MPI_COMM_WORLD, &requests[side]);
      MPI_Isend(outgoing[side].data(), width, MPI_DOUBLE, neighbour(side), side, MPI_COMM_WORLD, &requests[2 + side]);
    }
    update(2, rows);  // the inside needs no halo, so it is computed while the rows travel
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);

    for (int side : {0, 1}) {
      Kokkos::deep_copy(space, Kokkos::subview(u, halo[side], Kokkos::ALL), incoming[side]);
      update(edge[side], edge[side] + 1);
    }
    std::swap(u, next);
  }

  /// The integral of u over the whole land.
  double population() const {
    example::Sum mine;
    Kokkos::parallel_reduce(
        "population", Cells({1, 0}, {rows + 1, width}),
        KOKKOS_CLASS_LAMBDA(int j, int i, example::Sum& sum) { sum += u(j, i); }, mine);
    return example::sum_over_ranks(mine) * h * h;
  }

  /// Rank 0 collects the bands and draws them.
  void draw(const std::string& path) const {
    const auto mine = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), u);
    const Kokkos::View<double**, Kokkos::HostSpace> land("land", rank == 0 ? height : 0, width);
    std::vector<int> starts, counts;
    for (int r = 0; r < ranks; ++r) {
      starts.push_back(first_of(height, r) * width);
      counts.push_back(share_of(height, r) * width);
    }
    MPI_Gatherv(&mine(1, 0), counts[rank], MPI_DOUBLE, land.data(), counts.data(), starts.data(), MPI_DOUBLE, 0,
                MPI_COMM_WORLD);
    if (rank != 0) return;
    example::Figure figure(width, height, {"x", 0, width * h}, {"y", 0, height * h}, {"population", 0, 1},
                           example::glow);
    figure.fill([&](int i, int j) { return land(j, i); });
    figure.save(path);
  }
};

/// Ablowitz and Zeppetella found a front that keeps its shape, and moves at 5 over the root of 6. Here two of them move
/// apart, from rank to rank.
void check_front(int height) {
  Band strip{{}, 4, height};
  strip.fill(KOKKOS_LAMBDA(double, double y) {
    const double ahead = Kokkos::abs(y - height * h / 2) - 28;
    return Kokkos::pow(1 + Kokkos::exp(ahead / Kokkos::sqrt(6.0)), -2.0);
  });
  const int steps = 300;
  const double before = strip.population();
  for (int step = 0; step < steps; ++step) strip.step();
  const double speed = (strip.population() - before) / (2 * strip.width * h) / (steps * dt);
  example::check("speed of the front", speed, 5 / std::sqrt(6), 0.01);
}

void simulate(int size, int steps, const std::string& picture) {
  const int ranks = example::World().ranks;
  if (size < 2 * ranks) example::reject("--size", std::to_string(size), "at least twice the number of ranks");
  std::printf("ranks: %d\n", ranks);
  check_front(std::max(size, 512));

  Band land{{}, size, size};
  land.fill(KOKKOS_LAMBDA(double x, double y) {
    const double side = size * h;
    double u = 0;
    for (int colony = 0; colony < 24; ++colony) {
      sporos::Philox random(2, colony);
      const double dx = Kokkos::remainder(x - random.drand(side), side);
      const double dy = Kokkos::remainder(y - random.drand(side), side);
      u += Kokkos::exp(-dx * dx - dy * dy - random.drand(4));
    }
    return u;
  });

  Kokkos::fence();
  const Kokkos::Timer timer;
  for (int step = 1; step <= steps; ++step) {
    land.step();
    if (step % std::max(steps / 5, 1) != 0 && step != steps) continue;
    std::printf("population after step %d of %d: %.17g\n", step, steps, land.population());
  }
  const double seconds = timer.seconds();
  example::print_time(seconds);
  std::printf("cell updates a second: %.1f million\n", 1e-6 * size * size * steps / seconds);
  land.draw(picture);
}

int main(int argc, char* argv[]) {
  int size = 400;
  int steps = 650;
  std::string picture = "fisher";
  return example::run_on_ranks(
      argc, argv, "Checks the speed of a front in Fisher's equation, and grows colonies. Start it with mpirun.",
      {example::count("--size", size, 2, 40'000, "cells along each side"),
       example::count("--steps", steps, 1, 1'000'000'000, "time steps"), example::picture_option(picture)},
      [&] { simulate(size, steps, picture); });
}
