// How one thread joins the values that others have left in the device's memory.
#pragma once

#include <sporos/reduce/reduction.hpp>

#include "tuning.hpp"

namespace Kokkos::Impl {

/// Joins up to sizeof...(K) values. All are loaded first, with no test between, so that the waits for them overlap.
template <class R, class T, int... K>
void join_batch(const R& reduction, T& value, const T* values, int count, Index spacing,
                std::integer_sequence<int, K...>) {
  const T loaded[] = {values[min_of(K, count - 1) * spacing]...};
  const auto join_if_there = [&](int k, const T& other) {
    if (k < count) reduction.join(value, other);
  };
  (join_if_there(K, loaded[K]), ...);
}

/// `start` joined with `count` values that lie `spacing` apart, in order.
template <class R, class T>
T joined_run(const R& reduction, T start, const T* values, int count, Index spacing = 1) {
  constexpr int batch =
      min_of(max_of(DirectiveTuning::batch_bytes / int(sizeof(T)), 1), DirectiveTuning::most_in_batch);
  SPOROS_NO_UNROLL
  for (int done = 0; done < count; done += batch) {
    join_batch(reduction, start, values + done * spacing, count - done, spacing,
               std::make_integer_sequence<int, batch>());
  }
  return start;
}

}  // namespace Kokkos::Impl
