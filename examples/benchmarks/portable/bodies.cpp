// Bodies as applications have them: heavy on registers, large closures, slices taken inside.
#include "../views.hpp"

namespace bench {
namespace {

/// Each point keeps 48 doubles alive, and mixes them for several rounds.
void many_registers(State& state) {
  constexpr int width = 48;
  const int n = large / 128;
  const auto a = filled<Kokkos::View<double* [width]>>(1, n);
  const auto body = KOKKOS_LAMBDA(int i) {
    double v[width];
    for (int k = 0; k < width; ++k) v[k] = a(i, k);
    for (int round = 0; round < 8; ++round) {
      for (int k = 0; k + 1 < width; ++k) v[k] = 0.5 * (v[k] + v[k + 1] * v[width - 1 - k]);
    }
    for (int k = 0; k < width; ++k) a(i, k) = v[k];
  };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(a), 1.0 * n * width);
}

void thirty_views(State& state, int n) {
  Kokkos::Array<Vector, 30> fields;
  for (int k = 0; k < 30; ++k) fields[k] = filled<Vector>(k, n);
  const auto body = KOKKOS_LAMBDA(int i) {
    double sum = 0;
    for (int k = 1; k < 30; ++k) sum += fields[k](i);
    fields[0](i) = sum;
  };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(fields[0]), 435.0 * n);
}

void slices_inside(State& state) {
  const int n = large / 64;
  const auto tensors = filled<Kokkos::View<double***>>(2, n, 4, 4);
  const auto sums = filled<Vector>(0, n);
  const auto body = KOKKOS_LAMBDA(int i) {
    const auto tensor = Kokkos::subview(tensors, i, Kokkos::ALL, Kokkos::ALL);
    double sum = 0;
    for (int j = 0; j < 4; ++j) {
      const auto row = Kokkos::subview(tensor, j, Kokkos::ALL);
      for (int k = 0; k < 4; ++k) sum += row(k);
    }
    sums(i) = sum;
  };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(sums), 32.0 * n);
}

const auto cases = {
    add("body/many_registers", many_registers),
    add("body/30_views_large", [](State& state) { thirty_views(state, large / 32); }),
    add("body/30_views_small", [](State& state) { thirty_views(state, 1000); }),
    add("body/subviews_inside", slices_inside),
};

}  // namespace
}  // namespace bench
