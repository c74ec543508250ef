// The physics of plume.cpp: du/dt + wind . grad(u) = diffusivity laplacian(u), in a periodic unit cube.
#pragma once

#include <Kokkos_DualView.hpp>

#include "ranks.hpp"

namespace plume {

using Field = Kokkos::View<double***, Kokkos::LayoutLeft>;  // u(i, j, k), with a plane of one k in one piece
using Points = Kokkos::MDRangePolicy<Kokkos::Rank<3, Kokkos::Iterate::Left, Kokkos::Iterate::Left>>;

constexpr double wind_x = 1;
constexpr double wind_y = 0.6;
constexpr double wind_z = 0.8;
constexpr double diffusivity = 0.01;
constexpr double source = 0.3;  // where the puff starts, along each axis

/// Along one axis, a Gaussian that drifts and spreads. Its Fourier series is periodic, as the cube is.
KOKKOS_INLINE_FUNCTION double bell(double x, double wind, double time) {
  constexpr double pi = Kokkos::numbers::pi;
  constexpr double first_width = 0.1;
  const double variance = first_width * first_width + 2 * diffusivity * time;
  double sum = 1;
  for (int wave = 1; wave <= 12; ++wave) {
    const double k = 2 * pi * wave;
    sum += 2 * Kokkos::exp(-k * k * variance / 2) * Kokkos::cos(k * (x - source - wind * time));
  }
  return sum * first_width * Kokkos::sqrt(2 * pi);
}

/// The exact solution: a puff of smoke, whose concentration starts at 1 in its middle.
KOKKOS_INLINE_FUNCTION double exact(double x, double y, double z, double time) {
  return bell(x, wind_x, time) * bell(y, wind_y, time) * bell(z, wind_z, time);
}

/// This rank's part of a grid of n x n x n points: the planes from k = `first` on.
struct Domain : example::World {
  int n;
  double h = 1.0 / n;
  int first = first_of(n, rank);
  int planes = share_of(n, rank);

  // Two planes each, for the sides below and above. Kernels use the device's copy, and MPI the host's.
  using Planes = Kokkos::DualView<double***, Kokkos::LayoutLeft>;
  Planes edges{"own outermost planes", n, n, 2};
  Planes halo{"neighbours' nearest planes", n, n, 2};

  Field new_field(const char* label) const { return Field(label, n, n, planes); }
  Points points() const { return Points({0, 0, 0}, {n, n, planes}); }

  void set_exact(const Field& u, double time) const {
    Kokkos::parallel_for(
        "exact", points(),
        KOKKOS_CLASS_LAMBDA(int i, int j, int k) { u(i, j, k) = exact(i * h, j * h, (first + k) * h, time); });
  }

  /// The mean of u v over the whole cube, with the same bits on any number of ranks.
  double dot(const Field& u, const Field& v) const {
    example::Sum mine;
    Kokkos::parallel_reduce(
        "dot", points(), KOKKOS_LAMBDA(int i, int j, int k, example::Sum& sum) { sum += u(i, j, k) * v(i, j, k); },
        mine);
    return example::sum_over_ranks(mine) * h * h * h;
  }

  void exchange_halo(const Field& u) {
    using Kokkos::ALL;
    for (const int side : {0, 1}) {
      Kokkos::deep_copy(Kokkos::subview(edges.view_device(), ALL, ALL, side),
                        Kokkos::subview(u, ALL, ALL, side * (planes - 1)));
    }
    edges.modify_device();
    edges.sync_host();
    for (const int side : {0, 1}) {
      const int other = 1 - side;
      MPI_Sendrecv(&edges.view_host()(0, 0, side), n * n, MPI_DOUBLE, neighbour(side), side,
                   &halo.view_host()(0, 0, other), n * n, MPI_DOUBLE, neighbour(other), side, MPI_COMM_WORLD,
                   MPI_STATUS_IGNORE);
    }
    halo.modify_host();
    halo.sync_device();
  }

  /// result = u + dt du/dt, by central differences.
  void euler_step(double dt, const Field& u, const Field& result) {
    exchange_halo(u);
    const Field beyond = halo.view_device();
    Kokkos::parallel_for(
        "euler step", points(), KOKKOS_CLASS_LAMBDA(int i, int j, int k) {
          const double here = u(i, j, k);
          const auto rate = [&](double before, double after, double wind) {
            return diffusivity * (before - 2 * here + after) / (h * h) - wind * (after - before) / (2 * h);
          };
          const double along_x = rate(u(i > 0 ? i - 1 : n - 1, j, k), u(i + 1 < n ? i + 1 : 0, j, k), wind_x);
          const double along_y = rate(u(i, j > 0 ? j - 1 : n - 1, k), u(i, j + 1 < n ? j + 1 : 0, k), wind_y);
          const double along_z =
              rate(k > 0 ? u(i, j, k - 1) : beyond(i, j, 0), k + 1 < planes ? u(i, j, k + 1) : beyond(i, j, 1), wind_z);
          result(i, j, k) = here + dt * (along_x + along_y + along_z);
        });
  }
};

}  // namespace plume
