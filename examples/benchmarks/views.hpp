// The harness, and helpers for benchmarks that are written on the Kokkos API.
#pragma once

#include <Kokkos_Core.hpp>

#include "harness.hpp"

namespace bench {

using Team = Kokkos::TeamPolicy<>::member_type;
using Vector = Kokkos::View<double*>;

template <unsigned N>
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<N>>;

inline constexpr bool on_gpu =
    !Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible;

/// A new View that holds `value` everywhere.
template <class View, class... Extents>
View filled(typename View::value_type value, Extents... extents) {
  const View view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "benchmark"), extents...);
  Kokkos::deep_copy(view, value);
  return view;
}

// Static, because nvcc's lambdas crash if the linker merges two files' copies.

[[maybe_unused]] static Vector scattered_positions(int n) {
  const Vector x("positions", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = scrambled(i); });
  return x;
}

template <class T>
static double sum_of(const T* data, std::size_t count) {
  double sum = 0;
  Kokkos::parallel_reduce(count, KOKKOS_LAMBDA(std::size_t i, double& partial) { partial += data[i]; }, sum);
  return sum;
}

/// The sum of a contiguous View.
template <class View>
double sum_of(const View& view) {
  return sum_of(view.data(), view.size());
}

}  // namespace bench
