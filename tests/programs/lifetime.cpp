// A program that uses Sporos too early, keeps a global View, and finalizes from atexit.
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <cstdlib>

static Kokkos::View<int*> global;

int main() {
  try {
    global = Kokkos::View<int*>("early", 3);
  } catch (const std::runtime_error& error) {
    std::puts(error.what());
  }
  Kokkos::initialize();
  std::atexit([] {
    Kokkos::finalize();
    std::printf("finalized with %s alive\n", global.label().c_str());
  });
  global = Kokkos::View<int*>("global", 1000);
  Kokkos::deep_copy(global, 1);
}
