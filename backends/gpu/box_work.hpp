// How GPU threads share a RangePolicy or an MDRangePolicy. A range is a box of rank 1.
#pragma once

#include <sporos/policy/box.hpp>

#include "divisor.hpp"

namespace Kokkos::Impl {

/// One dimension of a box that is cut into tiles.
struct TiledDimension {
  Index lower = 0;
  Index extent = 0;
  Divisor threads;  // across a tile
  Divisor tiles;
  unsigned span = 1;  // of a tile
  unsigned step = 0;  // between a thread's points: `threads` in the one dimension that threads walk along, else 0
};

/// A block takes a tile at a time. Its threads cover the tile's cross-section, and each walks a few steps through it.
template <class Gpu, class Loop, Iterate Order, int N>
struct BoxWork {
  TiledDimension dimensions[N];  // the fastest first
  unsigned tile_count = 0;
  int active_threads = 0;

  KOKKOS_FUNCTION static constexpr bool counts() { return true; }

  /// Calls `body(indices..., extra...)` for each point that the calling thread owns.
  template <class Body, class... Extra>
  SPOROS_DEVICE __attribute__((always_inline)) void for_each_owned(const Body& body, Extra&... extra) const {
    if (N > 1 && Gpu::thread() >= active_threads) return;
    for (unsigned tile = Gpu::block(); tile < tile_count; tile += Gpu::grid_size()) {
      walk(tile, std::make_index_sequence<N>(), body, extra...);
    }
  }

 private:
  template <std::size_t... R, class Body, class... Extra>
  SPOROS_DEVICE __attribute__((always_inline)) void walk(unsigned tile, std::index_sequence<R...>, const Body& body,
                                                         Extra&... extra) const {
    auto thread = static_cast<unsigned>(Gpu::thread());
    unsigned steps = 0;
    Loop start[N];
    bool is_inside = true;
    ((is_inside &= place<R>(tile, thread, start[R], steps)), ...);
    if (!is_inside) return;
    for (unsigned s = 0; s < steps; ++s) {
      body(Loop(start[by_speed<Order, N>(R)] + Loop(s) * Loop(dimensions[by_speed<Order, N>(R)].step))..., extra...);
    }
  }

  /// Takes dimension `K`'s digits from `tile` and `thread`. False if they point outside the box.
  template <std::size_t K>
  SPOROS_DEVICE __attribute__((always_inline)) bool place(unsigned& tile, unsigned& thread, Loop& start,
                                                          unsigned& steps) const {
    const TiledDimension& dimension = dimensions[K];
    const unsigned tile_digit = K + 1 < N ? dimension.tiles.take_digit(tile) : tile;
    const unsigned thread_digit = K + 1 < N ? dimension.threads.take_digit(thread) : thread;
    const Index offset = static_cast<Index>(std::uint64_t(tile_digit) * dimension.span + thread_digit);
    start = static_cast<Loop>(dimension.lower + offset);
    if (N == 1 || dimension.step != 0) {
      const auto left = static_cast<unsigned>(lesser(dimension.extent - offset, dimension.span));
      steps = dimension.threads.quotient(left + dimension.step - 1);
    }
    return offset < dimension.extent;
  }
};

}  // namespace Kokkos::Impl
