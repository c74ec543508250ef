// Four kinds of work over a sweep of sizes: on the CPU, on the GPU, and where with_best_space puts them.
#include <sporos/best_space.hpp>
#include <sporos/linalg/cg.hpp>

#include "../../lattice_boltzmann.hpp"
#include "../views.hpp"

namespace bench {
namespace {

using sporos::Work;
using Cpu = Kokkos::DefaultHostExecutionSpace;
using Gpu = Kokkos::DefaultExecutionSpace;

// Each kind has `run`, its work in the built-in kinds, and `result`, which is 1 after any number of runs.

template <class Space>
struct Vectors {
  using Doubles = Kokkos::View<double*, Space>;
  explicit Vectors(int n) : all(0, n), x(filled<Doubles>(1, n)), y(filled<Doubles>(1, n)) {}

  Kokkos::RangePolicy<Space> all;
  Doubles x, y;
};

template <class Space>
struct Axpy : Vectors<Space> {
  using Vectors<Space>::Vectors;
  static Work work(double n) { return Work::loop(24 * n); }

  void run() {
    const auto from = this->x, to = this->y;
    Kokkos::parallel_for(this->all, KOKKOS_LAMBDA(int i) { to(i) += 2 * from(i); });
    ++runs;
  }
  double result() const { return sporos::linalg::dot(this->x, this->y) / (1 + 2 * runs) / this->x.size(); }

  double runs = 0;
};

template <class Space>
struct Dot : Vectors<Space> {
  using Vectors<Space>::Vectors;
  static Work work(double n) { return Work::reduction(16 * n); }

  void run() {
    const auto a = this->x, b = this->y;
    Kokkos::parallel_reduce(this->all, KOKKOS_LAMBDA(int i, double& partial) { partial += a(i) * b(i); }, sum);
  }
  double result() const { return sum / this->x.size(); }

  double sum = 0;
};

/// Ten iterations on the matrix (-1, 2, -1), which are too few to converge.
template <class Space>
struct Cg : Vectors<Space> {
  static constexpr int iterations = 10;

  static Work work(double n) {
    const Work iteration = Work::reduction(56 * n) + Work::reduction(32 * n) + Work::loop(48 * n);
    const Work restart = Work::loop(56 * n) + Work::reduction(40 * n);
    return 2 * Work::loop(8 * n) + 3 * Work::reduction(40 * n) + iterations * iteration + 2 * restart;
  }

  explicit Cg(int n) : Vectors<Space>(n) { assemble(n); }

  void assemble(int n) {
    const Kokkos::View<int*, Space> offsets("offsets", n + 1), columns("columns", 3 * n - 2);
    const Kokkos::View<double*, Space> values("values", 3 * n - 2);
    Kokkos::parallel_for(
        this->all, KOKKOS_LAMBDA(int i) {
          for (int j = Kokkos::max(i - 1, 0); j <= Kokkos::min(i + 1, n - 1); ++j) {
            columns(2 * i + j) = j;
            values(2 * i + j) = i == j ? 2 : -1;
            if (j >= i) offsets(i + 1) = 2 * i + j + 1;
          }
        });
    a = {n, n, offsets, columns, values};
  }

  void run() {
    Kokkos::deep_copy(Space(), this->x, 0);
    done = sporos::linalg::conjugate_gradients(a, this->y, this->x, {0, iterations}).iterations;
  }
  double result() const { return double(done) / iterations; }

  sporos::linalg::CsrMatrix<double, Space> a;
  int done = 0;
};

/// Ten steps in a channel that is 16 cells high.
template <class Space>
struct Flow {
  static constexpr int steps = 10;
  static constexpr int height = 16;

  static Work work(double n) { return steps * Work::loop(example::LatticeBoltzmann<Space>::bytes_per_update * n); }

  explicit Flow(int n) : solver({n / height, height}) {}
  void run() {
    for (int step = 0; step < steps; ++step) solver.step();
  }
  double result() const { return std::round(100 * solver.fluid()(0, height / 2).density) / 100; }

  example::LatticeBoltzmann<Space> solver;
};

constexpr int least = 100;
constexpr int most = 3'000'000;

template <template <class> class Kind>
Work own_model(double n) {
  static const sporos::CostModel model(least, std::min(most, large), [](auto space, std::int64_t size) {
    return [kind = Kind<decltype(space)>(int(size))]() mutable { kind.run(); };
  });
  return model(n);
}

template <class Kind, class Space>
void alone(State& state) {
  Kind kind(swept_size(state));
  measure(state, [&] {
    kind.run();
    Space().fence();
  });
  expect(state, kind.result(), 1);
}

/// The data is on both sides already, and each call pays for the choice.
template <template <class> class Kind, Work (*Estimate)(double)>
void chosen(State& state) {
  const int n = swept_size(state);
  Kind<Cpu> on_host(n);
  Kind<Gpu> on_device(n);
  const auto run = [&](auto space) { std::is_same_v<decltype(space), Cpu> ? on_host.run() : on_device.run(); };
  measure(state, [&] { sporos::with_best_space(Estimate(n), run); });
  const bool took_gpu = sporos::prefers_gpu(Estimate(n));
  state.counters["gpu"] = took_gpu;
  expect(state, took_gpu ? on_device.result() : on_host.result(), 1);
}

/// The sizes lie between those that a model measures. Without a GPU there is nothing to choose.
template <template <class> class Kind>
bool add_sweeps(const std::string& name) {
  if (!on_gpu) return false;
  const std::pair<const char*, void (*)(State&)> ways[] = {{"/cpu", alone<Kind<Cpu>, Cpu>},
                                                           {"/gpu", alone<Kind<Gpu>, Gpu>},
                                                           {"/built_in", chosen<Kind, Kind<Cpu>::work>},
                                                           {"/own_model", chosen<Kind, own_model<Kind>>}};
  for (const auto& [way, run] : ways) {
    auto* const sweep = add(("best_space/" + name + way).c_str(), run);
    for (int n = 288; n <= most; n *= 2) sweep->Arg(n);
  }
  return true;
}

const auto cases = {add_sweeps<Axpy>("axpy"), add_sweeps<Dot>("dot"), add_sweeps<Cg>("cg"),
                    add_sweeps<Flow>("lattice_boltzmann")};

}  // namespace
}  // namespace bench
