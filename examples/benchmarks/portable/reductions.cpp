// Reductions other than one sum.
#include "../views.hpp"

namespace bench {
namespace {

/// The distance of each index from a third of the way along.
Vector valley(int n) {
  const Vector x("x", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = Kokkos::abs(i - n / 3); });
  return x;
}

void min_loc(State& state) {
  using Reducer = Kokkos::MinLoc<double, int>;
  const int n = large / 2;
  const Vector x = valley(n);
  const auto body = KOKKOS_LAMBDA(int i, Reducer::value_type& least) {
    if (x(i) >= least.val) return;
    least.val = x(i);
    least.loc = i;
  };
  Reducer::value_type least{};
  measure(state, [&] { Kokkos::parallel_reduce(n, body, Reducer(least)); });
  expect(state, least.loc, std::floor(n / 3.0));
}

void three_results(State& state) {
  const int n = large / 2;
  const Vector x = valley(n);
  const auto body = KOKKOS_LAMBDA(int i, double& sum, double& least, double& most) {
    sum += x(i);
    least = Kokkos::min(least, x(i));
    most = Kokkos::max(most, x(i));
  };
  double sum = 0, least = 1, most = 0;
  measure(state, [&] { Kokkos::parallel_reduce(n, body, sum, Kokkos::Min<double>(least), Kokkos::Max<double>(most)); });
  expect(state, sum, sum_of(x), 1e-8);
  expect(state, least, 0);
  expect(state, most, n - 1 - std::floor(n / 3.0));
}

struct ColumnSums {
  using value_type = double[];

  int value_count;
  Kokkos::View<double**> a;

  KOKKOS_FUNCTION void operator()(int i, double* sums) const {
    for (int j = 0; j < value_count; ++j) sums[j] += a(i, j);
  }
};

template <int Columns>
void column_sums(State& state) {
  const int n = large / 4 / Columns;
  const ColumnSums body{Columns, filled<Kokkos::View<double**>>(2, n, Columns)};
  const Kokkos::View<double*, Kokkos::HostSpace> sums("sums", Columns);
  measure(state, [&] {
    Kokkos::parallel_reduce(n, body, sums);
    Kokkos::fence();
  });
  for (int j = 0; j < Columns; ++j) expect(state, sums(j), 2.0 * n);
}

const auto cases = {
    add("reduce/min_loc", min_loc),
    add("reduce/three_results", three_results),
    add("reduce/array_of_4", column_sums<4>),
    add("reduce/array_of_32", column_sums<32>),
};

}  // namespace
}  // namespace bench
