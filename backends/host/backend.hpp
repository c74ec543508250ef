// The limits of the host back ends, and their copies and fills.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>

#include "space.hpp"
#include "team_member.hpp"
#include "workers.hpp"

namespace Kokkos::Impl {

template <class Space>
struct HostBackend {
  using TeamMember = HostTeamMember<Space>;

  static constexpr int max_tile_size = 1 << 30;
  static int vector_length_max() { return 1024; }
  static int scratch_size_max(int /*level*/) { return 256 << 20; }

  /// A host does best with whole rows.
  template <Iterate Order, int N>
  static void recommend_tile(const Box<N>& box, Index* tile) {
    for (int r = 0; r < N; ++r) tile[r] = 1;
    const int fastest = by_speed<Order, N>(0);
    tile[fastest] = max_of(min_of(box.extent(fastest), max_tile_size), 1);
  }

  SPOROS_NOINLINE static void copy_bytes(const Space& space, void* to, const void* from, std::size_t bytes) {
    in_parallel(space, static_cast<Index>(bytes), least_bytes_per_thread, [&](Index first, Index last) {
      std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, last - first);
    });
  }

  /// This is the first touch of a new View, which puts each page near the thread that a loop will give it to.
  SPOROS_NOINLINE static void zero_bytes(const Space& space, void* to, std::size_t bytes) {
    in_parallel(space, static_cast<Index>(bytes), least_bytes_per_thread,
                [&](Index first, Index last) { std::memset(static_cast<char*>(to) + first, 0, last - first); });
  }

  /// The same first touch for pages that hold zeros already. One thread can leave it to whoever uses them first.
  SPOROS_NOINLINE static void touch_pages(const Space& space, [[maybe_unused]] void* to,
                                          [[maybe_unused]] std::size_t bytes) {
    if (space.impl_concurrency() == 1) return;
    if constexpr (Space::impl_pool::is_parallel) {
      in_parallel(space, static_cast<Index>(bytes), page_bytes, [to](Index first, Index last) {
        for (Index at = first; at < last; at += page_bytes) static_cast<char*>(to)[at] = 0;
      });
    }
  }

  template <class T>
  SPOROS_NOINLINE static void fill_run(const Space& space, T* to, Index count, const T& value) {
    in_parallel(space, count, least_bytes_per_thread / Index(sizeof(T)), [to, value](Index first, Index last) {
      for (Index i = first; i < last; ++i) to[i] = value;
    });
  }

  /// `from` is a pointer, or a Repeated value.
  template <class To, class Source>
  SPOROS_NOINLINE static void copy_elements(const Space& space, const CopyPlan& plan, To* to, const Source& from) {
    // A transposing tile is 32 x 32, so that the cache lines of both sides are used up while they are held.
    const CopyTiling tiling = plan.transposes ? CopyTiling(plan, 10, 5) : CopyTiling(plan, 12, 12);
    const bool rows_are_contiguous =
        plan.dimensions[0].to_stride == 1 && (!std::is_pointer_v<Source> || plan.dimensions[0].from_stride == 1);
    in_parallel(space, tiling.count(), 4, [&](Index first, Index last) {
      for (Index number = first; number < last; ++number) {
        const CopyTile tile = tiling.tile(number);
        for (int y = 0; y < tile.height; ++y) {
          To* const row = to + tiling.to_offset(tile, 0, y);
          const Index start = tiling.from_offset(tile, 0, y);
          if (rows_are_contiguous) {
            copy_row(row, 1, from, start, 1, tile.width);
          } else {
            copy_row(row, plan.dimensions[0].to_stride, from, start, plan.dimensions[0].from_stride, tile.width);
          }
        }
      }
    });
  }

 private:
  /// Below this, waking a thread takes longer than the copy.
  static constexpr Index least_bytes_per_thread = 32768;

  /// Calls `work(first, last)` for a subrange of `count` items on each thread that gets at least `least` of them.
  template <class Work>
  static void in_parallel(const Space& space, Index count, Index least, const Work& work) {
    const InstanceLock<typename Space::impl_pool> lock(space.impl_instance());
    const RangeSplit split(count, {lock.threads(), 1, least});
    for_each_subrange(lock, split, work, [](const Work& own_work, const Subrange& subrange) {
      own_work(subrange.items.lower[0], subrange.items.upper[0]);
    });
  }

  template <class To, class Source>
  SPOROS_ALWAYS_INLINE static void copy_row(To* to, Index to_stride, const Source& from, Index start, Index from_stride,
                                            int count) {
    for (int x = 0; x < count; ++x) assign(to[x * to_stride], from[start + x * from_stride]);
  }
};

}  // namespace Kokkos::Impl
