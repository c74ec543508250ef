// How GPU threads share a RangePolicy or an MDRangePolicy. A range is a box of rank 1.
#pragma once

#include <sporos/base/divisor.hpp>
#include <sporos/checks/hooks.hpp>
#include <sporos/policy/box.hpp>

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
  bool runs_backwards = false;
};

/// A block takes a tile at a time. Its threads cover the tile's cross-section, and each walks a few steps through it.
template <class Gpu, class Loop, Iterate Order, int N>
struct BoxWork {
  using Thread = typename Gpu::Thread;

  TiledDimension dimensions[N];  // the fastest first
  Tiling tiling;

  /// Whether a thread's value counts in a reduction.
  KOKKOS_FUNCTION static constexpr bool counts(Thread /*me*/) { return true; }

  /// Calls `body(indices..., extra...)` for each point that the calling thread owns. A parallel_for has a block for
  /// each tile.
  template <class Body, class... Extra>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void for_each_owned(Thread me, const Body& body, Extra&... extra) const {
    if constexpr (!reduces<Extra...>) {
      const unsigned tile = tiling.runs_backwards ? tiling.count - 1 - me.block() : me.block();
      walk(me, tile, std::make_index_sequence<N>(), body);
    } else {
      for (unsigned tile = me.block(); tile < tiling.count; tile += me.grid_size()) {
        walk(me, tile, std::make_index_sequence<N>(), body, extra...);
      }
    }
  }

 private:
  /// Only a reduction hands its body more than indices.
  template <class... Extra>
  static constexpr bool reduces = sizeof...(Extra) > 0;

  /// Holds any distance between two indices. A GPU takes several instructions for each step of 64-bit arithmetic.
  using Distance = std::conditional_t<sizeof(Loop) <= 4, std::uint32_t, std::uint64_t>;

  /// Where a thread starts in a tile. The numbers of the tile and of the thread each have a digit for each dimension,
  /// and `place` takes them off one by one.
  struct Position {
    unsigned tile;
    unsigned thread;
    unsigned ahead = 0;  // the indices from `start` to the end of the tile, along the dimension that is walked
    bool is_inside = true;
    Loop start[N] = {};
  };

  template <std::size_t... R, class Body, class... Extra>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void walk(Thread me, unsigned tile, std::index_sequence<R...>, const Body& body,
                                               Extra&... extra) const {
    Position position{tile, static_cast<unsigned>(me.index())};
    (place<R>(position), ...);
    if (!position.is_inside) return;
    const unsigned steps = tiling.step.quotient(position.ahead - 1) + 1;
    // Unrolling lets a reduction's loads overlap. Those of a parallel_for would wait for its stores all the same.
    if constexpr (!reduces<Extra...>) {
      SPOROS_NO_UNROLL
      for (unsigned s = 0; s < steps; ++s) {
        SPOROS_OBSERVE(begins_point({coordinate<R>(position.start, s)...}, false))
        body(index<R>(position.start, s)...);
      }
    } else {
      for (unsigned s = 0; s < steps; ++s) {
        SPOROS_OBSERVE(begins_point({coordinate<R>(position.start, s)...}, true))
        body(index<R>(position.start, s)..., extra...);
      }
    }
  }

  template <std::size_t R>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE Loop index(const Loop* start, unsigned steps) const {
    constexpr int k = by_speed<Order, N>(R);
    return Loop(start[k] + Loop(steps) * Loop(dimensions[k].step));
  }

#if SPOROS_IS_OBSERVED
  template <std::size_t R>
  Observer::Coordinate coordinate(const Loop* start, unsigned steps) const {
    const TiledDimension& dimension = dimensions[by_speed<Order, N>(R)];
    return {static_cast<Index>(index<R>(start, steps)), dimension.lower, dimension.extent};
  }
#endif

  template <std::size_t K>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void place(Position& position) const {
    constexpr bool is_slowest = K + 1 == N;  // its digits are whatever the others have left
    const TiledDimension& dimension = dimensions[K];
    const unsigned tile_digit = is_slowest ? position.tile : dimension.tiles.take_digit(position.tile);
    const unsigned thread_digit = is_slowest ? position.thread : dimension.threads.take_digit(position.thread);

    const Distance corner = Distance(tile_digit) * dimension.span;
    const auto length = static_cast<unsigned>(min_of(Distance(dimension.extent) - corner, Distance(dimension.span)));
    position.start[K] = static_cast<Loop>(Distance(dimension.lower) + corner + thread_digit);

    // A multiplication by 0 or 1 picks the walked dimension without a branch.
    const unsigned is_walked = N == 1 ? 1 : dimension.is_walked;
    position.ahead += (length - thread_digit) * is_walked;

    // A block is rounded up to whole waves, and its spare threads show as too large a digit in the slowest dimension.
    const unsigned limit = N > 1 && is_slowest ? min_of(length, dimension.threads.value()) : length;
    position.is_inside &= thread_digit < limit;
  }
};

}  // namespace Kokkos::Impl
