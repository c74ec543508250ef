// The kernel behind every strided copy and fill. A block takes a tile of the plan's two fastest dimensions.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>
#include <sporos/numeric/array.hpp>

#include "tuning.hpp"

namespace Kokkos::Impl {

template <class Gpu, class To>
struct CopyKernel {
  using Thread = typename Gpu::Thread;

  static constexpr int threads_log2 = 8;
  static constexpr int threads = 1 << threads_log2;
  static constexpr int steps = 1 << Tuning::copy_steps_log2;
  static constexpr int volume_log2 = threads_log2 + Tuning::copy_steps_log2;

  /// Larger elements fill whole memory sectors in any order, so they gain nothing from a stop on the way.
  static constexpr bool stages = sizeof(To) <= 16 && std::is_default_constructible_v<To>;

  CopyTiling tiling;
  To* to;
  Index first_tile = 0;

  CopyKernel(const CopyPlan& plan, To* target)
      : tiling(plan, volume_log2, stages && plan.transposes ? volume_log2 / 2 : threads_log2), to(target) {}

  /// A transposing tile has a spare element in each row, so that a column's elements lie in different banks.
  Index shared_bytes() const {
    return stages && tiling.plan.transposes ? sizeof(To) * ((1 << volume_log2) + (1 << tiling.height_log2)) : 0;
  }

  template <class Source>
  SPOROS_DEVICE void operator()(Thread me, const Source& from) const {
    const CopyTile tile = tiling.tile(first_tile + me.block());
    if constexpr (!stages || !std::is_pointer_v<Source>) {
      along_rows(me, tile,
                 [&](int /*step*/, int x, int y) { assign(target(tile, x, y), from[tiling.from_offset(tile, x, y)]); });
    } else if (tiling.plan.transposes) {
      transpose(me, tile, from);
    } else {
      auto held = Array<To, steps>();
      along_rows(me, tile, [&](int step, int x, int y) { assign(held[step], from[tiling.from_offset(tile, x, y)]); });
      along_rows(me, tile, [&](int step, int x, int y) { target(tile, x, y) = held[step]; });
    }
  }

 private:
  SPOROS_DEVICE To& target(const CopyTile& tile, int x, int y) const { return to[tiling.to_offset(tile, x, y)]; }

  /// Reads down the columns and writes along the rows, so that both coalesce.
  template <class From>
  SPOROS_DEVICE void transpose(Thread me, const CopyTile& tile, const From* from) const {
    To* const shared = reinterpret_cast<To*>(me.dynamic_shared());
    const int pitch = (1 << tiling.width_log2) + 1;
    auto held = Array<To, steps>();
    down_columns(me, tile, [&](int step, int x, int y) { assign(held[step], from[tiling.from_offset(tile, x, y)]); });
    down_columns(me, tile, [&](int step, int x, int y) { shared[y * pitch + x] = held[step]; });
    me.barrier();
    along_rows(me, tile, [&](int /*step*/, int x, int y) { target(tile, x, y) = shared[y * pitch + x]; });
  }

  template <class Visit>
  SPOROS_DEVICE void along_rows(Thread me, const CopyTile& tile, const Visit& visit) const {
    for_my_elements(me, tiling.width_log2, tile.width, tile.height, visit);
  }

  template <class Visit>
  SPOROS_DEVICE void down_columns(Thread me, const CopyTile& tile, const Visit& visit) const {
    for_my_elements(me, tiling.height_log2, tile.height, tile.width,
                    [&](int step, int y, int x) { visit(step, x, y); });
  }

  template <class Visit>
  SPOROS_DEVICE static void for_my_elements(Thread me, int fast_log2, int fast_extent, int slow_extent,
                                            const Visit& visit) {
    SPOROS_UNROLL
    for (int step = 0; step < steps; ++step) {
      const int position = step * threads + me.index();
      const int fast = position & ((1 << fast_log2) - 1);
      const int slow = position >> fast_log2;
      if (fast < fast_extent && slow < slow_extent) visit(step, fast, slow);
    }
  }
};

}  // namespace Kokkos::Impl
