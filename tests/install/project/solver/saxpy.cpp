// The smallest real use of Sporos. With a GPU enabled, it compiles only if it reaches the device compiler.
#include <Kokkos_Core.hpp>

#include <cstdio>

#include "saxpy.hpp"

bool saxpy(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int n = 100000;
  const Kokkos::View<double*> x("x", n);
  const Kokkos::View<double*> y("y", n);
  Kokkos::deep_copy(x, 2.0);
  Kokkos::parallel_for("axpy", n, KOKKOS_LAMBDA(int i) { y(i) += 3 * x(i); });

  double dot = 0;
  Kokkos::parallel_reduce("dot", n, KOKKOS_LAMBDA(int i, double& sum) { sum += x(i) * y(i); }, dot);
  std::printf("%s %.0f\n", Kokkos::DefaultExecutionSpace::name(), dot);
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y)(n - 1) == 6;
}
