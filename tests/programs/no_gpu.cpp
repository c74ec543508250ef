// A GPU program on a machine that has none: the host works, and the first use of the GPU says what is missing.
#include <Kokkos_Core.hpp>
#include <sporos/best_space.hpp>

#include <cstdio>

int main() {
  const Kokkos::ScopeGuard guard;
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 5), [](int i, int& total) { total += i; }, sum);
  Kokkos::fence();
  std::printf("host sum %d\n", sum);
  sporos::with_best_space(1e15, [](auto space) { std::printf("best space %s\n", space.name()); });
  try {
    const Kokkos::View<int*> field("field", 3);
  } catch (const sporos::Error& error) {
    std::puts(error.what());
  }
}
