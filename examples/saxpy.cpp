// First steps: y = a x + y, then a sum. The same source runs on one core, on all cores, or on a GPU.
//
//   g++ -std=c++17 -O3 -fopenmp -Iinclude examples/saxpy.cpp -o saxpy
//   nvcc -std=c++17 -O3 -x cu --extended-lambda -arch=native -Iinclude examples/saxpy.cpp -o saxpy
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <string>

int main(int argc, char* argv[]) {
  // Starts the library, takes flags such as --kokkos-num-threads=4 out of argv, and stops it at the end of main.
  const Kokkos::ScopeGuard guard(argc, argv);
  if (argc > 1) {
    std::puts("Usage: saxpy\nComputes y = a x + y and checks it. --kokkos-help lists the flags of the library.");
    return std::string(argv[1]) == "--help" ? 0 : 2;
  }

  // A View is an array in the memory where kernels run: a GPU's, if one is enabled. Its label appears in errors.
  const int n = 1'000'000;
  const Kokkos::View<float*> x("x", n);
  const Kokkos::View<float*> y("y", n);

  // parallel_for calls its body once for each i, in any order. The body holds copies of x and y, which share the data.
  Kokkos::parallel_for(
      "fill", n, KOKKOS_LAMBDA(int i) {
        x(i) = static_cast<float>(i);
        y(i) = 1;
      });

  // A GPU works while the host goes on, so wait for it with a fence before looking at a clock.
  const float a = 2;
  Kokkos::fence();
  const Kokkos::Timer timer;
  Kokkos::parallel_for("saxpy", n, KOKKOS_LAMBDA(int i) { y(i) = a * x(i) + y(i); });
  Kokkos::fence();
  const double seconds = timer.seconds();

  // In parallel_reduce each thread adds to a partial sum of its own, and the library joins them.
  double sum = 0;
  Kokkos::parallel_reduce("sum", n, KOKKOS_LAMBDA(int i, double& partial) { partial += y(i); }, sum);

  // The host cannot read a GPU's memory. A mirror is a copy that it can read, or y itself if y is on the host.
  const auto y_on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y);

  std::printf("back end: %s\n", Kokkos::DefaultExecutionSpace::name());
  std::printf("y: %.0f, %.0f, %.0f, ..., %.0f\n", y_on_host(0), y_on_host(1), y_on_host(2), y_on_host(n - 1));
  std::printf("sum: %.0f\n", sum);
  std::printf("time: %.6f s\n", seconds);

  // The first n odd numbers add up to n squared.
  return sum == static_cast<double>(n) * n ? 0 : 1;
}
