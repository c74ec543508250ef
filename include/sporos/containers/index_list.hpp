// The lists of indices that an OffsetView's constructors take, and their checks.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/pair.hpp>
#include <sporos/numeric/array.hpp>
#include <sporos/view/shape.hpp>

namespace Kokkos::Impl {

/// Integers in braces, of any types, or in an Array, a pair or a std::initializer_list.
struct IndexList {
  Index values[max_rank] = {};
  int count = 0;

  IndexList() = default;
  template <class... I, std::enable_if_t<(is_index_like<I> && ...), int> = 0>
  KOKKOS_FUNCTION constexpr IndexList(I... indices) : values{static_cast<Index>(indices)...}, count(sizeof...(I)) {}
  template <class Pair, class = decltype(Pair::second)>
  KOKKOS_FUNCTION constexpr IndexList(const Pair& pair) : IndexList(pair.first, pair.second) {}
  template <class I, std::size_t N>
  KOKKOS_FUNCTION constexpr IndexList(const Array<I, N>& array) : count(N) {
    static_assert(N <= max_rank, "An OffsetView has at most 8 dimensions.");
    for (int r = 0; r < count; ++r) values[r] = static_cast<Index>(array[r]);
  }
  /// The type is deduced so that `{a, b}` does not choose this constructor, which would refuse to narrow a size_t.
  template <class List, std::enable_if_t<std::is_same_v<List, std::initializer_list<Index>>, int> = 0>
  KOKKOS_FUNCTION constexpr IndexList(const List& list) : count(static_cast<int>(list.size())) {
    for (int r = 0; r < count && r < max_rank; ++r) values[r] = list.begin()[r];
  }

  Numbers numbers() const { return {values, min_of(count, int(max_rank))}; }
};

/// Fails unless `list` has one index for each dimension.
template <class ViewType>
KOKKOS_FUNCTION void check_count([[maybe_unused]] const ViewType& view, const IndexList& list) {
  if (list.count == ViewType::Rank) return;
#if !SPOROS_DEVICE_PASS
  if (!on_gpu()) {
    fail({"OffsetView ", view.impl_label(), " has rank ", ViewType::Rank, ", but was given the ", list.count,
          " bound(s) ", list.numbers(), ". Give one for each dimension."});
  }
#endif
  abort("An OffsetView needs one bound for each dimension.");
}

/// The length of [begin, end), or -1 if that is negative or overflows.
KOKKOS_FUNCTION constexpr Index length_between(Index begin, Index end) {
  const auto length = static_cast<std::uint64_t>(end) - static_cast<std::uint64_t>(begin);
  return end < begin || length > INT64_MAX ? -1 : static_cast<Index>(length);
}

/// The extents of memory that is indexed from `begins` up to, but without, `ends`.
template <class Layout>
KOKKOS_FUNCTION Layout layout_between(int rank, const IndexList& begins, const IndexList& ends) {
  static_assert(is_built_in_layout<Layout>,
                "With a layout of your own, make an OffsetView from a View and its begins.");
  Layout layout;
  bool is_valid = begins.count == rank && ends.count == rank;
  for (int r = 0; r < rank; ++r) {
    const Index length = length_between(begins.values[r], ends.values[r]);
    is_valid = is_valid && length >= 0;
    layout.dimension[r] = length;
  }
  if (is_valid) return layout;
#if !SPOROS_DEVICE_PASS
  if (!on_gpu()) {
    fail({"An unmanaged OffsetView of rank ", rank, " was given begins ", begins.numbers(), " and ends ",
          ends.numbers(), ". Give one of each for each dimension, with end - begin from 0 to 2^63 - 1."});
  }
#endif
  abort("An unmanaged OffsetView was given begins and ends that do not make a box.");
}

/// The box that ranges {first, last} describe, each with its last index included.
struct OffsetBox {
  IndexList begins;
  IndexList ends;

  OffsetBox(Label label, int rank, const IndexList (&ranges)[max_rank]) {
    begins.count = ends.count = rank;
    for (int r = 0; r < max_rank; ++r) {
      const Index first = ranges[r].values[0];
      const Index last = ranges[r].values[1];
      begins.values[r] = first;
      const bool overflows = __builtin_add_overflow(last, 1, &ends.values[r]);
      const int needed_count = r < rank ? 2 : 0;
      if (ranges[r].count == needed_count && !overflows && length_between(first, last + 1) >= 0) continue;
      fail({"OffsetView ", label, " of rank ", rank, " was given the range ", ranges[r].numbers(), " for dimension ", r,
            ". Give {first, last} for each dimension, with last at least first - 1."});
    }
  }
};

}  // namespace Kokkos::Impl
