// Tour 1: Views and mirrors. The host throws some balls, the device flies them, and the host sees where they are.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"

constexpr double gravity = 9.81;
enum Column { height, speed };

void throw_balls(int n, int steps) {
  // A View is an array in the memory where kernels run. Each * is an extent that is given at run time, and [2] one that
  // the compiler knows. It starts as zeros, and is freed when its last copy is gone.
  const Kokkos::View<double* [2]> balls("balls", n);

  // Each back end has the layout that suits it: a GPU likes ball i next to ball i + 1, and a CPU each ball in one
  // piece.
  std::printf("strides: %zu from ball to ball, %zu from column to column\n", balls.stride(0), balls.stride(1));

  // The host cannot touch a GPU's memory. A mirror has the same shape and layout, in memory that it can touch.
  // Data moves only when you say so, with deep_copy(to, from). Without a GPU the mirror is `balls`, and nothing moves.
  const auto mirror = Kokkos::create_mirror_view(balls);
  const auto launch_speed = [n](int i) { return 10 + 10.0 * i / n; };
  for (int i = 0; i < n; ++i) mirror(i, speed) = launch_speed(i);
  Kokkos::deep_copy(balls, mirror);

  // A kernel holds copies of the Views that it uses. Like pointers, these share the data, and their `const` does not
  // reach it: a View that only reads is a View<const double*>.
  const double dt = 1.0 / steps;
  const double seconds = example::timed_steps(steps, [&](int) {
    Kokkos::parallel_for(
        "fly", n, KOKKOS_LAMBDA(int i) {
          balls(i, height) += (balls(i, speed) - gravity * dt / 2) * dt;
          balls(i, speed) -= gravity * dt;
        });
  });
  example::print_time(seconds);

  // A subview is a window on part of a View. Here only the column of heights comes back.
  const auto heights = Kokkos::subview(mirror, Kokkos::ALL, height);
  Kokkos::deep_copy(heights, Kokkos::subview(balls, Kokkos::ALL, height));

  double error = 0;
  for (int i = 0; i < n; ++i) error += std::abs(heights(i) - (launch_speed(i) - gravity / 2));
  example::check("mean distance from Galileo's parabola", error / n, 0, 1e-9);
}

int main(int argc, char* argv[]) {
  int balls = 100'000;
  int steps = 1000;
  return example::run(argc, argv, "Throws balls straight up, and checks their heights after a second.",
                      {example::count("--balls", balls, 1, 1'000'000'000, "how many balls"),
                       example::count("--steps", steps, 1, 100'000, "time steps in that second")},
                      [&] { throw_balls(balls, steps); });
}
