// Chooses the tiles and the grid for a RangePolicy or an MDRangePolicy, from its shape and the kernel's resources.
#pragma once

#include "box_work.hpp"
#include "instance.hpp"

namespace Kokkos::Impl {

/// What a pattern needs of its launch.
struct LaunchNeeds {
  bool reduces = false;
  Index bytes_per_thread = 0;  // of a value that lives in memory
};

/// Spreads up to `budget` threads over `rank` dimensions, the fastest first, wasting few at the far edges.
inline void choose_tile(int rank, const Index* extents, int budget, Index* threads) {
  for (int k = 0; k < rank; ++k) {
    const Index extent = max_of(extents[k], 1);
    Index most = budget;
    if (k == 0 && rank >= 3) {
      const Index cross_section = min_of(max_of(extents[1], 1), budget) * min_of(max_of(extents[2], 1), budget);
      most = min_of(most, max_of(budget / cross_section, Tuning::stencil_tile_width));
    }
    threads[k] = divide_up(extent, divide_up(extent, most));
    if (k == 0 && threads[k] < extent) threads[k] = min_of(round_up(threads[k], Tuning::tile_width_multiple), most);
    budget /= static_cast<int>(threads[k]);
  }
}

/// Lets threads walk about `steps` steps, and returns the tiles in all. They walk from plane to plane if there are
/// enough planes, since a stencil then finds the last one in cache, and otherwise along a dimension that is long
/// enough.
inline Index cut_into_tiles(int rank, TiledDimension* dimensions, const Index* threads, Index steps) {
  const auto layers = [&](int k) { return divide_up(dimensions[k].extent, threads[k]); };
  int walked = rank >= 3 ? 2 : 0;
  for (int k = 0; k < rank && layers(walked) < steps; ++k) {
    if (layers(k) > layers(walked)) walked = k;
  }
  steps = divide_up(layers(walked), divide_up(layers(walked), steps));

  Index tiles = 1;
  for (int k = 0; k < rank; ++k) {
    TiledDimension& dimension = dimensions[k];
    dimension.threads = Divisor(threads[k]);
    dimension.is_walked = k == walked ? 1 : 0;
    dimension.step = dimension.is_walked * dimension.threads.value();
    dimension.span = static_cast<unsigned>(threads[k] * (k == walked ? steps : 1));
    const Index count = divide_up(dimension.extent, dimension.span);
    if (k + 1 < rank) dimension.tiles = Divisor(min_of(count, INT32_MAX));
    tiles *= count;
  }
  return tiles;
}

/// The points for each thread, given how many it would have if the device were filled just once.
inline Index choose_steps(bool reduces, bool threads_are_fibers, int rank, Index share) {
  if (threads_are_fibers) return reduces ? Tuning::fiber_reduce_steps : Tuning::fiber_for_steps;
  if (reduces) return min_of(max_of(share, Tuning::reduce_least_steps), Tuning::reduce_steps);
  return min_of(share / Tuning::for_blocks_per_slot, Tuning::for_steps(rank));
}

/// A policy's own tile is followed if a block can hold it and it fills a wave. It is advice, so otherwise it is not.
inline bool is_usable_tile(int rank, const Index* tile, int wave_width, int max_threads) {
  Index threads = 1;
  for (int k = 0; k < rank; ++k) threads *= tile[k] > 0 && tile[k] <= max_threads ? tile[k] : 0;
  return threads >= wave_width && threads <= max_threads;
}

/// Shapes the launch for `dimensions`, whose bounds are set. `tile` holds the policy's own tile, or zeros.
template <class Gpu>
SPOROS_NOINLINE LaunchShape plan_tiles(Label label, GpuInstance<Gpu>& instance, const KernelProperties& kernel,
                                       LaunchNeeds needs, int rank, TiledDimension* dimensions, Index* tile,
                                       Tiling& tiling) {
  const GpuDevice<Gpu>& device = instance.device;
  const int wave = device.properties.wave_width;
  const bool are_fibers = device.properties.threads_are_fibers;
  const bool is_heavy = !needs.reduces && device.is_heavy(kernel);
  int budget = is_heavy ? Tuning::heavy_block_size : Tuning::block_size;
  budget = min_of(are_fibers ? Tuning::fiber_block_waves * wave : budget, kernel.max_threads);
  while (budget > wave && budget * needs.bytes_per_thread > device.properties.shared_bytes_by_default / 2) budget /= 2;

  Index extents[6] = {};
  Index size = 1;
  for (int k = 0; k < rank; ++k) {
    extents[k] = dimensions[k].extent;
    tile[k] = min_of(tile[k], extents[k]);
    if (extents[k] == 0) return {needs.reduces ? 1U : 0U, 1};
  }
  for (int k = 0; k < rank; ++k) size *= extents[k];
  if (rank == 1) {
    tile[0] = min_of(round_up(budget, wave), kernel.max_threads);
  } else if (!is_usable_tile(rank, tile, wave, kernel.max_threads)) {
    choose_tile(rank, extents, budget, tile);
  }
  int active_threads = 1;
  for (int k = 0; k < rank; ++k) active_threads *= static_cast<int>(tile[k]);
  const int threads = min_of(round_up(active_threads, wave), kernel.max_threads);

  const Index slots = device.resident_blocks(kernel, threads, 0);
  const Index layers = size / active_threads;
  const Index steps = is_heavy ? 1 : choose_steps(needs.reduces, are_fibers, rank, layers / slots);
  const Index most_tiles = needs.reduces ? INT32_MAX : device.max_blocks(threads);
  const Index least_steps = 1 + layers / (most_tiles / 8);  // with room for tiles that the edges cut short
  const Index tiles = cut_into_tiles(rank, dimensions, tile, max_of(steps, min_of(least_steps, 1 << 20)));
  if (tiles > most_tiles) fail({"Kernel ", label, " has ", size, " points, more than one launch can cover. Split it."});
  tiling.count = static_cast<unsigned>(tiles);
  // A heavy body gains little from the cache, and a program may have put its longest items first.
  if (tiles > slots) tiling.runs_backwards = instance.runs_backwards(needs.reduces || is_heavy);
  for (int k = 0; k < rank; ++k) {
    if (dimensions[k].step != 0) tiling.step = dimensions[k].threads;
  }
  return {static_cast<unsigned>(needs.reduces ? min_of(tiles, slots) : tiles), threads};
}

template <class Gpu, class Policy, class Loop>
struct BoxPlan {
  static constexpr int rank = Policy::impl_rank;
  using Work = BoxWork<Gpu, Loop, Policy::impl_order, rank>;

  BoxPlan(Label label, const Policy& policy, GpuInstance<Gpu>& instance, const KernelProperties& kernel,
          LaunchNeeds needs) {
    const Box<rank>& box = policy.impl_box();
    Index tile[rank] = {};
    for (int k = 0; k < rank; ++k) {
      const int r = by_speed<Policy::impl_order, rank>(k);
      work.dimensions[k].lower = box.lower[r];
      work.dimensions[k].extent = box.extent(r);
      if constexpr (rank > 1) tile[k] = policy.m_tile[r];
    }
    shape = plan_tiles(label, instance, kernel, needs, rank, work.dimensions, tile, work.tiling);
  }

  /// One grid holds any box.
  static constexpr bool advance() { return false; }

  Work work;
  LaunchShape shape;
};

}  // namespace Kokkos::Impl
