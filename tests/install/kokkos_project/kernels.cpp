#include <Kokkos_Core.hpp>

#include <cstdio>

#if defined(KOKKOS_ENABLE_HIP)
// Debian's HIP compiler comes with too old a linker for relocatable device code.
static KOKKOS_FUNCTION int square(int number) { return number * number; }
#else
KOKKOS_FUNCTION int square(int number);
#endif

void print_sum_of_squares() {
  const Kokkos::ScopeGuard guard;
  int sum = 0;
  Kokkos::parallel_reduce(10, KOKKOS_LAMBDA(int i, int& total) { total += square(i); }, sum);
  std::printf("%s %d\n", Kokkos::DefaultExecutionSpace::name(), sum);
}
