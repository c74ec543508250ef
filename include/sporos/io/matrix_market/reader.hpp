// Makes a CsrMatrix or a View of what a Matrix Market file holds.
#pragma once

#include <sporos/io/matrix_market/entries.hpp>
#include <sporos/io/matrix_market/options.hpp>
#include <sporos/io/shapes.hpp>

namespace Kokkos::Impl {

template <class Matrix>
Matrix read_sparse(ByteSource& source, const sporos::io::MatrixMarketOptions& options) {
  MatrixMarketParser parser(source);
  const MatrixMarketParser::Header& header = parser.header();
  const auto refuse_if = [&](const std::string& cause) {
    if (!cause.empty()) parser.file().fail_at(header.size_line, {cause});
  };
  check_field<typename Matrix::value_type>(parser);
  refuse_if(ordinal_overflow<Matrix>(header.rows, header.columns));
  auto triplets = MatrixMarketEntries<Matrix>(parser).read(/*keeps_zeros=*/!header.is_array);
  refuse_if(offset_overflow<Matrix>(triplets.size()));
  const Index entries = max_of(header.entries, static_cast<Index>(triplets.size()));
  if (header.rows - entries > options.max_empty_rows) {
    refuse_if(message({"the size line claims ", header.rows, " rows for only ", entries,
                       " entries. If that is right, raise MatrixMarketOptions::max_empty_rows."}));
  }
  return assemble<Matrix>(source.name(), header.rows, header.columns, std::move(triplets));
}

/// The shape of a `ViewType` for the file, in Fortran's order.
template <class ViewType>
Shape dense_shape(const MatrixMarketParser& parser) {
  const MatrixMarketParser::Header& header = parser.header();
  Shape shape{2, {header.rows, header.columns}};
  if (ViewType::rank() == 1 && (header.rows == 1 || header.columns == 1)) shape = {1, {header.rows * header.columns}};
  const std::string mismatch = extents_mismatch<ViewType>(shape.extents());
  if (!mismatch.empty()) parser.file().fail_here({"the matrix ", mismatch});
  if (header.columns > 0 && header.rows > INT64_MAX / header.columns) {
    parser.file().fail_here({"a matrix of ", header.rows, " x ", header.columns, " is too large for a View."});
  }
  return packed(shape, true);
}

/// What a Triplet needs to know of a dense matrix.
template <class Scalar>
struct DenseMatrix {
  using value_type = Scalar;
  using ordinal_type = Index;
};

/// All elements, column by column.
template <class Scalar>
std::vector<Scalar> read_dense_elements(MatrixMarketParser& parser, const sporos::io::MatrixMarketOptions& options) {
  const MatrixMarketParser::Header& header = parser.header();
  check_field<Scalar>(parser);
  std::vector<Scalar> elements;
  if (header.is_array && header.symmetry == MatrixMarketParser::Symmetry::general) {
    for (MatrixMarketParser::Entry entry; parser.next(entry);) elements.push_back(value_of<Scalar>(entry, parser));
    return elements;
  }

  const auto triplets = MatrixMarketEntries<DenseMatrix<Scalar>>(parser).read(/*keeps_zeros=*/true);
  const Index size = header.rows * header.columns;
  if (size - static_cast<Index>(triplets.size()) > options.max_unlisted_zeros) {
    parser.file().fail_at(header.size_line, {"the size line claims ", header.rows, " x ", header.columns,
                                             " elements for only ", triplets.size(),
                                             " entries. If that is right, read "
                                             "it as a CsrMatrix, or raise MatrixMarketOptions::max_unlisted_zeros."});
  }
  elements.resize(size);
  std::vector<bool> is_listed(size);  // adding a first value to 0 would lose the sign of -0
  for (const auto& [row, column, value] : triplets) {
    const Index at = row + header.rows * column;
    elements[at] = is_listed[at] ? elements[at] + value : value;
    is_listed[at] = true;
  }
  return elements;
}

template <class ViewType>
ViewType read_dense(ByteSource& source, const sporos::io::MatrixMarketOptions& options) {
  static_assert(ViewType::rank() == 1 || ViewType::rank() == 2, "A Matrix Market file holds a View of rank 1 or 2.");
  static_assert(ViewType::is_managed, "An unmanaged View cannot own what is read.");
  static_assert(!has_custom_accessor<ViewType>, "A file would bypass the View's accessor. Read a View without one.");
  MatrixMarketParser parser(source);
  const Shape shape = dense_shape<ViewType>(parser);
  const auto elements = read_dense_elements<typename ViewType::non_const_value_type>(parser, options);
  return new_view_of<ViewType>(source.name(), elements.data(), shape);
}

}  // namespace Kokkos::Impl
