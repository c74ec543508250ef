// Solves A x = b by conjugate gradients with a Jacobi preconditioner, on any enabled back end.
//
//   g++ -std=c++17 -O3 -fopenmp -Iinclude examples/cg.cpp -o cg
//   nvcc -std=c++17 -O3 -x cu --extended-lambda -arch=native -Iinclude examples/cg.cpp -o cg
#include <Kokkos_Core.hpp>
#include <sporos/io/matrix_market.hpp>
#include <sporos/linalg/cg.hpp>

#include <cctype>

#include "support/example.hpp"

using sporos::linalg::SolverStatus;
template <class Space>
using Matrix = sporos::linalg::CsrMatrix<double, Space>;
template <class Space>
using Vector = Kokkos::View<double*, Space>;

struct Settings {
  std::string file;
  std::string right_hand_side;
  std::string solution;
  int size = 0;  // not given
  std::string backend;
  sporos::linalg::SolverOptions solver;
};

/// The 7-point Laplacian on an n x n x n grid, with zero beyond the boundary. It is built where it will be used.
template <class Space>
Matrix<Space> poisson_matrix(int n) {
  const int rows = n * n * n;
  const int entries = 7 * (rows - n * n) + n * n;
  const Kokkos::View<int*, Space> offsets("row offsets", rows + 1);
  const Kokkos::View<int*, Space> columns("column indices", entries);
  const Vector<Space> values("values", entries);
  Kokkos::parallel_scan(
      "poisson", Kokkos::RangePolicy<Space>(0, rows), KOKKOS_LAMBDA(int row, int& next, bool is_final) {
        const auto add = [&](int column, double value) {
          if (is_final) columns(next) = column;
          if (is_final) values(next) = value;
          ++next;
        };
        for (int stride : {n * n, n, 1}) {
          if (row / stride % n > 0) add(row - stride, -1);
        }
        add(row, 6);
        for (int stride : {1, n, n * n}) {
          if (row / stride % n < n - 1) add(row + stride, -1);
        }
        if (is_final) offsets(row + 1) = next;
      });
  return Matrix<Space>(rows, rows, offsets, columns, values);
}

/// The file's vector, or else A * ones.
template <class Space>
Vector<Space> right_hand_side(const Matrix<Space>& a, const std::string& file) {
  if (!file.empty()) return sporos::io::read_matrix_market<Vector<Space>>(file);
  const Vector<Space> ones("ones", a.num_columns());
  const Vector<Space> b("right-hand side", a.num_rows());
  Kokkos::deep_copy(ones, 1.0);
  sporos::linalg::spmv(a, ones, b);
  if (sporos::linalg::norm_inf(b) == 0) {
    std::fputs("cg: A * ones is zero, so x = 0 is a solution, and the matrix is singular.\n", stderr);
  }
  return b;
}

std::string advice_for(SolverStatus status) {
  switch (status) {
    case SolverStatus::stagnated:
      return "rounding errors keep the residual from falling further; raise --tolerance";
    case SolverStatus::not_positive_definite:
      return "breakdown: the matrix is not positive definite";
    case SolverStatus::not_finite:
      return "breakdown: a NaN or an infinity arose";
    default:
      return "raise --max-iterations, and check that the matrix is symmetric positive definite";
  }
}

template <class Space>
void solve(const Settings& settings) {
  const Matrix<Space> a = settings.file.empty() ? poisson_matrix<Space>(settings.size > 0 ? settings.size : 64)
                                                : sporos::io::read_matrix_market<Matrix<Space>>(settings.file);
  const int rows = a.num_rows();
  if (rows != a.num_columns() || rows == 0) {
    throw std::runtime_error("the matrix is " + std::to_string(rows) + " x " + std::to_string(a.num_columns()) +
                             ", but must be square and not empty.");
  }
  std::printf("back end: %s\n", Space::name());
  std::printf("matrix: %s, %d rows, %d entries\n",
              settings.file.empty() ? "3D Poisson" : example::printable(settings.file).c_str(), rows, a.num_entries());
  std::fflush(stdout);

  const Vector<Space> b = right_hand_side(a, settings.right_hand_side);
  if (b.size() != static_cast<std::size_t>(rows)) {
    throw std::runtime_error("the right-hand side has " + std::to_string(b.size()) + " values, but the matrix has " +
                             std::to_string(rows) + " rows.");
  }
  const Vector<Space> x("solution", rows);

  const Kokkos::Timer timer;
  const auto result = sporos::linalg::conjugate_gradients(
      a, b, x, settings.solver, [progress = example::Progress()](int iteration, double residual) mutable {
        progress.show("iteration %d, residual %.1e", iteration, residual);
      });
  const double seconds = timer.seconds();

  // An iteration must move the matrix once, and a vector twelve times.
  const double bytes_per_iteration = 12.0 * a.num_entries() + (4.0 + 12 * 8) * rows;
  std::printf("iterations: %d\n", result.iterations);
  std::printf("relative residual: %.3e\n", result.residual);
  std::printf("time: %.6f s\n", seconds);
  std::printf("bandwidth: %.2f GB/s\n", 1e-9 * bytes_per_iteration * result.iterations / seconds);
  if (result.status != SolverStatus::converged) {
    throw example::Failure("did not converge after " + std::to_string(result.iterations) +
                           " iterations: " + advice_for(result.status) + ".");
  }
  if (!settings.solution.empty()) sporos::io::write_matrix_market(settings.solution, x);
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

void solve_on_chosen_backend(const Settings& settings) {
  using Default = Kokkos::DefaultExecutionSpace;
  if (!settings.file.empty() && settings.size > 0) throw std::runtime_error("give either a file or --size, not both.");
  const std::string backend = lower_case(settings.backend);
  if (backend.empty() || backend == lower_case(Default::name())) return solve<Default>(settings);
  std::string enabled = "serial";
  if (backend == "serial") return solve<Kokkos::Serial>(settings);
#if defined(KOKKOS_ENABLE_HPX)
  enabled += " or hpx";
  if (backend == "hpx") return solve<Kokkos::Experimental::HPX>(settings);
#endif
#if defined(KOKKOS_ENABLE_THREADS)
  enabled += " or threads";
  if (backend == "threads") return solve<Kokkos::Threads>(settings);
#endif
#if defined(KOKKOS_ENABLE_OPENMP)
  enabled += " or openmp";
  if (backend == "openmp") return solve<Kokkos::OpenMP>(settings);
#endif
  if (!std::is_same_v<Default, Kokkos::DefaultHostExecutionSpace>) {
    enabled += " or gpu";
    if (backend == "gpu") return solve<Default>(settings);
  }
  example::reject("--backend", settings.backend, enabled + " in this build");
}

int main(int argc, char* argv[]) {
  constexpr int largest_size = 674;  // beyond it, an int cannot count the entries
  Settings settings;
  return example::run(
      argc, argv, "Solves A x = b by Jacobi-preconditioned conjugate gradients.",
      {example::operand("FILE.mtx", settings.file, "a symmetric positive definite A, in place of a 3D Poisson problem"),
       example::count("--size", settings.size, 1, largest_size,
                      "points along each side of the Poisson grid (default 64)"),
       example::text("--rhs", "FILE.mtx", settings.right_hand_side, "b, as one column (default: A * ones)"),
       example::text("--output", "FILE.mtx", settings.solution, "where x goes, if the solve converges"),
       example::text("--backend", "NAME", settings.backend,
                     "serial, hpx, threads, openmp or gpu (default: the last of these that is enabled)"),
       example::number("--tolerance", settings.solver.tolerance, 0, 1, "stop when |b - A x| <= X |b|"),
       example::count("--max-iterations", settings.solver.max_iterations, 1, 1'000'000'000,
                      "give up after N iterations")},
      [&] { solve_on_chosen_backend(settings); });
}
