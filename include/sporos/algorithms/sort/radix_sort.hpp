// A stable radix sort of numbers on the host. It splits the items into buckets by the highest bits in which they
// differ, and then each bucket likewise, so all but the first splits work in cache.
#pragma once

#include <sporos/algorithms/sort/items.hpp>
#include <sporos/algorithms/sort/order.hpp>
#include <sporos/numeric/bits.hpp>

namespace Kokkos::Impl::Sorting {

/// The places that a split writes to at once must stay in cache.
inline constexpr int widest_digit = 11;
inline constexpr Index most_buckets = Index(1) << widest_digit;
/// Insertion is quicker than a split for a bucket of this size or less.
inline constexpr Index small_bucket = 24;
/// Below this, waking a thread takes longer than its part of a split.
inline constexpr Index least_items_per_thread = 4096;

/// The range of some keys, and whether they are already in order.
struct KeySummary {
  std::uint64_t low = UINT64_MAX;
  std::uint64_t high = 0;
  bool is_sorted = true;

  void append(const KeySummary& later) {
    is_sorted &= later.is_sorted & (high <= later.low);
    low = min_of(low, later.low);
    high = max_of(high, later.high);
  }
};

/// Tells the bucket of a key. There are about as many buckets as keys, up to `most_buckets`.
struct Digit {
  Digit(const KeySummary& summary, Index count) : low(summary.low) {
    const auto bits = static_cast<int>(Kokkos::bit_width(summary.high - low));
    const auto wanted = static_cast<int>(Kokkos::bit_width(static_cast<std::uint64_t>(count)));
    shift = max_of(bits - min_of(wanted, widest_digit), 0);
    buckets = static_cast<Index>((summary.high - low) >> shift) + 1;
  }

  template <class Key>
  Index operator()(Key key) const {
    return static_cast<Index>((ordered_bits(key) - low) >> shift);
  }

  std::uint64_t low;
  int shift;
  Index buckets;
};

/// Items to sort. They are in `current`, and `spare` is as much room in the other array.
template <class Key, class Value>
struct Bucket {
  Items<Key, Value> current;
  Items<Key, Value> spare;
  Index count;
  bool ends_in_spare;

  Bucket part(Index first, Index last) const {
    return {current.from(first), spare.from(first), last - first, ends_in_spare};
  }
  /// The same bucket, once its items have gone over to the other array.
  Bucket moved() const { return {spare, current, count, !ends_in_spare}; }

  KeySummary summarize() const {
    KeySummary found;
    for (Index i = 0; i < count; ++i)
      found.append({ordered_bits(current.keys[i]), ordered_bits(current.keys[i]), true});
    return found;
  }

  void count_buckets(const Digit digit, Index* __restrict__ sizes) const {
    for (Index b = 0; b < digit.buckets; ++b) sizes[b] = 0;
    for (Index i = 0; i < count; ++i) ++sizes[digit(current.keys[i])];
  }

  /// Moves each item to the next place of its bucket in `to`.
  void scatter(const Digit digit, Index* __restrict__ places, const Items<Key, Value> to) const {
    const Bucket own = *this;
    for (Index i = 0; i < own.count; ++i) to.set(places[digit(own.current.keys[i])]++, own.current, i);
  }

  void finish_by_insertion() const {
    insertion_sort(spare, current, count, Ascending());
    moved().finish();
  }

  /// Puts items that are in order where they should end.
  void finish() const {
    if (!ends_in_spare) return;
    for (Index i = 0; i < count; ++i) spare.set(i, current, i);
  }
};

/// Turns the bucket sizes of `pieces` histograms, `most_buckets` apart, into the places where each piece starts to
/// write.
inline void sizes_to_places(Index* sizes, Index pieces, Index buckets) {
  Index place = 0;
  for (Index b = 0; b < buckets; ++b) {
    for (Index piece = 0; piece < pieces; ++piece) place += std::exchange(sizes[piece * most_buckets + b], place);
  }
}

template <class Key, class Value>
void serial_radix_sort(const Bucket<Key, Value>& all) {
  if (all.count <= small_bucket) return all.finish_by_insertion();
  const KeySummary summary = all.summarize();
  if (summary.is_sorted) return all.finish();

  const Digit digit(summary, all.count);
  Index places[most_buckets];
  all.count_buckets(digit, places);
  sizes_to_places(places, 1, digit.buckets);
  all.scatter(digit, places, all.spare);

  // One insertion sort takes a whole stretch of small buckets.
  const Bucket<Key, Value> scattered = all.moved();
  Index done = 0;
  for (Index b = 0, first = 0; b < digit.buckets; first = places[b++]) {
    if (places[b] - first <= small_bucket) continue;
    scattered.part(done, first).finish_by_insertion();
    serial_radix_sort(scattered.part(first, places[b]));
    done = places[b];
  }
  scattered.part(done, all.count).finish_by_insertion();
}

/// All threads split `all` together. They then take a bucket each, except that those with more than `share` items are
/// again split by all.
template <class Space, class Key, class Value>
void parallel_radix_sort(const Space& space, const Bucket<Key, Value>& all, Index share) {
  const Index pieces = max_of(min_of(all.count / least_items_per_thread, space.impl_concurrency()), 1);
  const auto for_each = [&](Index count, const auto& body) {
    Kokkos::parallel_for(sort_label, RangePolicy<Space, Schedule<Dynamic>>(space, 0, count, ChunkSize(1)), body);
  };
  const auto piece = [&](Index number) {
    const Box<1> range = even_share(all.count, number, pieces);
    return all.part(range.lower[0], range.upper[0]);
  };
  if (pieces == 1) return for_each(1, [&](Index) { serial_radix_sort(all); });

  const auto summaries = temporary<KeySummary>(space, pieces);
  for_each(pieces, [&](Index p) { summaries(p) = piece(p).summarize(); });
  KeySummary summary;
  for (Index p = 0; p < pieces; ++p) summary.append(summaries(p));
  if (summary.is_sorted) return for_each(pieces, [&](Index p) { piece(p).finish(); });

  const Digit digit(summary, all.count);
  const auto places = temporary<Index>(space, pieces * most_buckets);
  for_each(pieces, [&](Index p) { piece(p).count_buckets(digit, &places(p * most_buckets)); });
  sizes_to_places(places.data(), pieces, digit.buckets);
  for_each(pieces, [&](Index p) { piece(p).scatter(digit, &places(p * most_buckets), all.spare); });

  const Index* const ends = &places((pieces - 1) * most_buckets);
  const auto bucket = [&](Index b) { return all.moved().part(b == 0 ? 0 : ends[b - 1], ends[b]); };
  for_each(digit.buckets, [&](Index b) {
    if (bucket(b).count <= share) serial_radix_sort(bucket(b));
  });
  for (Index b = 0; b < digit.buckets; ++b) {
    if (bucket(b).count > share) parallel_radix_sort(space, bucket(b), share);
  }
}

template <class Space, class Key, class Value>
void radix_sort(const Space& space, Items<Key, Value> items, Index count) {
  const SpareItems<Space, Key, Value> spare(space, count);
  const Index share = max_of(count / (4 * space.impl_concurrency()), 2 * least_items_per_thread);
  parallel_radix_sort(space, Bucket<Key, Value>{items, spare.items(), count, false}, share);
}

}  // namespace Kokkos::Impl::Sorting
