// The arrays that scipy.sparse.save_npz writes for each of its formats, and how they become a CsrMatrix.
#pragma once

#include <sporos/io/archive.hpp>
#include <sporos/io/assemble.hpp>
#include <sporos/io/matrix_scalar.hpp>
#include <sporos/io/number_array.hpp>

namespace Kokkos::Impl {

template <class Matrix>
class SparseNpzReader {
  using Scalar = MatrixScalar<typename Matrix::value_type>;
  using Ordinal = typename Matrix::ordinal_type;

 public:
  SparseNpzReader(const std::string& path, Archive& archive) : m_path(path), m_archive(archive) {}

  Matrix read(Index max_empty_rows) {
    const std::string format = read_format();
    read_size();
    if (format == "csr" || format == "csc" || format == "bsr") {
      read_compressed(format);
    } else if (format == "coo") {
      read_coordinates();
    } else if (format == "dia") {
      read_diagonals();
    } else {
      fail_load(m_path, {"its format is ", excerpt(format), ", but must be csr, csc, coo, bsr or dia."});
    }
    refuse_if(offset_overflow<Matrix>(m_triplets.size()));
    // The offsets of csr show that every row exists.
    if (format != "csr" && m_rows - static_cast<Index>(m_triplets.size()) > max_empty_rows) {
      fail_load(m_path, {"it claims ", m_rows, " rows for only ", m_triplets.size(),
                         " entries. If that is right, raise NpzOptions::max_empty_rows."});
    }
    return assemble<Matrix>(m_path, m_rows, m_columns, std::move(m_triplets));
  }

 private:
  void refuse_if(const std::string& cause) const {
    if (!cause.empty()) fail_load(m_path, {cause});
  }

  ByteSource& member(const std::string& name) {
    if (!m_archive.has(name)) {
      fail_load(m_path, {"it lacks ", Label(name), ", so it is no matrix from scipy.sparse.save_npz. It holds ",
                         quoted_list(m_archive.members()), "."});
    }
    m_archive.select(name);
    return m_archive;
  }

  /// It is a string, of bytes or of UTF-32, after a .npy header that ends with a newline.
  std::string read_format() {
    std::string text = member("format.npy").read_text(1024);
    text.erase(0, text.rfind('\n') + 1);
    text.erase(std::remove(text.begin(), text.end(), '\0'), text.end());
    return text;
  }

  void read_size() {
    const IndexArray shape(member("shape.npy"));
    shape.require_size(2);
    m_rows = shape.within(0, 0, INT64_MAX - 1);
    m_columns = shape.within(1, 0, INT64_MAX - 1);
    refuse_if(ordinal_overflow<Matrix>(m_rows, m_columns));
  }

  NumberArray read_values(int rank) {
    NumberArray values(member("data.npy"), rank);
    if (values.type().kind == ElementType::complex && !Scalar::is_complex) refuse_if(complex_as_real);
    m_triplets.reserve(size_of(values.shape()));
    return values;
  }

  void add(Index row, Index column, complex<double> value) {
    if (Scalar::overflows(value.real()) || Scalar::overflows(value.imag())) {
      fail_load(m_path, {"the value at (", row, ", ", column, ") is too large for a float. Load it as double."});
    }
    m_triplets.push_back(
        {static_cast<Ordinal>(row), static_cast<Ordinal>(column), Scalar::from(value.real(), value.imag())});
  }

  /// bsr lists the blocks of each row of blocks. csr does so with blocks of 1 x 1, and csc for each column.
  void read_compressed(const std::string& format) {
    const bool has_blocks = format == "bsr";
    const bool is_by_columns = format == "csc";
    const IndexArray indices(member("indices.npy"));
    const IndexArray offsets(member("indptr.npy"));
    const NumberArray values = read_values(has_blocks ? 3 : 1);
    const Index height = has_blocks ? values.extent(1) : 1;
    const Index width = has_blocks ? values.extent(2) : 1;
    if (height == 0 || width == 0 || m_rows % height != 0 || m_columns % width != 0) {
      fail_load(m_path,
                {"blocks of ", height, " x ", width, " do not tile its ", m_rows, " x ", m_columns, " matrix."});
    }
    const Index majors = is_by_columns ? m_columns : m_rows / height;
    const Index minors = is_by_columns ? m_rows : m_columns / width;
    indices.require_size(values.extent(0));
    offsets.require_size(majors + 1);
    offsets.within(majors, indices.size(), indices.size());

    Index k = offsets.within(0, 0, 0);
    for (Index major = 0; major < majors; ++major) {
      for (const Index end = offsets.within(major + 1, k, indices.size()); k < end; ++k) {
        const Index minor = indices.within(k, 0, minors - 1);
        const Index top = (is_by_columns ? minor : major) * height;
        const Index left = (is_by_columns ? major : minor) * width;
        for (Index i = 0; i < height; ++i) {
          for (Index j = 0; j < width; ++j) add(top + i, left + j, values.value(k, i, j));
        }
      }
    }
  }

  void read_coordinates() {
    const IndexArray rows(member("row.npy"));
    const IndexArray columns(member("col.npy"));
    const NumberArray values = read_values(1);
    rows.require_size(values.extent(0));
    columns.require_size(values.extent(0));
    for (Index k = 0; k < rows.size(); ++k) {
      const Index row = rows.within(k, 0, m_rows - 1);
      add(row, columns.within(k, 0, m_columns - 1), values.value(k));
    }
  }

  /// Diagonal `d` has `values(d, j)` in column `j`. Zeros pad the diagonals, so they are not stored.
  void read_diagonals() {
    const IndexArray offsets(member("offsets.npy"));
    const NumberArray values = read_values(2);
    offsets.require_size(values.extent(0));
    for (Index d = 0; d < offsets.size(); ++d) {
      for (Index column = 0; column < min_of(values.extent(1), m_columns); ++column) {
        const complex<double> value = values.value(d, column);
        const bool is_inside = column - m_rows < offsets[d] && offsets[d] <= column;
        if (is_inside && !(is_zero(value.real()) && is_zero(value.imag()))) add(column - offsets[d], column, value);
      }
    }
  }

  const std::string& m_path;
  Archive& m_archive;
  Index m_rows = 0;
  Index m_columns = 0;
  std::vector<Triplet<Matrix>> m_triplets;
};

}  // namespace Kokkos::Impl
