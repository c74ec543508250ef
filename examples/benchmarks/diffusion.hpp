// A simulation whose step is many small loops, for the benchmarks of steps. Each of its square fields has a border one
// cell wide. A step mirrors the four edges into the border and diffuses, twice for each field, and then sums an energy.
#pragma once

#include "harness.hpp"

namespace bench {

inline constexpr int field_count = 8;

/// The fields start as one mode of the grid, so that their energy after any number of steps is known.
class Diffusion {
 public:
  static constexpr double second_rate = 0.2;

  explicit Diffusion(int side) : m_side(side), m_wave_number(std::acos(-1.0) / side) {}

  BENCH_ANYWHERE double start(int i, int j) const {
    return std::cos(m_wave_number * (i - 0.5)) * std::cos(m_wave_number * (j - 0.5));
  }

  /// Begins a step, and returns its first rate. That changes from step to step, as a time step does.
  double next_rate() {
    const double rate = 0.1 + 0.01 * (m_steps++ % 10);
    m_amplitude *= decay(rate) * decay(second_rate);
    return rate;
  }

  /// The sum of a field's squares, without its border.
  double energy() const { return m_amplitude * m_amplitude * m_side * m_side / 4; }

 private:
  double decay(double rate) const { return 1 - 4 * rate * (1 - std::cos(m_wave_number)); }

  int m_side;
  double m_wave_number;
  double m_amplitude = 1;
  int m_steps = 0;
};

/// The new value of the cell at `u`, in a field whose rows lie `pitch` apart.
BENCH_ANYWHERE inline double diffused(const double* u, int pitch, double rate) {
  return u[0] + rate * (u[-pitch] + u[pitch] + u[-1] + u[1] - 4 * u[0]);
}

/// Registers a benchmark for three sides of the fields, which it reads with `field_side`.
inline auto* add_steps(void (*run)(State&)) { return add_latency("step/side", run)->Arg(64)->Arg(256)->Arg(1024); }

/// Smaller under a small --log2-size.
inline int field_side(const State& state) { return std::min(static_cast<int>(state.range(0)), square_side(large)); }

}  // namespace bench
