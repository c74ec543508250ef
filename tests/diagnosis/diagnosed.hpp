// What the tests of SPOROS_DIAGNOSE share. They are built only for the emulated GPU of a checked build.
#pragma once

#include "support/stops.hpp"
#include "support/teams.hpp"

namespace test {

// Both come before main calls initialize.
inline const int diagnoses = setenv("SPOROS_DIAGNOSE", "1", 1);
inline const int exempts = setenv("SPOROS_DIAGNOSE_IGNORE", "chaotic relaxation;;benign *", 1);

inline constexpr int n = 300;
using Reals = Kokkos::View<double*>;
using Integers = Kokkos::View<int*>;
using GpuTeam = Team<sporos::EmulatedGpu>;
using Teams = Kokkos::TeamPolicy<>;

template <class T>
using Tile = Kokkos::View<T*, sporos::EmulatedGpu::scratch_memory_space, Kokkos::MemoryUnmanaged>;

/// 0, 1, 2 and so on.
template <class View = Reals>
View counting(const char* label, int size = n) {
  const View view(label, size);
  Kokkos::parallel_for(size, [=](int i) { view(i) = i; });
  return view;
}

template <class View>
double total(const View& view) {
  double sum = 0;
  Kokkos::parallel_reduce("total", view.size(), [=](int i, double& partial) { partial += view(i); }, sum);
  return sum;
}

inline constexpr double counted = n * (n - 1) / 2.0;

template <class Policy, class Body>
void run(const Policy& policy, const Body& body) {
  Kokkos::parallel_for("sweep", policy, body);
  Kokkos::fence();
}

}  // namespace test
