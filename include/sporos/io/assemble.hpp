// Turns a file reader's list of entries into a CsrMatrix, on the host. Unlike from_triplets, it needs no GPU sort,
// which would take longer to compile than the rest of a reader.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>

#include <algorithm>
#include <vector>

namespace Kokkos::Impl {

/// Their offsets take 16 or 32 MiB.
inline constexpr Index default_max_empty_rows = 1 << 22;

template <class Matrix>
struct Triplet {
  typename Matrix::ordinal_type row;
  typename Matrix::ordinal_type column;
  typename Matrix::value_type value;
};

/// Why the column indices of a `Matrix` cannot serve for this size. Empty if they can.
template <class Matrix>
std::string ordinal_overflow(Index rows, Index columns) {
  using Ordinal = typename Matrix::ordinal_type;
  if (fits_in<Ordinal>(rows) && fits_in<Ordinal>(columns)) return "";
  return message({"a matrix of ", rows, " x ", columns, " is too large for ", 8 * sizeof(Ordinal),
                  "-bit indices. If that size is right, use a wider Ordinal type."});
}

/// The same for its row offsets.
template <class Matrix>
std::string offset_overflow(std::size_t entries) {
  using Offset = typename Matrix::offset_type;
  if (fits_in<Offset>(entries)) return "";
  return message({"the matrix has ", entries, " entries, too many for ", 8 * sizeof(Offset),
                  "-bit offsets. Use a wider Offset type."});
}

/// Sorts `triplets` by row and then by column. Equal positions keep their order.
template <class Matrix>
void sort_by_position(std::vector<Triplet<Matrix>>& triplets, Index rows) {
  std::vector<typename Matrix::offset_type> next(rows + 1);
  for (const auto& triplet : triplets) ++next[triplet.row + 1];
  for (Index row = 0; row < rows; ++row) next[row + 1] += next[row];
  std::vector<std::pair<typename Matrix::ordinal_type, typename Matrix::offset_type>> order(triplets.size());
  typename Matrix::offset_type position = 0;
  for (const auto& triplet : triplets) order[next[triplet.row]++] = {triplet.column, position++};

  auto begin = order.begin();
  for (Index row = 0; row < rows; ++row) {
    const auto end = order.begin() + next[row];
    if (!std::is_sorted(begin, end)) std::sort(begin, end);
    begin = end;
  }
  std::vector<Triplet<Matrix>> sorted;
  sorted.reserve(triplets.size());
  for (const auto& entry : order) sorted.push_back(triplets[entry.second]);
  triplets = std::move(sorted);
}

/// The matrix with these entries, which must be in range and no more than its offsets can count. Columns ascend in each
/// row, and entries at the same position are summed in the order given.
template <class Matrix>
Matrix assemble(const std::string& label, Index rows, Index columns, std::vector<Triplet<Matrix>> triplets) {
  sort_by_position(triplets, rows);
  std::size_t count = 0;
  for (const auto& triplet : triplets) {
    if (count > 0 && triplets[count - 1].row == triplet.row && triplets[count - 1].column == triplet.column) {
      triplets[count - 1].value += triplet.value;
    } else {
      triplets[count++] = triplet;
    }
  }

  const auto named = [&](const char* part) { return view_alloc(label + part, WithoutInitializing); };
  const View<typename Matrix::offset_type*, HostSpace> offsets(named(" row offsets"), rows + 1);
  const View<typename Matrix::ordinal_type*, HostSpace> indices(named(" column indices"), count);
  const View<typename Matrix::value_type*, HostSpace> values(named(" values"), count);
  std::size_t k = 0;
  for (Index row = 0; row <= rows; ++row) {
    offsets(row) = static_cast<typename Matrix::offset_type>(k);
    for (; k < count && triplets[k].row == row; ++k) {
      indices(k) = triplets[k].column;
      values(k) = triplets[k].value;
    }
  }
  const typename Matrix::memory_space memory{};
  return Matrix(rows, columns, create_mirror_view_and_copy(memory, offsets),
                create_mirror_view_and_copy(memory, indices), create_mirror_view_and_copy(memory, values));
}

}  // namespace Kokkos::Impl
