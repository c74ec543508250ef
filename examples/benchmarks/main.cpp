// Starts Kokkos and runs the benchmarks that are linked with this file.
#include "views.hpp"

void bench::wait() { Kokkos::fence(); }

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard;
  return bench::run_all(argc, argv, bench::on_gpu);
}
