// The half of a GPU program that the host compiler builds. It holds, fills, copies and fences the GPU's Views.
#include <Kokkos_Core.hpp>

#include <cstdio>

void add_one(const Kokkos::View<int**>& grid);

int main() {
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<int**> grid("grid", 4, 3);
  Kokkos::deep_copy(grid, 10);
  Kokkos::deep_copy(Kokkos::subview(grid, 1, Kokkos::ALL), 20);
  Kokkos::deep_copy(Kokkos::subview(grid, 3, Kokkos::ALL), Kokkos::subview(grid, 1, Kokkos::ALL));
  add_one(grid);
  Kokkos::fence();

  const Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace> rows("rows", 4, 3);
  Kokkos::deep_copy(rows, grid);
  for (std::size_t i = 0; i < rows.size(); ++i) std::printf("%d ", rows.data()[i]);
}
