// Both files have a function of one name with a lambda in it. Each must run its own.
#include <Kokkos_Core.hpp>

static int file_number() {
  int number = 0;
  Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int, int& sum) { sum += 2; }, number);
  return number;
}

int number_of_first_file();

int main() {
  const Kokkos::ScopeGuard guard;
  std::printf("files %d and %d\n", number_of_first_file(), file_number());
}
