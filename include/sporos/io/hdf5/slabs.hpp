// Boxes of an array's indices: where a View lies in a global array, and how that is cut into chunks.
#pragma once

#include <sporos/io/hdf5/library.hpp>
#include <sporos/io/shapes.hpp>

#include <algorithm>
#include <vector>

namespace sporos::io {

/// Where a View lies in a larger array, with one number for each dimension. Left empty, the View is the whole array.
struct Slab {
  std::vector<std::int64_t> global_extents;
  std::vector<std::int64_t> offsets;  ///< the global indices of the View's first element, counted from 0
};

}  // namespace sporos::io

namespace Kokkos::Impl {

using IndexVector = std::vector<Index>;

inline Numbers numbers_of(const IndexVector& values) { return {values.data(), static_cast<int>(values.size())}; }

inline Index product_of(const IndexVector& extents) {
  Index product = 1;
  for (const Index extent : extents) product *= extent;
  return product;
}

/// Fails unless an array can have these extents.
inline void check_array_size(const Hdf5Request& request, const IndexVector& extents, Index element_bytes) {
  if (is_possible_size(numbers_of(extents), element_bytes)) return;
  request.fail({"the extents ", numbers_of(extents), " are negative, or overflow a 64-bit size."});
}

struct ArrayBox {
  IndexVector offsets;
  IndexVector extents;

  Index end(std::size_t r) const { return offsets[r] + extents[r]; }
  Index size() const { return product_of(extents); }
};

inline ArrayBox intersection(const ArrayBox& a, const ArrayBox& b) {
  ArrayBox shared = a;
  for (std::size_t r = 0; r < a.offsets.size(); ++r) {
    shared.offsets[r] = std::max(a.offsets[r], b.offsets[r]);
    shared.extents[r] = std::max<Index>(std::min(a.end(r), b.end(r)) - shared.offsets[r], 0);
  }
  return shared;
}

inline constexpr Index largest_chunk_bytes = 1 << 20;

/// Chunks are near to cubes, so that a slab meets few of them, whichever way the array is divided.
inline IndexVector chunk_extents(IndexVector extents, Index element_bytes) {
  while (product_of(extents) * element_bytes > largest_chunk_bytes) {
    Index& longest = *std::max_element(extents.begin(), extents.end());
    longest -= longest / 2;
  }
  return extents;
}

/// Calls `visit(piece, corner)` for each chunk that `box` meets, with what the two share and where the chunk starts.
template <class Visit>
void for_each_piece(const ArrayBox& box, const IndexVector& chunk, const Visit& visit) {
  if (box.size() == 0) return;
  const int rank = static_cast<int>(chunk.size());
  IndexVector first_chunk(rank);
  IndexVector counts(rank);
  for (int r = 0; r < rank; ++r) {
    first_chunk[r] = box.offsets[r] / chunk[r];
    counts[r] = (box.end(r) - 1) / chunk[r] + 1 - first_chunk[r];
  }
  for (Index number = 0; number < product_of(counts); ++number) {
    IndexVector corner(rank);
    Index rest = number;
    for (int r = rank - 1; r >= 0; --r) {
      corner[r] = (first_chunk[r] + rest % counts[r]) * chunk[r];
      rest /= counts[r];
    }
    visit(intersection(box, {corner, chunk}), corner);
  }
}

/// The order of an array's dimensions in the file. It is the View's, except that VTK wants a grid's axes as z, y, x.
struct FileOrder {
  int reversed_axes = 0;

  /// From the View's order to the file's, or back.
  IndexVector reorder(IndexVector values) const {
    std::reverse(values.begin(), values.begin() + std::min<Index>(reversed_axes, values.size()));
    return values;
  }

  std::vector<hsize_t> in_file(const IndexVector& values) const {
    const IndexVector reordered = reorder(values);
    return {reordered.begin(), reordered.end()};
  }

  /// HDF5's description of an array of these extents.
  Hdf5Id dataspace(const Hdf5Request& request, const IndexVector& extents) const {
    return request.own(H5Screate_simple(static_cast<int>(extents.size()), in_file(extents).data(), nullptr));
  }

  /// Narrows a dataspace to a box.
  Hdf5Id selection(const Hdf5Request& request, Hdf5Id space, const ArrayBox& box) const {
    if (box.extents.empty()) return space;
    request.check(H5Sselect_hyperslab(space, H5S_SELECT_SET, in_file(box.offsets).data(), nullptr,
                                      in_file(box.extents).data(), nullptr));
    return space;
  }
};

}  // namespace Kokkos::Impl
