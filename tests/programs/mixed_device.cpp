// The half of a GPU program that the device compiler builds.
#include <Kokkos_Core.hpp>

void add_one(const Kokkos::View<int**>& grid) {
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy({0, 0}, {grid.extent(0), grid.extent(1)}),
      KOKKOS_LAMBDA(int i, int j) { grid(i, j) += 1; });
}
