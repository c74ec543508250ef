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
  unsigned span = 1;       // of a tile
  unsigned is_walked = 0;  // 1 in the one dimension that threads walk along
  unsigned step = 0;       // between a thread's points: `threads` in that dimension, else 0
};

struct Tiling {
  unsigned count = 0;
  Divisor step;  // of the dimension that threads walk along
};

/// A block takes a tile at a time. Its threads cover the tile's cross-section, and each walks a few steps through it.
template <class Gpu, class Loop, Iterate Order, int N>
struct BoxWork {
  TiledDimension dimensions[N];  // the fastest first
  Tiling tiling;

  KOKKOS_FUNCTION static constexpr bool counts() { return true; }

  /// Calls `body(indices..., extra...)` for each point that the calling thread owns. A parallel_for has a block for
  /// each tile.
  template <class Body, class... Extra>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void for_each_owned(const Body& body, Extra&... extra) const {
    if constexpr (!reduces<Extra...>) {
      walk(Gpu::block(), std::make_index_sequence<N>(), body);
    } else {
      for (unsigned tile = Gpu::block(); tile < tiling.count; tile += Gpu::grid_size()) {
        walk(tile, std::make_index_sequence<N>(), body, extra...);
      }
    }
  }

 private:
  /// Only a reduction hands its body more than indices.
  template <class... Extra>
  static constexpr bool reduces = sizeof...(Extra) > 0;

  /// Holds any distance between two indices. A GPU takes several instructions for each step of 64-bit arithmetic.
  using Distance = std::conditional_t<sizeof(Loop) <= 4, std::uint32_t, std::uint64_t>;

  template <std::size_t... R, class Body, class... Extra>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void walk(unsigned tile, std::index_sequence<R...>, const Body& body,
                                               Extra&... extra) const {
    auto thread = static_cast<unsigned>(Gpu::thread());
    unsigned ahead = 0;
    Loop start[N];
    bool is_inside = true;
    ((is_inside &= place<R>(tile, thread, start[R], ahead)), ...);
    if (!is_inside) return;
    const unsigned steps = tiling.step.quotient(ahead - 1) + 1;
    // Unrolling lets a reduction's loads overlap. Those of a parallel_for would wait for its stores all the same.
    if constexpr (!reduces<Extra...>) {
      SPOROS_NO_UNROLL
      for (unsigned s = 0; s < steps; ++s) body(index<R>(start, s)...);
    } else {
      for (unsigned s = 0; s < steps; ++s) body(index<R>(start, s)..., extra...);
    }
  }

  template <std::size_t R>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE Loop index(const Loop* start, unsigned steps) const {
    constexpr int k = by_speed<Order, N>(R);
    return Loop(start[k] + Loop(steps) * Loop(dimensions[k].step));
  }

  /// Takes dimension `K`'s digits from `tile` and `thread`. False if they point outside the box. The dimension that is
  /// walked sets `ahead` to the indices from `start` to the end of the tile.
  template <std::size_t K>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE bool place(unsigned& tile, unsigned& thread, Loop& start, unsigned& ahead) const {
    const TiledDimension& dimension = dimensions[K];
    const unsigned tile_digit = K + 1 < N ? dimension.tiles.take_digit(tile) : tile;
    const unsigned thread_digit = K + 1 < N ? dimension.threads.take_digit(thread) : thread;
    const Distance corner = Distance(tile_digit) * dimension.span;
    const auto length = static_cast<unsigned>(min_of(Distance(dimension.extent) - corner, Distance(dimension.span)));
    start = static_cast<Loop>(Distance(dimension.lower) + corner + thread_digit);
    ahead += (length - thread_digit) * (N == 1 ? 1 : dimension.is_walked);
    return thread_digit < (N > 1 && K + 1 == N ? min_of(length, dimension.threads.value()) : length);
  }
};

}  // namespace Kokkos::Impl
