// With bounds checks alone, many threads index past the end of a View, and one of them says so.
#include <Kokkos_Core.hpp>

int main() {
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<double*> field("field", 4);
  Kokkos::parallel_for("sweep", 100000, KOKKOS_LAMBDA(int) { field(4) = 1; });
}
