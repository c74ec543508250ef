// Cuts a sparse matrix into tiles of equal work, where a row and an entry each count as one. So neither a very long row
// nor a stretch of empty ones holds up a product.
#pragma once

#include <sporos/linalg/operands.hpp>
#include <sporos/linalg/tuning.hpp>

namespace Kokkos::Impl::Linalg {

/// The first i below `count` for which `holds(i)`, or `count`. It must hold for all later ones too.
template <class Predicate>
KOKKOS_FUNCTION Index first_where(Index count, const Predicate& holds) {
  Index first = 0;
  while (first < count) {
    const Index middle = first + (count - first) / 2;
    if (holds(middle)) {
      count = middle;
    } else {
      first = middle + 1;
    }
  }
  return first;
}

/// The entries of a tile, at most.
inline constexpr int tile_capacity = Tuning::spmv_threads * Tuning::spmv_loads;

/// Where a tile starts: at this entry, which is in this row or at its end.
template <class Ordinal, class Offset>
struct CsrCut {
  Ordinal row;
  Offset entry;
};

template <class Space, class Ordinal, class Offset>
struct CsrTiles {
  using Cut = CsrCut<Ordinal, Offset>;

  View<Cut*, Space> cuts;  // one more than there are tiles
  Index count = 0;
  Index longest_row = 0;

  CsrTiles() = default;
  CsrTiles(const View<const Offset*, Space>& offsets, Index entries, Index longest) : longest_row(longest) {
    const char* const label = "sporos::linalg::CsrMatrix tiles";
    const typename Space::execution_space instance{};
    count = divide_up(static_cast<Index>(offsets.size()) - 1 + entries, step());
    cuts = View<Cut*, Space>(view_alloc(label, WithoutInitializing), count + 1);
    Kokkos::parallel_for(label, RangePolicy<typename Space::execution_space>(instance, 0, count + 1),
                         FindCuts{*this, offsets});
    instance.fence(label);
  }

  KOKKOS_FUNCTION bool cuts_rows() const { return longest_row > tile_capacity / Tuning::spmv_whole_row_fraction; }

  /// The work from one cut to the next. It leaves room for a cut to move back to the start of its row.
  KOKKOS_FUNCTION Index step() const { return cuts_rows() ? tile_capacity : tile_capacity - longest_row; }

  struct FindCuts;
};

template <class Space, class Ordinal, class Offset>
struct CsrTiles<Space, Ordinal, Offset>::FindCuts {
  CsrTiles tiles;
  View<const Offset*, Space> offsets;

  KOKKOS_FUNCTION void operator()(Index tile) const {
    const Index rows = static_cast<Index>(offsets.size()) - 1;
    const Index work = tile * tiles.step();
    const Index row = first_where(rows, [&](Index i) { return static_cast<Index>(offsets(i + 1)) + i + 1 > work; });
    tiles.cuts(tile) = {Ordinal(row), tiles.cuts_rows() && row < rows ? Offset(work - row) : offsets(row)};
  }
};

}  // namespace Kokkos::Impl::Linalg
