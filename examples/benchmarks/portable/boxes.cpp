// MDRangePolicy: stencils, high ranks, thin and odd boxes, and rows that run the other way.
#include "../views.hpp"

namespace bench {
namespace {

template <class Layout, Kokkos::Iterate Order>
void stencil(State& state) {
  const int e = cube_side(large);
  using Field = Kokkos::View<double***, Layout>;
  const auto u = filled<Field>(1, e, e, e), v = filled<Field>(0, e, e, e);
  const Kokkos::MDRangePolicy<Kokkos::Rank<3, Order, Order>> inner({1, 1, 1}, {e - 1, e - 1, e - 1});
  const auto body = KOKKOS_LAMBDA(int i, int j, int k) {
    v(i, j, k) = 0.25 * u(i, j, k) + 0.125 * (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) +
                                              u(i, j, k - 1) + u(i, j, k + 1));
  };
  measure(state, [&] { Kokkos::parallel_for(inner, body); });
  expect(state, sum_of(v), std::pow(e - 2, 3));
}

void maximum(State& state) {
  const int e = cube_side(large);
  const Kokkos::View<double***> u("u", e, e, e);
  Kokkos::parallel_for(Box<3>({0, 0, 0}, {e, e, e}), KOKKOS_LAMBDA(int i, int j, int k) { u(i, j, k) = i + j + k; });
  const Box<3> inner({1, 1, 1}, {e - 1, e - 1, e - 1});
  const auto body = KOKKOS_LAMBDA(int i, int j, int k, double& most) { most = u(i, j, k) > most ? u(i, j, k) : most; };
  double most = 0;
  measure(state, [&] { Kokkos::parallel_reduce(inner, body, Kokkos::Max<double>(most)); });
  expect(state, most, 3.0 * (e - 2));
}

template <class Field>
struct Axpy {
  Field x, y;

  template <class... Indices>
  KOKKOS_FUNCTION void operator()(Indices... i) const {
    y(i...) += 0.5 * x(i...);
  }
};

template <class Data, class... Extents>
void axpy(State& state, Extents... extents) {
  using Field = Kokkos::View<Data>;
  const Axpy<Field> body{filled<Field>(2, extents...), filled<Field>(0, extents...)};
  const Box<sizeof...(extents)> box({0 * extents...}, {extents...});
  const double calls = measure(state, [&] { Kokkos::parallel_for(box, body); });
  expect(state, sum_of(body.y), (calls * ... * extents));
}

/// The last extent that gives a box of this cross-section a quarter of `large`.
int depth(int cross_section) { return 1 + large / 4 / cross_section; }

const auto cases = {
    add("core/md3_stencil", stencil<Vector::array_layout, Kokkos::Iterate::Default>),
    add("core/md3_max", maximum),
    add("box/stencil_right", stencil<Kokkos::LayoutRight, Kokkos::Iterate::Right>),
    add("box/rank_4", [](State& state) { axpy<double****>(state, 80, 80, 80, depth(80 * 80 * 80)); }),
    add("box/rank_5", [](State& state) { axpy<double*****>(state, 32, 32, 32, 32, depth(1 << 20)); }),
    add("box/rank_6", [](State& state) { axpy<double******>(state, 16, 16, 16, 16, 16, depth(1 << 20)); }),
    add("box/thin_first", [](State& state) { axpy<double**>(state, 3, depth(3)); }),
    add("box/thin_last", [](State& state) { axpy<double**>(state, depth(3), 3); }),
    add("box/thin_middle", [](State& state) { axpy<double***>(state, 4000, 1, depth(4000)); }),
    add("box/odd", [](State& state) { axpy<double***>(state, 257, 129, depth(257 * 129)); }),
    add("box/small_odd", [](State& state) { axpy<double***>(state, 33, 17, 9); }),
};

}  // namespace
}  // namespace bench
