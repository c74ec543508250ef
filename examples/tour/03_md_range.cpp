// Tour 3: loops over several indices. A square drum rings at one of its own frequencies.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"
#include "../support/figure.hpp"

constexpr double pi = Kokkos::numbers::pi;

/// A standing wave with 3 humps one way and 7 the other, and its mirror image. Both have the frequency `omega`.
KOKKOS_FUNCTION double mode(double x, double y) {
  return (Kokkos::sin(3 * pi * x) * Kokkos::sin(7 * pi * y) + Kokkos::sin(7 * pi * x) * Kokkos::sin(3 * pi * y)) / 2;
}
const double omega = pi * std::hypot(3, 7);

void ring_drum(int n, const std::string& picture) {
  const Kokkos::View<double**> u("displacement", n + 1, n + 1);
  const Kokkos::View<double**> v("velocity", n + 1, n + 1);
  const double h = 1.0 / n;

  // An MDRangePolicy is a box of indices, from the first corner up to the second, which is left out. So the rim stays
  // at zero. By default it runs through the box in the order in which a View lies in memory.
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> inside({1, 1}, {n, n});

  // The drum starts flat, with a blow in the shape of the mode.
  Kokkos::parallel_for("strike", inside, KOKKOS_LAMBDA(int i, int j) { v(i, j) = mode(i * h, j * h); });

  // The wave equation, for two and a quarter periods. A kernel's calls run in any order, so none may write what another
  // reads: each step takes two kernels.
  const double duration = 2.25 * 2 * pi / omega;
  const double dt = duration / n;
  const double seconds = example::timed_steps(n, [&](int) {
    Kokkos::parallel_for("move", inside, KOKKOS_LAMBDA(int i, int j) { u(i, j) += dt * v(i, j); });
    Kokkos::parallel_for(
        "pull", inside, KOKKOS_LAMBDA(int i, int j) {
          v(i, j) += dt / (h * h) * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j));
        });
  });
  example::print_time(seconds);

  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), u);
  example::Figure figure(n + 1, n + 1, {"x", 0, 1}, {"y", 0, 1}, {"height / amplitude", -1, 1}, example::blue_to_red);
  figure.fill([&](int i, int j) { return omega * on_host(i, j); });
  figure.save(picture);

  // A reduction takes the same policy. By now the drum should be at the top of its swing.
  const double amplitude = 1 / omega;
  double error = 0;
  Kokkos::parallel_reduce(
      "compare", inside,
      KOKKOS_LAMBDA(int i, int j, double& sum) { sum += Kokkos::abs(u(i, j) / amplitude - mode(i * h, j * h)); },
      error);
  example::check("mean distance from the standing wave", error * h * h, 0, 20 * h * h);
}

int main(int argc, char* argv[]) {
  int size = 300;
  std::string picture = "drum";
  return example::run(argc, argv, "Solves the wave equation on a square drum, and checks it against a standing wave.",
                      {example::count("--size", size, 60, 10'000, "cells along each side, and also time steps"),
                       example::picture_option(picture)},
                      [&] { ring_drum(size, picture); });
}
