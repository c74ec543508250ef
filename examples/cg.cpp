// Solves A x = A * ones by conjugate gradients with a Jacobi preconditioner, on any enabled back end.
//
//   g++ -std=c++17 -O3 -fopenmp -Iinclude examples/cg.cpp -o cg
//   nvcc -std=c++17 -O3 -x cu --extended-lambda -arch=native -Iinclude examples/cg.cpp -o cg
#include <Kokkos_Core.hpp>
#include <sporos/io/matrix_market.hpp>
#include <sporos/linalg/spmv.hpp>

#include <unistd.h>

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

template <class Space>
using Matrix = sporos::linalg::CsrMatrix<double, Space>;
template <class Space>
using Vector = Kokkos::View<double*, Space>;
template <class Space>
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>;

// ---- The command line ----

constexpr const char* usage = R"(Usage: cg [FILE.mtx] [OPTION]...

Solves A x = A * ones by Jacobi-preconditioned conjugate gradients. A is a symmetric
positive definite matrix in a Matrix Market file, or else a 3D Poisson problem.

  --size N            points along each side of the Poisson grid (default 64)
  --backend NAME      serial, openmp or gpu (default: the last of these that is enabled)
  --tolerance X       stop when |b - A x| <= X |b| (default 1e-8)
  --max-iterations N  give up after N iterations (default 50000)
  --help              print this text; --kokkos-help lists the flags of the library

The exit status is 0 if it converged, 1 if it did not, and 2 for bad input.
)";

struct Options {
  std::optional<std::string> file;
  std::optional<int> size;
  std::optional<std::string> backend;
  double tolerance = 1e-8;
  int max_iterations = 50000;
  bool wants_help = false;
};

/// The user's text, fit to be shown on a terminal.
std::string printable(std::string text) {
  for (char& character : text) character = character >= ' ' && character <= '~' ? character : '?';
  return text;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

[[noreturn]] void reject(const std::string& option, const std::string& value, const std::string& wanted) {
  throw std::runtime_error(option + " is \"" + printable(value) + "\", but must be " + wanted + ".");
}

/// NaN unless all of `text` is a number.
double to_number(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' ? number : std::nan("");
}

int to_count(const std::string& option, const std::string& text, int most) {
  const double count = to_number(text);
  if (count >= 1 && count <= most && count == std::floor(count)) return static_cast<int>(count);
  reject(option, text, "a whole number from 1 to " + std::to_string(most));
}

double to_fraction(const std::string& option, const std::string& text) {
  const double fraction = to_number(text);
  if (fraction > 0 && fraction < 1) return fraction;
  reject(option, text, "a number between 0 and 1");
}

Options parse_options(int argc, char* argv[]) {
  constexpr int largest_size = 674;  // beyond it, an int cannot count the entries
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    const std::string name = argument.substr(0, argument.find('='));
    const auto value = [&]() -> std::string {
      if (name != argument) return argument.substr(name.size() + 1);
      if (i + 1 == argc) throw std::runtime_error(name + " needs a value.");
      return argv[++i];
    };
    if (argument == "--help" || argument == "-h") {
      options.wants_help = true;
    } else if (name == "--size") {
      options.size = to_count(name, value(), largest_size);
    } else if (name == "--backend") {
      options.backend = lower_case(value());
    } else if (name == "--tolerance") {
      options.tolerance = to_fraction(name, value());
    } else if (name == "--max-iterations") {
      options.max_iterations = to_count(name, value(), 1'000'000'000);
    } else if (argument[0] == '-' || options.file) {
      throw std::runtime_error("unexpected argument \"" + printable(argument) + "\". Try --help.");
    } else {
      options.file = argument;
    }
  }
  if (options.file && options.size) throw std::runtime_error("give either a file or --size, not both.");
  return options;
}

// ---- The problem ----

/// The 7-point Laplacian on an n x n x n grid, with zero beyond the boundary. It is built where it will be used.
template <class Space>
Matrix<Space> poisson_matrix(int n) {
  const int rows = n * n * n;
  const int entries = 7 * (rows - n * n) + n * n;
  const Kokkos::View<int*, Space> offsets("row offsets", rows + 1);
  const Kokkos::View<int*, Space> columns("column indices", entries);
  const Vector<Space> values("values", entries);
  Kokkos::parallel_scan(
      "poisson", Range<Space>(0, rows), KOKKOS_LAMBDA(int row, int& next, bool is_final) {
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

template <class Space>
KOKKOS_FUNCTION double diagonal_entry(const Matrix<Space>& a, int row) {
  for (int k = a.row_offsets()(row); k < a.row_offsets()(row + 1); ++k) {
    if (a.column_indices()(k) == row) return a.values()(k);
  }
  return 0;
}

/// Throws if a row has `fault`, which `has_fault(row)` tests on the device. Rows are numbered from 1, as in a file.
template <class Space, class Test>
void check_rows(int rows, const char* fault, const Test& has_fault) {
  int first = 0;
  Kokkos::parallel_reduce(
      "check rows", Range<Space>(0, rows),
      KOKKOS_LAMBDA(int row, int& least) {
        if (has_fault(row) && row < least) least = row;
      },
      Kokkos::Min<int>(first));
  if (first < rows) throw std::runtime_error("row " + std::to_string(first + 1) + " of the matrix " + fault + ".");
}

// ---- The solver ----

/// One line on a terminal, redrawn ten times a second and erased at the end.
class Progress {
 public:
  ~Progress() {
    if (m_is_shown) std::fputs("\r\033[K", stderr);
  }

  void show(int iteration, double residual) {
    if (!m_is_terminal || m_timer.seconds() < 0.1) return;
    std::fprintf(stderr, "\riteration %d, residual %.1e\033[K", iteration, residual);
    m_is_shown = true;
    m_timer.reset();
  }

 private:
  bool m_is_terminal = isatty(STDERR_FILENO) != 0;
  bool m_is_shown = false;
  Kokkos::Timer m_timer;
};

struct Outcome {
  int iterations = 0;
  double residual = 0;            // |b - A x| / |b|, computed from x
  const char* failure = nullptr;  // why it did not converge
};

/// An iteration is three kernels: the product with its dot, the residual with both its sums, and x with the direction.
template <class Space>
struct ConjugateGradients {
  Matrix<Space> a;
  int rows = a.num_rows();
  Vector<Space> b{"right-hand side", rows};
  Vector<Space> x{"solution", rows};
  Vector<Space> r{"residual", rows};
  Vector<Space> p{"direction", rows};
  Vector<Space> ap{"A times direction", rows};
  Vector<Space> jacobi{"inverse diagonal", rows};
  double scale = 1;  // norms are taken of scale * r, so that their squares neither overflow nor vanish

  /// The bytes that an iteration must move: the matrix once, and a vector twelve times.
  double bytes_per_iteration() const { return 12.0 * a.num_entries() + (4.0 + 12 * 8) * rows; }

  /// Sets b = A * ones and the preconditioner. False if b is zero.
  bool set_up() {
    Kokkos::deep_copy(p, 1.0);
    sporos::linalg::spmv(a, p, b);
    check_rows<Space>(
        rows, "holds a NaN or an infinity, or its sum overflows",
        KOKKOS_CLASS_LAMBDA(int i) { return !Kokkos::isfinite(b(i)); });
    check_rows<Space>(
        rows, "has a zero or missing diagonal entry, which the Jacobi preconditioner cannot divide by",
        KOKKOS_CLASS_LAMBDA(int i) { return diagonal_entry(a, i) == 0; });
    check_rows<Space>(
        rows, "has a negative diagonal entry, so the matrix is not positive definite",
        KOKKOS_CLASS_LAMBDA(int i) { return diagonal_entry(a, i) < 0; });
    double largest = 0;
    Kokkos::parallel_reduce(
        "set up", Range<Space>(0, rows),
        KOKKOS_CLASS_LAMBDA(int i, double& most) {
          jacobi(i) = 1 / diagonal_entry(a, i);
          most = Kokkos::max(most, Kokkos::abs(b(i)));
        },
        Kokkos::Max<double>(largest));
    scale = 1 / largest;
    return largest > 0;
  }

  struct Sums {
    double r_z = 0;  // r . z, where z is the preconditioned residual
    double r_r = 0;
  };

  /// Computes r = b - A x afresh, and points p along z.
  Sums restart() const {
    sporos::linalg::spmv(a, x, ap);
    Sums sums;
    Kokkos::parallel_reduce(
        "restart", Range<Space>(0, rows),
        KOKKOS_CLASS_LAMBDA(int i, double& r_z, double& r_r) {
          r(i) = b(i) - ap(i);
          p(i) = jacobi(i) * r(i);
          r_z += r(i) * p(i);
          r_r += (scale * r(i)) * (scale * r(i));
        },
        sums.r_z, sums.r_r);
    return sums;
  }

  Sums update_residual(double alpha) const {
    Sums sums;
    Kokkos::parallel_reduce(
        "update residual", Range<Space>(0, rows),
        KOKKOS_CLASS_LAMBDA(int i, double& r_z, double& r_r) {
          const double residual = r(i) - alpha * ap(i);
          r_z += residual * (jacobi(i) * residual);
          r_r += (scale * residual) * (scale * residual);
          r(i) = residual;
        },
        sums.r_z, sums.r_r);
    return sums;
  }

  void advance(double alpha, double beta) const {
    Kokkos::parallel_for(
        "advance", Range<Space>(0, rows), KOKKOS_CLASS_LAMBDA(int i) {
          const double direction = p(i);
          const double z = jacobi(i) * r(i);
          x(i) += alpha * direction;
          p(i) = z + beta * direction;
        });
  }

  /// Rounding lets the updated residual drift from the true one, so only the true one may end the solve.
  Outcome solve(double tolerance, int max_iterations) const {
    Progress progress;
    Sums sums = restart();
    const double b_b = sums.r_r;
    const auto residual = [&] { return std::sqrt(sums.r_r / b_b); };
    Outcome outcome{0, 1.0};
    while (outcome.failure == nullptr) {
      for (; !(residual() <= tolerance); ++outcome.iterations) {
        const double p_ap = sporos::linalg::spmv_dot(a, p, ap);
        if (p_ap <= 0) outcome.failure = "breakdown: the matrix is not positive definite";
        if (!std::isfinite(p_ap)) outcome.failure = "breakdown: a NaN or an infinity arose";
        if (outcome.iterations == max_iterations) {
          outcome.failure = "raise --max-iterations, and check that the matrix is symmetric positive definite";
        }
        if (outcome.failure != nullptr) break;
        const double r_z = sums.r_z;
        sums = update_residual(r_z / p_ap);
        advance(r_z / p_ap, sums.r_z / r_z);
        progress.show(outcome.iterations + 1, residual());
      }
      sums = restart();
      if (residual() <= tolerance) return {outcome.iterations, residual()};
      if (outcome.failure == nullptr && !(residual() < outcome.residual)) {
        outcome.failure = "rounding errors keep the residual from falling further; raise --tolerance";
      }
      outcome.residual = residual();
    }
    return outcome;
  }
};

// ---- The program ----

template <class Space>
int run(const Options& options) {
  const Matrix<Space> a = options.file ? sporos::io::read_matrix_market<Matrix<Space>>(*options.file)
                                       : poisson_matrix<Space>(options.size.value_or(64));
  if (a.num_rows() != a.num_columns() || a.num_rows() == 0) {
    throw std::runtime_error("the matrix is " + std::to_string(a.num_rows()) + " x " + std::to_string(a.num_columns()) +
                             ", but must be square and not empty.");
  }
  std::printf("back end: %s\n", Space::name());
  std::printf("matrix: %s, %d rows, %d entries\n", printable(options.file.value_or("3D Poisson")).c_str(), a.num_rows(),
              a.num_entries());
  std::fflush(stdout);

  ConjugateGradients<Space> solver{a};
  const bool has_work = solver.set_up();
  if (!has_work) std::fputs("cg: A * ones is zero, so x = 0 is a solution, and the matrix is singular.\n", stderr);
  const Kokkos::Timer timer;
  const Outcome outcome = has_work ? solver.solve(options.tolerance, options.max_iterations) : Outcome();
  const double seconds = timer.seconds();

  std::printf("iterations: %d\n", outcome.iterations);
  std::printf("relative residual: %.3e\n", outcome.residual);
  std::printf("time: %.6f s\n", seconds);
  std::printf("bandwidth: %.2f GB/s\n",
              has_work ? 1e-9 * solver.bytes_per_iteration() * outcome.iterations / seconds : 0);
  if (outcome.failure == nullptr) return 0;
  std::fflush(stdout);
  std::fprintf(stderr, "cg: did not converge after %d iterations: %s.\n", outcome.iterations, outcome.failure);
  return 1;
}

int run_on_chosen_backend(const Options& options) {
  using Default = Kokkos::DefaultExecutionSpace;
  if (!options.backend || options.backend == lower_case(Default::name())) return run<Default>(options);
  std::string enabled = "serial";
  if (options.backend == "serial") return run<Kokkos::Serial>(options);
#if defined(KOKKOS_ENABLE_OPENMP)
  enabled += " or openmp";
  if (options.backend == "openmp") return run<Kokkos::OpenMP>(options);
#endif
  if (!std::is_same_v<Default, Kokkos::DefaultHostExecutionSpace>) {
    enabled += " or gpu";
    if (options.backend == "gpu") return run<Default>(options);
  }
  reject("--backend", *options.backend, enabled + " in this build");
}

int main(int argc, char* argv[]) {
  try {
    const Kokkos::ScopeGuard guard(argc, argv);
    const Options options = parse_options(argc, argv);
    if (!options.wants_help) return run_on_chosen_backend(options);
    std::fputs(usage, stdout);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cg: %s\n", error.what());
    return 2;
  }
}
