// What particle codes do: draw, deposit, and look up.
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "../views.hpp"

namespace bench {
namespace {

void draw(State& state) {
  const int n = large / 4;
  const Vector x("x", n);
  const Kokkos::Random_XorShift64_Pool<> pool(7);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto generator = pool.get_state();
    x(i) = generator.drand();
    pool.free_state(generator);
  };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(x), 0.5 * n, 4 / std::sqrt(n));
}

void scatter(State& state) {
  const int n = large / 4;
  const Vector x = scattered_positions(n);
  Vector charge("charge", 1024);
  Kokkos::Experimental::ScatterView<double*> shared(charge);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto bins = shared.access();
    bins(static_cast<int>(x(i) * 1024)) += 1.0;
  };
  measure(state, [&] {
    Kokkos::deep_copy(charge, 0.0);
    shared.reset();
    Kokkos::parallel_for(n, body);
    Kokkos::Experimental::contribute(charge, shared);
  });
  expect(state, sum_of(charge), n);
}

template <class T, int Bins>
void atomics(State& state) {
  const int n = large / 16;
  const Vector x = scattered_positions(n);
  const Kokkos::View<T*> bins("bins", Bins);
  const auto body = KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&bins(static_cast<int>(x(i) * Bins)), T(1)); };
  const double calls = measure(state, [&] { Kokkos::parallel_for(n, body); });
  expect(state, sum_of(bins), calls * n);
}

template <bool TimesInserts>
void hash_map(State& state) {
  const int n = large / 32;
  Kokkos::UnorderedMap<int, double> map(2 * n);
  const auto insert = KOKKOS_LAMBDA(int i) { map.insert(7 * i, 2.0); };
  const auto find = KOKKOS_LAMBDA(int i, double& partial) { partial += map.value_at(map.find(7 * i)); };
  double sum = 0;
  const auto fill_map = [&] {
    map.clear();
    Kokkos::parallel_for(n, insert);
  };
  const auto read_map = [&] { Kokkos::parallel_reduce(n, find, sum); };
  if constexpr (TimesInserts) {
    measure(state, fill_map);
    read_map();
  } else {
    fill_map();
    measure(state, read_map);
  }
  expect(state, sum, 2.0 * n);
}

const auto cases = {
    add("core/random_uniform", draw),
    add("core/scatter_1k_bins", scatter),
    add("atomic/f64_1M_bins", atomics<double, 1 << 20>),
    add("atomic/i32_1k_bins", atomics<int, 1 << 10>),
    add("map/insert", hash_map<true>),
    add("map/find", hash_map<false>),
};

}  // namespace
}  // namespace bench
