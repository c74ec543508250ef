// Flow past a cylinder, which sheds a street of vortices. The solver is in lattice_boltzmann.hpp.
#include "lattice_boltzmann.hpp"
#include "support/example.hpp"
#include "support/figure.hpp"

using Solver = example::LatticeBoltzmann<Kokkos::DefaultExecutionSpace>;

struct Settings {
  int height = 100;
  int steps = 8000;
  double reynolds = 150;
  std::string picture = "lattice_boltzmann";
};

/// Fluid at rest in an empty channel must settle into Poiseuille's parabola.
void check_poiseuille_flow() {
  example::Channel channel{4, 14};
  channel.viscosity = 1 / std::sqrt(48.0);  // the one at which the walls lie exactly half way between two cells
  Solver solver(channel, 0);
  for (int step = 0; step < 2000; ++step) solver.step();

  const auto fluid = solver.fluid();
  double error = 0;
  for (int y = 1; y < channel.height - 1; ++y) error += std::abs(fluid(0, y).u / channel.parabola(y) - 1);
  example::check("error in Poiseuille flow", error / channel.gap(), 0, 1e-7);
}

void simulate(const Settings& settings) {
  check_poiseuille_flow();

  example::Channel channel{5 * settings.height, settings.height};
  channel.radius = 0.08 * channel.height;
  channel.viscosity = channel.speed * 2 * channel.radius / settings.reynolds;
  Solver solver(channel);
  const double seconds = example::timed_steps(settings.steps, [&](int) { solver.step(); });
  const double rate = 1.0 * channel.length * channel.height * settings.steps / seconds;
  example::print_time(seconds);
  std::printf("lattice updates a second: %.1f million (%.1f GB/s)\n", 1e-6 * rate,
              1e-9 * rate * Solver::bytes_per_update);

  // The picture shows how the fluid spins: red against the clock, and blue with it.
  const auto fluid = solver.fluid();
  example::Figure figure(channel.length - 2, channel.height, {"x, in cells", 1, channel.length - 1.0},
                         {"y", 0, 1.0 * channel.height}, {"vorticity, in speed / radius", -1, 1}, example::blue_to_red);
  figure.fill([&](int column, int y) {
    const int x = column + 1;
    if (channel.is_solid(x, y)) return std::nan("");
    if (!(std::abs(fluid(x, y).density - 1) < 0.5)) {
      throw example::Failure("the lattice is too coarse for this flow. Raise --height, or lower --reynolds.");
    }
    const double vorticity = (fluid(x + 1, y).v - fluid(x - 1, y).v - fluid(x, y + 1).u + fluid(x, y - 1).u) / 2;
    return vorticity * channel.radius / channel.speed;
  });
  figure.save(settings.picture);
}

int main(int argc, char* argv[]) {
  Settings settings;
  return example::run(
      argc, argv, "Checks a lattice Boltzmann solver on Poiseuille flow, and then runs it on flow past a cylinder.",
      {example::count("--height", settings.height, 16, 4000, "cells across the channel, which is five times as long"),
       example::count("--steps", settings.steps, 1, 1'000'000'000, "time steps"),
       example::number("--reynolds", settings.reynolds, 1, 10'000, "the Reynolds number of the cylinder"),
       example::picture_option(settings.picture)},
      [&] { simulate(settings); });
}
