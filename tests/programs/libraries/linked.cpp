// A program that links both libraries.
#include <cstdio>

#include "libraries.hpp"

int main() {
  Kokkos::initialize();
  try {
    misuse();
  } catch (const sporos::Error&) {
    std::puts("caught");
  }
  consume(produce());
  return Kokkos::is_finalized() ? 0 : 1;
}
