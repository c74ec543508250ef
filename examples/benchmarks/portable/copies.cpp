// deep_copy between layouts and between slices.
#include "../views.hpp"

namespace bench {
namespace {

void transpose(State& state) {
  const int m = square_side(large);
  const auto left = filled<Kokkos::View<double**, Kokkos::LayoutLeft>>(0, m, m);
  const auto right = filled<Kokkos::View<double**, Kokkos::LayoutRight>>(3, m, m);
  measure(state, [&] { Kokkos::deep_copy(left, right); });
  expect(state, sum_of(left), 3.0 * m * m);
}

void slices(State& state) {
  const int e = cube_side(large);
  const auto u = filled<Kokkos::View<double***>>(3, e, e, e), v = filled<Kokkos::View<double***>>(0, e, e, e);
  const auto in = Kokkos::make_pair(1, e - 1);
  measure(state, [&] { Kokkos::deep_copy(Kokkos::subview(v, in, in, in), Kokkos::subview(u, in, in, in)); });
  expect(state, sum_of(v), 3 * std::pow(e - 2, 3));
}

const auto cases = {add("core/copy_transpose", transpose), add("core/copy_subview", slices)};

}  // namespace
}  // namespace bench
