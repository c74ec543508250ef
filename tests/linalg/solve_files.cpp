// solve_files METHOD JACOBI ITERATIONS A.mtx b.npy x.npy: solves from x = 0, saves x, and prints how the solve ended.
#include <sporos/io/matrix_market.hpp>
#include <sporos/io/npy.hpp>
#include <sporos/linalg/solvers.hpp>
#include <sporos/linalg/spmv.hpp>

namespace la = sporos::linalg;
using Vector = Kokkos::View<double*>;

struct Jacobi {
  la::CsrMatrix<double> a;

  void operator()(const Vector& r, const Vector& z) const {
    const auto matrix = a;
    Kokkos::parallel_for(
        r.size(), KOKKOS_LAMBDA(int i) {
          for (int k = matrix.row_offsets()(i); k < matrix.row_offsets()(i + 1); ++k) {
            if (matrix.column_indices()(k) == i) z(i) = r(i) / matrix.values()(k);
          }
        });
  }
};

void solve(la::IterativeSolver<Vector>&& solver, char* argv[]) {
  const auto a = sporos::io::read_matrix_market(argv[4]);
  const auto b = sporos::io::load_npy<Vector>(argv[5]);
  const Vector x("x", b.size());
  if (argv[2] == std::string("True")) solver.preconditioner = Jacobi{a};
  solver.max_iterations = std::stoi(argv[3]);
  const la::SolverResult result = solver.solve([&](const Vector& u, const Vector& v) { la::spmv(a, u, v); }, b, x);
  sporos::io::save_npy(argv[6], x);
  std::printf("%s %d %.17g\n", to_string(result.status), result.iterations, result.residual);
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  if (argc != 7) return 2;
  const std::string method = argv[1];
  if (method == "cg") solve(la::ConjugateGradients<Vector>(), argv);
  if (method == "bicgstab") solve(la::BiCgStab<Vector>(), argv);
  if (method == "gmres") solve(la::Gmres<Vector>(), argv);
}
