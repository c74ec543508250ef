// parallel_scan of integers, of floating point and of a struct.
#include "../views.hpp"

namespace bench {
namespace {

template <class T>
void prefix_sums(State& state, int n) {
  const auto in = filled<Kokkos::View<T*>>(2, n), out = filled<Kokkos::View<T*>>(0, n);
  const auto body = KOKKOS_LAMBDA(int i, T& running, bool is_final) {
    const T term = in(i);
    if (is_final) out(i) = running;
    running += term;
  };
  T total = 0;
  measure(state, [&] { Kokkos::parallel_scan(n, body, total); });
  expect(state, sum_of(out) + total, (n + 1.0) * n, 1e-8);
}

/// A running count and sum, and from them a running mean.
struct RunningMean {
  struct value_type {
    double sum;
    int count;
  };

  Vector in, out;

  KOKKOS_FUNCTION void init(value_type& value) const { value = {0, 0}; }
  KOKKOS_FUNCTION void join(value_type& to, const value_type& from) const {
    to = {to.sum + from.sum, to.count + from.count};
  }
  KOKKOS_FUNCTION void operator()(int i, value_type& running, bool is_final) const {
    join(running, {in(i), 1});
    if (is_final) out(i) = running.sum / running.count;
  }
};

void running_mean(State& state) {
  const int n = large / 4;
  const RunningMean body{filled<Vector>(2, n), filled<Vector>(0, n)};
  measure(state, [&] { Kokkos::parallel_scan(n, body); });
  expect(state, sum_of(body.out), 2.0 * n);
}

const auto cases = {
    add("core/scan_i32", [](State& state) { prefix_sums<int>(state, large); }),
    add_latency("core/scan_10k", [](State& state) { prefix_sums<int>(state, 10'000); }),
    add("scan/f64", [](State& state) { prefix_sums<double>(state, large / 2); }),
    add("scan/struct", running_mean),
};

}  // namespace
}  // namespace bench
