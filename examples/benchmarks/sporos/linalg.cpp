// sporos::linalg. Each benchmark also runs on a baseline library if the build has one, with the same data and checks.
#include <sporos/linalg/blas1.hpp>
#include <sporos/linalg/gemm.hpp>
#include <sporos/linalg/gemv.hpp>
#include <sporos/linalg/spmv.hpp>

#include "../views.hpp"

#if defined(KOKKOS_ENABLE_CUDA)
#include "linalg_cuda.hpp"
#elif defined(BENCH_EIGEN)
#include "linalg_eigen.hpp"
#endif

namespace bench {
namespace {

namespace la = sporos::linalg;
using Csr = la::CsrMatrix<double>;

struct Sporos {
  static constexpr const char* name = "sporos";

  template <class T, class X>
  static void scal(T alpha, const X& x) {
    la::scal(alpha, x);
  }
  template <class T, class X>
  static void axpy(T alpha, const X& x, const X& y) {
    la::axpy(alpha, x, y);
  }
  template <class X>
  static auto dot(const X& x, const X& y) {
    return la::dot(x, y);
  }
  template <class X>
  static auto norm2(const X& x) {
    return la::norm2(x);
  }
  template <class A, class X>
  static void gemv(const A& a, const X& x, const X& y) {
    la::gemv(1, a, x, 0, y);
  }
  template <class A>
  static void gemm(const A& a, const A& b, const A& c) {
    la::gemm(1, a, b, 0, c);
  }
  static void measure_spmv(State& state, const Csr& a, const Vector& x, const Vector& y) {
    measure(state, [&] { la::spmv(a, x, y); });
  }
};

/// Ones and zeros, with so few ones that a float can count them.
template <class T>
Kokkos::View<T*> sparse_ones() {
  const Kokkos::View<T*> x("x", large);
  Kokkos::parallel_for(large / 64, KOKKOS_LAMBDA(int i) { x(64 * i + i % 64) = 1; });
  return x;
}

template <class Library, class T>
void scal(State& state) {
  const Library library{};
  const auto x = filled<Kokkos::View<T*>>(1, large);
  const double calls = measure(state, [&] { library.scal(T(-1), x); });
  expect(state, sum_of(x), std::pow(-1, calls) * large);
}

template <class Library, class T>
void axpy(State& state) {
  const Library library{};
  const auto x = filled<Kokkos::View<T*>>(1, large), y = filled<Kokkos::View<T*>>(0, large);
  const double calls = measure(state, [&] { library.axpy(T(2), x, y); });
  expect(state, sum_of(y), 2 * calls * large);
}

template <class Library, class T>
void dot(State& state) {
  const Library library{};
  const auto x = sparse_ones<T>(), y = filled<Kokkos::View<T*>>(2, large);
  T result = 0;
  measure(state, [&] {
    result = library.dot(x, y);
    benchmark::DoNotOptimize(&result);
  });
  expect(state, result, large / 32.0);
}

template <class Library, class T>
void norm2(State& state) {
  const Library library{};
  const auto x = sparse_ones<T>();
  T result = 0;
  measure(state, [&] {
    result = library.norm2(x);
    benchmark::DoNotOptimize(&result);
  });
  expect(state, result, std::sqrt(large / 64.0), 1e-5);
}

/// With `Rows` or `Columns`, the matrix has that many. Otherwise it is square.
template <class Library, class T, class Layout, int Rows = 0, int Columns = 0>
void gemv(State& state) {
  const Library library{};
  const int m = Rows > 0 ? Rows : Columns > 0 ? large / Columns : square_side(large), n = large / m;
  const auto a = filled<Kokkos::View<T**, Layout>>(2, m, n);
  const auto x = filled<Kokkos::View<T*>>(3, n), y = filled<Kokkos::View<T*>>(0, m);
  measure(state, [&] { library.gemv(a, x, y); });
  expect(state, sum_of(y), 6.0 * m * n);
}

template <class Library, class T>
void gemm(State& state) {
  const Library library{};
  const int n = square_side(large / (on_gpu ? 8.0 : 64.0));
  using Matrix = Kokkos::View<T**>;
  const auto a = filled<Matrix>(2, n, n), b = filled<Matrix>(3, n, n), c = filled<Matrix>(0, n, n);
  measure(state, [&] { library.gemm(a, b, c); });
  expect(state, sum_of(c), 6.0 * n * n * n);
}

/// The periodic operator of 7 or 27 points on a cube.
template <int Points>
struct Stencil {
  int side = cube_side(large / (Points + 5.0));
  int rows = side * side * side;

  KOKKOS_FUNCTION int length(int /*row*/) const { return Points; }
  KOKKOS_FUNCTION int column(int row, int k, int /*length*/) const {
    constexpr int faces[] = {4, 10, 12, 13, 14, 16, 22};
    return neighbour(row, Points == 7 ? faces[k] : k, side);
  }
};

/// The share of rows with more than k entries falls as k^-1.2. Each row's columns are spread over the whole matrix.
struct PowerLaw {
  int rows = large / 32;

  KOKKOS_FUNCTION int length(int row) const {
    return static_cast<int>(Kokkos::min(3 * Kokkos::pow(1 - scrambled(row), -1 / 1.2), 1.0 * rows));
  }
  KOKKOS_FUNCTION int column(int row, int k, int length) const {
    return static_cast<int>((k + scrambled((row + 1ULL) << 32 | k)) / length * (rows - 1));
  }
};

template <class Pattern>
Csr matrix_with(const Pattern& pattern) {
  const Kokkos::View<int*> offsets("offsets", pattern.rows + 1);
  int entries = 0;
  Kokkos::parallel_scan(
      pattern.rows,
      KOKKOS_LAMBDA(int row, int& end, bool is_final) {
        end += pattern.length(row);
        if (is_final) offsets(row + 1) = end;
      },
      entries);
  const Kokkos::View<int*> columns("columns", entries);
  Kokkos::parallel_for(
      pattern.rows, KOKKOS_LAMBDA(int row) {
        const int length = offsets(row + 1) - offsets(row);
        for (int k = 0; k < length; ++k) columns(offsets(row) + k) = pattern.column(row, k, length);
      });
  return {pattern.rows, pattern.rows, offsets, columns, scattered_positions(entries)};
}

/// The largest relative error in y = A x.
double product_error(const Csr& a, const Vector& x, const Vector& y) {
  double largest = 0;
  Kokkos::parallel_reduce(
      a.num_rows(),
      KOKKOS_LAMBDA(int row, double& error) {
        double sum = 0;
        for (int k = a.row_offsets()(row); k < a.row_offsets()(row + 1); ++k)
          sum += a.values()(k) * x(a.column_indices()(k));
        error = Kokkos::isnan(y(row)) ? 1 : Kokkos::max(error, Kokkos::abs(y(row) / sum - 1));
      },
      Kokkos::Max<double>(largest));
  return largest;
}

template <class Library, class Pattern>
void spmv(State& state) {
  const Csr a = matrix_with(Pattern());
  const Vector x = scattered_positions(a.num_rows()), y("y", a.num_rows());
  Library::measure_spmv(state, a, x, y);
  expect(state, 1 + product_error(a, x, y), 1);
}

template <class Library>
bool add_all() {
  using Left = Kokkos::LayoutLeft;
  using Right = Kokkos::LayoutRight;
  const std::pair<const char*, void (*)(State&)> cases[] = {
      {"scal_double", scal<Library, double>},
      {"scal_float", scal<Library, float>},
      {"axpy_double", axpy<Library, double>},
      {"axpy_float", axpy<Library, float>},
      {"dot_double", dot<Library, double>},
      {"dot_float", dot<Library, float>},
      {"norm2_double", norm2<Library, double>},
      {"norm2_float", norm2<Library, float>},
      {"gemv_left_double", gemv<Library, double, Left>},
      {"gemv_left_float", gemv<Library, float, Left>},
      {"gemv_right_double", gemv<Library, double, Right>},
      {"gemv_right_float", gemv<Library, float, Right>},
      {"gemv_left_32_columns", gemv<Library, double, Left, 0, 32>},
      {"gemv_right_32_columns", gemv<Library, double, Right, 0, 32>},
      {"gemv_left_32_rows", gemv<Library, double, Left, 32>},
      {"gemv_right_32_rows", gemv<Library, double, Right, 32>},
      {"gemm_double", gemm<Library, double>},
      {"gemm_float", gemm<Library, float>},
      {"spmv_7_point", spmv<Library, Stencil<7>>},
      {"spmv_27_point", spmv<Library, Stencil<27>>},
      {"spmv_power_law", spmv<Library, PowerLaw>},
  };
  for (const auto& [name, run] : cases) add((std::string("linalg/") + name + "/" + Library::name).c_str(), run);
  return true;
}

const bool has_sporos = add_all<Sporos>();
#if defined(KOKKOS_ENABLE_CUDA) || defined(BENCH_EIGEN)
const bool has_baseline = add_all<Baseline>();
#endif

}  // namespace
}  // namespace bench
