// For scipy_test.py: reads FROM in the way that KIND names, and writes what it holds to TO as a Matrix Market file. It
// does so for each KIND FROM TO among its arguments. Any other KIND is the name of an array in a .npz archive.
#include <Kokkos_Core.hpp>
#include <sporos/io/matrix_market.hpp>
#include <sporos/io/npz.hpp>

namespace io = sporos::io;
using Complex = Kokkos::complex<double>;

void copy(const std::string& kind, const std::string& from, const std::string& to) {
  using Matrix = sporos::linalg::CsrMatrix<Complex>;
  if (kind == "sparse") {
    io::write_matrix_market(to, io::read_matrix_market<Matrix>(from));
  } else if (kind == "dense") {
    io::write_matrix_market(to, io::read_matrix_market<Kokkos::View<Complex**>>(from));
  } else if (kind == "vector") {
    io::write_matrix_market(to, io::read_matrix_market<Kokkos::View<double*>>(from));
  } else if (kind == "sparse_npz") {
    io::write_matrix_market(to, io::load_sparse_npz<Matrix>(from));
  } else {
    io::write_matrix_market(to, io::NpzFile(from).load<Kokkos::View<double**>>(kind));
  }
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  for (int i = 1; i + 2 < argc; i += 3) copy(argv[i], argv[i + 1], argv[i + 2]);
}
