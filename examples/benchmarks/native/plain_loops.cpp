// The same work as plain loops: on OpenMP's threads where that is on, and otherwise on one core.
#include <memory>
#include <vector>

#include "../diffusion.hpp"

namespace bench {
namespace {

/// Not a vector, which would touch every page from one thread.
template <class T>
std::unique_ptr<T[]> filled(T value, int n) {
  std::unique_ptr<T[]> array(new T[n]);
  T* const data = array.get();
#pragma omp parallel for
  for (int i = 0; i < n; ++i) data[i] = value;
  return array;
}

template <class T>
double sum_of(const T* x, int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; ++i) sum += x[i];
  return sum;
}

/// Times `loop(pointers...)`. The compiler may merge no two of its calls.
template <class Loop, class... Arrays>
double measure_on(State& state, const Loop& loop, const Arrays&... arrays) {
  return measure(state, [&] {
    loop(arrays.get()...);
    benchmark::ClobberMemory();
  });
}

template <class T>
void triad(State& state) {
  const int n = large;
  const auto out = filled<T>(0, n);
  const auto loop = [n](T* a, const T* b, const T* c) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) a[i] = b[i] + T(3) * c[i];
  };
  measure_on(state, loop, out, filled<T>(1, n), filled<T>(2, n));
  expect(state, sum_of(out.get(), n), 7.0 * n);
}

template <class T>
void dot(State& state, int n) {
  double result = 0;
  const auto loop = [n, &result](const T* x, const T* y) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; ++i) sum += x[i] * y[i];
    result = sum;
    benchmark::DoNotOptimize(&result);
  };
  measure_on(state, loop, filled<T>(2, n), filled<T>(3, n));
  expect(state, result, 6.0 * n);
}

void axpy(State& state) {
  const int n = swept_size(state);
  const auto out = filled(0.0, n);
  const auto loop = [n](const double* x, double* y) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) y[i] += 0.5 * x[i];
  };
  const double calls = measure_on(state, loop, filled(2.0, n), out);
  expect(state, sum_of(out.get(), n), calls * n);
}

void box_axpy(State& state, int points) {
  const int m = square_side(points);
  const auto out = filled(0.0, m * m);
  const auto loop = [m](const double* x, double* y) {
#pragma omp parallel for
    for (int i = 0; i < m; ++i) {
      for (int j = 0; j < m; ++j) y[i * m + j] += 0.5 * x[i * m + j];
    }
  };
  const double calls = measure_on(state, loop, filled(2.0, m * m), out);
  expect(state, sum_of(out.get(), m * m), calls * m * m);
}

void stencil(State& state) {
  const int e = cube_side(large), plane = e * e;
  const auto out = filled(0.0, e * plane);
  const auto loop = [e, plane](const double* u, double* v) {
#pragma omp parallel for collapse(2)
    for (int i = 1; i < e - 1; ++i) {
      for (int j = 1; j < e - 1; ++j) {
        for (int at = i * plane + j * e + 1; at < i * plane + j * e + e - 1; ++at) {
          v[at] =
              0.25 * u[at] + 0.125 * (u[at - plane] + u[at + plane] + u[at - e] + u[at + e] + u[at - 1] + u[at + 1]);
        }
      }
    }
  };
  measure_on(state, loop, filled(1.0, e * plane), out);
  expect(state, sum_of(out.get(), e * plane), std::pow(e - 2, 3));
}

void launch(State& state) {
  const auto out = filled(0.0, small);
  const auto loop = [](double* x) {
#pragma omp parallel for
    for (int i = 0; i < small; ++i) x[i] += 1;
  };
  const double calls = measure_on(state, loop, out);
  expect(state, sum_of(out.get(), small), calls * small);
}

void mirror_edge(double* border, int n, int stride, int inwards) {
#pragma omp parallel for
  for (int k = 0; k < n * stride; k += stride) border[k] = border[k + inwards];
}

void diffuse(double* u, double* next, int n, double rate) {
  const int pitch = n + 2, bottom = (n + 1) * pitch;
  mirror_edge(u + 1, n, 1, pitch);
  mirror_edge(u + bottom + 1, n, 1, -pitch);
  mirror_edge(u + pitch, n, pitch, 1);
  mirror_edge(u + pitch + n + 1, n, pitch, -1);
#pragma omp parallel for
  for (int row = pitch; row < bottom; row += pitch) {
    for (int at = row + 1; at <= row + n; ++at) next[at] = diffused(u + at, pitch, rate);
  }
}

void steps(State& state) {
  const int n = field_side(state), pitch = n + 2;
  Diffusion diffusion(n);
  const auto spare = filled(0.0, pitch * pitch);
  std::vector<std::unique_ptr<double[]>> fields(field_count);
  for (auto& field : fields) {
    field = filled(0.0, pitch * pitch);
    for (int at = 0; at < pitch * pitch; ++at) field[at] = diffusion.start(at / pitch, at % pitch);
  }
  const double* const last = fields.back().get();
  double energy = 0;
  measure(state, [&] {
    const double rate = diffusion.next_rate();
    for (const auto& field : fields) {
      diffuse(field.get(), spare.get(), n, rate);
      diffuse(spare.get(), field.get(), n, Diffusion::second_rate);
    }
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int row = pitch; row <= n * pitch; row += pitch) {
      for (int at = row + 1; at <= row + n; ++at) sum += last[at] * last[at];
    }
    energy = sum;
  });
  expect(state, energy, diffusion.energy());
}

const auto cases = {
    add_steps(steps),
    add("core/triad_f64", triad<double>),
    add("core/triad_f32", triad<float>),
    add("core/dot_f64", [](State& state) { dot<double>(state, large); }),
    add("core/dot_f32", [](State& state) { dot<float>(state, large); }),
    add("core/md2_axpy", [](State& state) { box_axpy(state, large); }),
    add("core/md3_stencil", stencil),
    add_latency("core/for_10k", launch),
    add_sweep("axpy/range", axpy),
    add_sweep("axpy/box", [](State& state) { box_axpy(state, swept_size(state)); }),
    add_sweep("dot/range", [](State& state) { dot<double>(state, swept_size(state)); }),
};

}  // namespace

void wait() {}

}  // namespace bench

int main(int argc, char* argv[]) { return bench::run_all(argc, argv, false); }
