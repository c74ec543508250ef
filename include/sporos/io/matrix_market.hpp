// Reads and writes Matrix Market files, as a CsrMatrix or as a View.
#pragma once

#include <sporos/io/matrix_market/member.hpp>
#include <sporos/io/matrix_market/reader.hpp>
#include <sporos/io/matrix_market/writer.hpp>

namespace sporos::io {
inline namespace SPOROS_ARCHIVES_NAMESPACE {

/// Reads the file at `path` as a `Matrix` in any space: a CsrMatrix, or a View of rank 1 or 2. Symmetric storage is
/// expanded, repeated entries are summed, and columns ascend in each row. With SPOROS_ENABLE_ARCHIVES, the file may be
/// compressed or an archive. A damaged file throws sporos::Error with its name, line and cause.
template <class Matrix = linalg::CsrMatrix<double>>
Matrix read_matrix_market(const std::string& path, const MatrixMarketOptions& options = {}) {
  using namespace Kokkos::Impl;
  if constexpr (Kokkos::is_view_v<Matrix>) {
    return read_dense<Matrix>(*open_matrix_market(path, Matrix::rank() == 1, options), options);
  } else {
    return read_sparse<Matrix>(*open_matrix_market(path, /*is_vector=*/false, options), options);
  }
}

}  // namespace SPOROS_ARCHIVES_NAMESPACE

/// Waits for all work, and writes each stored entry of `matrix` to `path`, in the format `coordinate`. If that fails,
/// it throws sporos::Error, and a file that was there is as it was.
template <class Scalar, class... Rest>
void write_matrix_market(const std::string& path, const linalg::CsrMatrix<Scalar, Rest...>& matrix) {
  using namespace Kokkos::Impl;
  Kokkos::fence("sporos::io::write_matrix_market");
  const auto offsets = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), matrix.row_offsets());
  const auto columns = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), matrix.column_indices());
  const auto values = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), matrix.values());
  const std::string sizes = message({matrix.num_rows(), " ", matrix.num_columns(), " ", matrix.num_entries()});
  MatrixMarketWriter<std::remove_const_t<Scalar>> file(path, "coordinate", sizes);
  for (Index row = 0; row < matrix.num_rows(); ++row) {
    for (auto k = offsets(row); k < offsets(row + 1); ++k) {
      file.write_position(row, columns(k));
      file.write_value(values(k));
    }
  }
  file.commit();
}

/// The same for a View of rank 1 or 2, in the format `array`. One of rank 1 becomes a column.
template <class Data, class... Rest>
void write_matrix_market(const std::string& path, const Kokkos::View<Data, Rest...>& view) {
  using namespace Kokkos::Impl;
  using ViewType = Kokkos::View<Data, Rest...>;
  using Scalar = typename ViewType::non_const_value_type;
  static_assert(ViewType::rank() == 1 || ViewType::rank() == 2, "A Matrix Market file holds a View of rank 1 or 2.");
  static_assert(!has_custom_accessor<ViewType>,
                "A file would bypass the View's accessor. deep_copy it to a View without one.");
  require_memory("write", view.impl_label(), view.data(), view.size());
  const auto elements = elements_of(view);
  std::vector<Scalar> by_columns(view.size());
  transfer_and_wait(Strided<Scalar, Kokkos::HostSpace>{by_columns.data(), packed(elements.shape, true)}, elements);
  MatrixMarketWriter<Scalar> file(path, "array", message({view.extent(0), " ", view.extent(1)}));
  for (const Scalar& value : by_columns) file.write_value(value);
  file.commit();
}

}  // namespace sporos::io
