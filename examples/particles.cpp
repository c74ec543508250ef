// A particle-in-cell code in one dimension. Two beams of electrons pass through each other, bunch, and roll up.
//
// The electrons move over fixed ions, on a line whose ends are joined. Times are in inverse plasma frequencies, and the
// beams have the speeds 1 and -1.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>

#include "support/example.hpp"
#include "support/figure.hpp"

constexpr double wave_number = 0.6123724357;                      // the root of 3/8: this wave grows fastest,
constexpr double growth_rate = 0.3535533906;                      // at the root of 1/8
constexpr double period = 2 * Kokkos::numbers::pi / wave_number;  // the length of the line
constexpr double thermal_speed = 0.08;
constexpr int cells = 64;
constexpr double dx = period / cells;
constexpr double dt = 0.1;
constexpr int early_steps = 50;  // until then the wave is small, and grows exponentially

KOKKOS_FUNCTION double wrap(double x) { return x - period * Kokkos::floor(x / period); }

/// Cell c lies between the nodes c and c + 1. The remainder is for an x that was rounded up to `period`.
KOKKOS_FUNCTION int cell_of(double x) { return static_cast<int>(x / dx) % cells; }

struct Plasma {
  int n;
  Kokkos::View<double*> x{"position", n};
  Kokkos::View<double*> v{"velocity", n};
  Kokkos::View<double*> charge{"charge at each node", cells};
  Kokkos::View<double*> field{"field in each cell", cells};
  Kokkos::Experimental::ScatterView<double*> scatter{charge};
  double mean_field = 0;
  double field_energy = 0;  // for each electron, like the kinetic energy

  /// Even beams with Gaussian velocities, and a ripple in the shape of the growing wave.
  void start(int seed) const {
    const Kokkos::Random_XorShift64_Pool<> pool(seed);
    Kokkos::parallel_for(
        "start", n, KOKKOS_CLASS_LAMBDA(int i) {
          const double beam = i % 2 == 0 ? 1 : -1;
          const double place = (i + 0.5) * period / n;
          const Kokkos::complex<double> rate(growth_rate, wave_number * beam);  // as this beam sees the wave
          const auto ripple = Kokkos::polar(0.02, wave_number * place - Kokkos::numbers::pi / 2) / (rate * rate);
          x(i) = wrap(place + ripple.real());
          auto random = pool.get_state();  // a generator that no other thread has
          v(i) = random.normal(beam + (rate * ripple).real(), thermal_speed);
          pool.free_state(random);
        });
  }

  /// Each electron shares its charge between the two nearest nodes. Many threads add to each node, which a ScatterView
  /// makes safe: with a copy for each thread on a CPU, and with atomics on a GPU.
  void deposit() {
    Kokkos::deep_copy(charge, 0.0);
    scatter.reset_except(charge);
    Kokkos::parallel_for(
        "deposit", n, KOKKOS_CLASS_LAMBDA(int i) {
          const int cell = cell_of(x(i));
          const double across = x(i) / dx - Kokkos::floor(x(i) / dx);
          auto nodes = scatter.access();
          nodes(cell) -= (1 - across) * period / n;
          nodes((cell + 1) % cells) -= across * period / n;
        });
    Kokkos::Experimental::contribute(charge, scatter);
  }

  /// By Gauss's law the field is the sum of all charge to the left, ions included, less its own mean.
  void solve() {
    Kokkos::parallel_scan(
        "field", cells, KOKKOS_CLASS_LAMBDA(int c, double& sum, bool is_final) {
          sum += charge(c) + dx;
          if (is_final) field(c) = sum;
        });
    double mean_square = 0;
    Kokkos::parallel_reduce(
        "mean field", cells,
        KOKKOS_CLASS_LAMBDA(int c, double& sum, double& squares) {
          sum += field(c) / cells;
          squares += field(c) * field(c) / cells;
        },
        mean_field, mean_square);
    field_energy = (mean_square - mean_field * mean_field) / 2;
  }

  void push() const {
    Kokkos::parallel_for(
        "push", n, KOKKOS_CLASS_LAMBDA(int i) {
          v(i) -= (field(cell_of(x(i))) - mean_field) * dt;
          x(i) = wrap(x(i) + v(i) * dt);
        });
  }

  double energy() const {
    double sum = 0;
    Kokkos::parallel_reduce("energy", n, KOKKOS_CLASS_LAMBDA(int i, double& part) { part += v(i) * v(i) / 2; }, sum);
    return sum / n + field_energy;
  }

  double total_charge() const {
    double sum = 0;
    Kokkos::parallel_reduce("charge", cells, KOKKOS_CLASS_LAMBDA(int c, double& part) { part += charge(c); }, sum);
    return sum;
  }
};

/// Phase space: position to the right, velocity upwards, and a colour for each beam.
void draw(const Plasma& plasma, const std::string& path) {
  const auto x = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), plasma.x);
  const auto v = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), plasma.v);
  const auto blue_and_orange = [](double t) { return t < 0.5 ? example::hue(0.6) : example::glow(0.8); };
  example::Figure figure(500, 300, {"position", 0, period}, {"velocity", -2.7, 2.7}, {"first velocity", -2, 2},
                         blue_and_orange);
  for (int i = 0; i < plasma.n; i += 2 * (plasma.n / 100'000) + 1) {  // an odd stride meets both beams
    figure.plot(x(i), v(i), i % 2 == 0 ? 1 : -1);
  }
  figure.save(path);
}

void simulate(int n, int steps, int seed, const std::string& picture) {
  Plasma plasma{n};
  plasma.start(seed);
  const double first_energy = plasma.energy();

  std::vector<double> wave;
  const double seconds = example::timed_steps(steps, [&](int step) {
    plasma.deposit();
    plasma.solve();
    plasma.push();
    if (step < early_steps) wave.push_back(std::sqrt(plasma.field_energy));
  });
  example::print_time(seconds);
  std::printf("pushes a second: %.1f million\n", 1e-6 * n * steps / seconds);
  draw(plasma, picture);

  example::check("charge of electrons over ions", plasma.total_charge() / period, -1, 1e-10);
  example::check("energy over its first value", plasma.energy() / first_energy, 1, 0.02);
  example::check("growth rate", std::log(wave.back() / wave.front()) / ((early_steps - 1) * dt), growth_rate, 0.025);
}

int main(int argc, char* argv[]) {
  int particles = 500'000;
  int steps = 170;
  int seed = 1;
  std::string picture = "particles";
  return example::run(argc, argv, "Runs the two-stream instability, and checks charge, energy and the rate of growth.",
                      {example::count("--particles", particles, 50'000, 1'000'000'000, "electrons"),
                       example::count("--steps", steps, early_steps, 1'000'000'000, "time steps"),
                       example::count("--seed", seed, 0, 1'000'000'000, "chooses the random velocities"),
                       example::picture_option(picture)},
                      [&] { simulate(particles, steps, seed, picture); });
}
