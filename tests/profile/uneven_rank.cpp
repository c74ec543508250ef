// One rank of a job for ranks_test.py. Its argument says how much it works and allocates.
#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int load = argc > 1 ? std::stoi(argv[1]) : 1;
  const Kokkos::View<char*> x("x", 1000 * load), y("y", 1000);
  for (int step = 0; step < load; ++step) Kokkos::parallel_for("sweep", 1000, KOKKOS_LAMBDA(int i) { x(i) = y(i); });
}
