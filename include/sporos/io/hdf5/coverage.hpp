// Which elements of an array have been saved, so that slabs neither overlap nor leave a gap.
#pragma once

#include <sporos/io/hdf5/slabs.hpp>

#include <map>

namespace Kokkos::Impl {

/// Only a chunk that is partly saved takes a bit for each of its elements.
class ArrayCoverage {
 public:
  ArrayCoverage(const IndexVector& extents, IndexVector chunk)
      : m_array{IndexVector(extents.size(), 0), extents}, m_chunk(std::move(chunk)), m_missing(m_array.size()) {}

  Index missing() const { return m_missing; }

  /// Notes a piece that lies within the chunk at `corner`. Fails if any of it was saved before.
  void add(const Hdf5Request& request, const ArrayBox& piece, const IndexVector& corner) {
    const ArrayBox box = intersection(m_array, {corner, m_chunk});
    Chunk& chunk = m_chunks[corner];
    if (chunk.saved == box.size()) fail_overlap(request, piece.offsets);
    if (chunk.saved > 0 || piece.size() < box.size()) {
      chunk.is_saved.resize(box.size());
      IndexVector element = piece.offsets;
      if (!mark(chunk.is_saved, box, piece, element)) fail_overlap(request, element);
    }
    chunk.saved += piece.size();
    m_missing -= piece.size();
    if (chunk.saved == box.size()) chunk.is_saved = std::vector<bool>();
  }

 private:
  struct Chunk {
    Index saved = 0;
    std::vector<bool> is_saved;
  };

  /// Marks the piece from dimension `r` on. Stops at an `element` that is marked already, and then returns false.
  static bool mark(std::vector<bool>& is_saved, const ArrayBox& box, const ArrayBox& piece, IndexVector& element,
                   std::size_t r = 0, Index outer_position = 0) {
    const bool is_last = r + 1 == element.size();
    for (element[r] = piece.offsets[r]; element[r] < piece.end(r); ++element[r]) {
      const Index position = outer_position * box.extents[r] + element[r] - box.offsets[r];
      if (is_last) {
        if (is_saved[position]) return false;
        is_saved[position] = true;
      } else if (!mark(is_saved, box, piece, element, r + 1, position)) {
        return false;
      }
    }
    return true;
  }

  [[noreturn]] static void fail_overlap(const Hdf5Request& request, const IndexVector& element) {
    request.fail({"element ", numbers_of(element),
                  " is saved twice. Give each part its own Slab, and leave the ghost cells out."});
  }

  ArrayBox m_array;
  IndexVector m_chunk;
  Index m_missing;
  std::map<IndexVector, Chunk> m_chunks;
};

}  // namespace Kokkos::Impl
