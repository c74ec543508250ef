// A lattice Boltzmann solver (D2Q9, one relaxation time) for flow along a channel, on any execution space.
//
// Each cell holds nine populations: how much of its fluid rests, and how much moves towards each of its eight
// neighbours. In a step they move there and collide. Seen from afar, that obeys the Navier-Stokes equations.
#pragma once

#include <Kokkos_Core.hpp>

namespace example {

/// Lengths are in cells, and times in steps. The bottom and top rows are walls, and the two ends are joined.
struct Channel {
  int length = 0;
  int height = 0;           // with the walls
  double viscosity = 0.02;  // kinematic
  double speed = 0.1;       // at the middle of the channel, with no cylinder. Sound's is 0.577
  double radius = 0;        // of the cylinder, or 0 for none

  /// The fluid meets a wall half way between two cells.
  KOKKOS_FUNCTION double gap() const { return height - 2; }

  /// Poiseuille's parabola: the steady flow in row `y` of the empty channel.
  KOKKOS_FUNCTION double parabola(int y) const { return 4 * speed * (y - 0.5) * (gap() + 0.5 - y) / (gap() * gap()); }

  /// The force on each cell that keeps that flow going.
  KOKKOS_FUNCTION double force() const { return 8 * viscosity * speed / (gap() * gap()); }

  /// The cylinder stands a little off the middle, so that its wake starts to swing.
  KOKKOS_FUNCTION bool is_solid(int x, int y) const {
    const double dx = x - 0.75 * height;
    const double dy = y - 0.47 * height;
    return y == 0 || y == height - 1 || dx * dx + dy * dy < radius * radius;
  }
};

/// What can be seen of a cell's populations.
struct Fluid {
  double density = 0;
  double u = 0;  // the velocity along the channel
  double v = 0;  // and across it
};

namespace d2q9 {

constexpr int directions = 9;
using Populations = Kokkos::Array<double, directions>;

// The directions are numbered like the keys of a number pad, from 0, so that 4 is at rest.
KOKKOS_FUNCTION constexpr int along(int q) { return q % 3 - 1; }
KOKKOS_FUNCTION constexpr int across(int q) { return q / 3 - 1; }
KOKKOS_FUNCTION constexpr int opposite(int q) { return directions - 1 - q; }
KOKKOS_FUNCTION constexpr double weight(int q) { return (along(q) == 0 ? 4 : 1) * (across(q) == 0 ? 4 : 1) / 36.0; }

KOKKOS_INLINE_FUNCTION Fluid fluid_of(const Populations& f) {
  const double left = f[0] + f[3] + f[6];
  const double right = f[2] + f[5] + f[8];
  const double density = left + (f[1] + f[4] + f[7]) + right;
  const double volume = 1 / density;
  return {density, (right - left) * volume, ((f[6] + f[7] + f[8]) - (f[0] + f[1] + f[2])) * volume};
}

/// The population that collisions lead to: Maxwell's distribution, to second order in the velocity.
KOKKOS_INLINE_FUNCTION double equilibrium(const Fluid& fluid, int q) {
  const double c = along(q) * fluid.u + across(q) * fluid.v;
  return weight(q) * fluid.density * (1 - 1.5 * (fluid.u * fluid.u + fluid.v * fluid.v) + c * (3 + 4.5 * c));
}

}  // namespace d2q9

template <class Space>
class LatticeBoltzmann {
 public:
  /// A step reads each population once and writes it once.
  static constexpr int bytes_per_update = 2 * sizeof(d2q9::Populations);

  /// The fluid starts with `head_start` times its steady flow: at 0 it is at rest.
  explicit LatticeBoltzmann(const Channel& channel, double head_start = 1)
      : m_channel(channel),
        m_now("populations", channel.length, channel.height),
        m_next("next populations", channel.length, channel.height) {
    start(head_start);
  }

  void start(double head_start) {
    Kokkos::parallel_for(
        "start", cells(), KOKKOS_CLASS_LAMBDA(int x, int y) {
          const Fluid fluid{1, m_channel.is_solid(x, y) ? 0 : head_start * m_channel.parabola(y), 0};
          for (int q = 0; q < d2q9::directions; ++q) m_now(x, y, q) = d2q9::equilibrium(fluid, q);
        });
  }

  /// One kernel, which a GPU only queues.
  void step() {
    const double rate = 1 / (3 * m_channel.viscosity + 0.5);
    const double force = m_channel.force();
    Kokkos::parallel_for(
        "stream and collide", cells(), KOKKOS_CLASS_LAMBDA(int x, int y) {
          using namespace d2q9;
          const Populations f = arrivals(x, y);
          if (m_channel.is_solid(x, y)) {  // what hits a solid goes back the way it came
            for (int q = 0; q < directions; ++q) m_next(x, y, q) = f[opposite(q)];
          } else if (x == 0 && m_channel.radius > 0) {  // fresh fluid, or else the cylinder would meet its own wake
            for (int q = 0; q < directions; ++q) m_next(x, y, q) = equilibrium({1, m_channel.parabola(y), 0}, q);
          } else {
            const Fluid fluid = fluid_of(f);
            for (int q = 0; q < directions; ++q) {
              m_next(x, y, q) = f[q] + rate * (equilibrium(fluid, q) - f[q]) + 3 * weight(q) * along(q) * force;
            }
          }
        });
    std::swap(m_now, m_next);
  }

  /// The fluid in each cell (x, y), on the host. Solid cells are all zero.
  auto fluid() const {
    const Kokkos::View<Fluid**, Kokkos::LayoutLeft, Space> result("fluid", m_channel.length, m_channel.height);
    measure(result);
    return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), result);
  }

  // nvcc allows a kernel only in a public function that names its return type.
  void measure(const Kokkos::View<Fluid**, Kokkos::LayoutLeft, Space>& result) const {
    Kokkos::parallel_for(
        "measure", cells(), KOKKOS_CLASS_LAMBDA(int x, int y) {
          if (m_channel.is_solid(x, y)) return;
          result(x, y) = d2q9::fluid_of(arrivals(x, y));
          result(x, y).u += m_channel.force() / 2;  // the mean of the velocities before and after the push
        });
  }

 private:
  // Each direction has an array of its own, with x running fastest, so that neighbouring threads read neighbouring
  // numbers. The policy walks the cells in the same order.
  using Lattice = Kokkos::View<double* * [d2q9::directions], Kokkos::LayoutLeft, Space>;
  using Cells = Kokkos::MDRangePolicy<Space, Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>>;

  Cells cells() const { return Cells({0, 0}, {m_channel.length, m_channel.height}); }

  KOKKOS_FUNCTION static int wrap(int i, int n) { return i < 0 ? n - 1 : i == n ? 0 : i; }

  /// The populations that stream into a cell.
  KOKKOS_FORCEINLINE_FUNCTION d2q9::Populations arrivals(int x, int y) const {
    d2q9::Populations f;
    for (int q = 0; q < d2q9::directions; ++q) {
      f[q] = m_now(wrap(x - d2q9::along(q), m_channel.length), wrap(y - d2q9::across(q), m_channel.height), q);
    }
    return f;
  }

  Channel m_channel;
  Lattice m_now;
  Lattice m_next;
};

}  // namespace example
