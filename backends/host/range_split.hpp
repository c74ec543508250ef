// Splits the items of a launch into subranges. The split never depends on timing, so reductions repeat bit for bit.
#pragma once

#include <sporos/policy/box.hpp>

namespace Kokkos::Impl {

/// Under Schedule<Dynamic>: enough to even out the load, and few enough that taking one costs nothing.
inline constexpr int dynamic_subranges_per_thread = 32;

/// How a launch wants its items split.
struct SplitRequest {
  int threads = 1;
  int subranges_per_thread = 1;  // if more than one, a thread takes the next subrange when it is free
  Index chunk_size = 0;          // the fewest items in a subrange, or 0 if the policy names none
  bool keeps_partials = false;   // each subrange leaves a value behind, so there must be one, and not too many
};

/// The items from 0 up to `items`, as `count` consecutive subranges of whole chunks.
struct RangeSplit {
  SPOROS_NOINLINE RangeSplit(Index item_count, const SplitRequest& request)
      : items(item_count),
        chunk_size(max_of(request.chunk_size, 1)),
        chunks(divide_up(items, chunk_size)),
        is_dynamic(request.subranges_per_thread > 1 && request.threads > 1) {
    if (request.keeps_partials && chunks == 0) chunks = 1;
    const bool each_chunk_is_a_subrange = is_dynamic && request.chunk_size > 0 && !request.keeps_partials;
    const int most = request.threads * (is_dynamic ? request.subranges_per_thread : 1);
    count = each_chunk_is_a_subrange ? chunks : min_of(chunks, most);
    threads = static_cast<int>(min_of(count, request.threads));
  }

  Box<1> operator[](Index number) const {
    const Box<1> own_chunks = even_share(chunks, number, count);
    const bool is_last = own_chunks.upper[0] == chunks;
    return {{own_chunks.lower[0] * chunk_size}, {is_last ? items : own_chunks.upper[0] * chunk_size}};
  }

  Index items;
  Index chunk_size;
  Index chunks;
  Index count;
  int threads;  // that have a subrange to run
  bool is_dynamic;
};

}  // namespace Kokkos::Impl
