// sort and BinSort. Each call first restores the unsorted input.
#include <Kokkos_Sort.hpp>

#include "../views.hpp"

namespace bench {
namespace {

double count_descents(const Vector& x) {
  int descents = 0;
  Kokkos::parallel_reduce(
      x.size() - 1, KOKKOS_LAMBDA(int i, int& count) { count += x(i) > x(i + 1) ? 1 : 0; }, descents);
  return descents;
}

template <class Sort>
void measure_sort(State& state, int n, const Sort& sort) {
  const Vector x = scattered_positions(n), sorted("sorted", n);
  measure(state, [&] {
    Kokkos::deep_copy(sorted, x);
    sort(sorted);
  });
  expect(state, count_descents(sorted), 0);
  expect(state, sum_of(sorted), sum_of(x));
}

struct Less {
  KOKKOS_FUNCTION bool operator()(double a, double b) const { return a < b; }
};

void bin_sort(const Vector& x) {
  const int bins = static_cast<int>(x.size() / 8);
  Kokkos::BinSort<Vector, Kokkos::BinOp1D<Vector>> sorter(x, Kokkos::BinOp1D<Vector>(bins, 0, 1), true);
  sorter.create_permute_vector();
  sorter.sort(x);
}

const auto cases = {
    add("core/sort_f64",
        [](State& state) { measure_sort(state, large / 4, [](const Vector& x) { Kokkos::sort(x); }); }),
    add("sort/comparator",
        [](State& state) { measure_sort(state, large / 4, [](const Vector& x) { Kokkos::sort(x, Less()); }); }),
    add("sort/bins", [](State& state) { measure_sort(state, large / 32, bin_sort); }),
};

}  // namespace
}  // namespace bench
