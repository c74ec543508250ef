// What a program pays before its first step and for its output: new host arrays, and copies to and from them.
#include <numeric>

#include "../views.hpp"

namespace bench {
namespace {

void new_mirror_filled(State& state) {
  const int n = large_copy();
  const auto x = filled<Vector>(2, n);
  double last = 0;
  measure(state, [&] {
    const auto mirror = Kokkos::create_mirror(x);
    Kokkos::deep_copy(mirror, x);
    last = mirror(n - 1);
  });
  expect(state, last, 2);
}

template <bool Uploads>
void copy(State& state) {
  const int n = large_copy();
  const auto x = filled<Vector>(2, n);
  const auto mirror = Kokkos::create_mirror(x);
  Kokkos::deep_copy(mirror, 3);
  measure(state, [&] { Uploads ? Kokkos::deep_copy(x, mirror) : Kokkos::deep_copy(mirror, x); });
  expect(state, sum_of(x), std::accumulate(mirror.data(), mirror.data() + n, 0.0));
}

const auto cases = {
    add("set_up/new_mirror_filled", new_mirror_filled),
    add("set_up/download", copy<false>),
    add("set_up/upload", copy<true>),
};

}  // namespace
}  // namespace bench
