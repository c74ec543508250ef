// Must not compile: the host compiler is asked for a GPU kernel.
#include <Kokkos_Core.hpp>

void fill(const Kokkos::View<int*>& numbers) {
  Kokkos::parallel_for(numbers.size(), KOKKOS_LAMBDA(int i) { numbers(i) = i; });
}
