// Both files have a function of one name with a lambda in it. Each must run its own.
#include <Kokkos_Core.hpp>

static int file_number() {
  int number = 0;
  Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int, int& sum) { sum += 1; }, number);
  return number;
}

int number_of_first_file() { return file_number(); }
