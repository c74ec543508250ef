// A copy or a fill between any two strided arrays, reduced to a form that is the same for every rank.
#pragma once

#include <sporos/base/atomic_ops.hpp>
#include <sporos/view/shape.hpp>

namespace Kokkos::Impl {

/// Dimensions are sorted by the target's stride, and merged where both sides allow. If the source is fastest along
/// another dimension than the target, that one comes second. There are always at least two.
struct CopyPlan {
  struct Dimension {
    Index extent = 1;
    Index to_stride = 0;
    Index from_stride = 0;
  };

  Dimension dimensions[max_rank + 1];
  int rank = 0;
  Index size = 1;
  bool transposes = false;

  /// One run of `count` elements.
  explicit CopyPlan(Index count) : dimensions{{count, 1, 1}}, rank(2), size(count) {}

  SPOROS_NOINLINE CopyPlan(const Shape& to, const Shape& from) {
    for (int r = 0; r < to.rank; ++r) {
      size *= to.extent[r];
      add({to.extent[r], to.stride[r], from.stride[r]});
    }
    arrange();
  }

  /// The same copy, with each element taken as `words` smaller ones.
  SPOROS_NOINLINE CopyPlan in_words(Index words) const {
    CopyPlan split;
    split.size = size * words;
    split.add({words, 1, 1});
    for (int r = 0; r < rank; ++r) {
      split.add({dimensions[r].extent, dimensions[r].to_stride * words, dimensions[r].from_stride * words});
    }
    split.arrange();
    return split;
  }

  /// Whether both sides are one run of elements, in the same order.
  bool is_contiguous() const {
    return dimensions[0].extent == size && dimensions[0].to_stride == 1 && dimensions[0].from_stride == 1;
  }

  struct Offsets {
    Index to = 0;
    Index from = 0;
  };

  /// Where both sides keep element `number`, counted in the order of the dimensions. One run needs no division.
  KOKKOS_FUNCTION Offsets locate(Index number) const {
    if (dimensions[0].extent == size) return {number * dimensions[0].to_stride, number * dimensions[0].from_stride};
    Offsets offsets;
    SPOROS_NO_UNROLL
    for (int r = 0; number != 0; ++r) {
      const Index rest = number < dimensions[r].extent ? 0 : number / dimensions[r].extent;
      const Index digit = number - rest * dimensions[r].extent;
      offsets.to += digit * dimensions[r].to_stride;
      offsets.from += digit * dimensions[r].from_stride;
      number = rest;
    }
    return offsets;
  }

 private:
  CopyPlan() = default;

  /// Inserts a dimension in order of the target's stride.
  void add(Dimension added) {
    if (added.extent == 1) return;
    int at = rank++;
    for (; at > 0 && dimensions[at - 1].to_stride > added.to_stride; --at) dimensions[at] = dimensions[at - 1];
    dimensions[at] = added;
  }

  /// Merges what it can, moves the source's fastest dimension to second place, and pads to two dimensions.
  SPOROS_NOINLINE void arrange() {
    merge_neighbours();
    if (rank == 0) dimensions[rank++] = {1, 1, 1};
    int source_fastest = 0;
    for (int r = 1; r < rank; ++r) {
      if (dimensions[r].from_stride < dimensions[source_fastest].from_stride) source_fastest = r;
    }
    transposes = source_fastest != 0;
    if (transposes) {
      const Dimension second = dimensions[1];
      dimensions[1] = dimensions[source_fastest];
      dimensions[source_fastest] = second;
    }
    if (rank == 1) dimensions[rank++] = {};
  }

  void merge_neighbours() {
    int last = 0;
    for (int r = 1; r < rank; ++r) {
      Dimension& inner = dimensions[last];
      const Dimension outer = dimensions[r];
      if (outer.to_stride == inner.extent * inner.to_stride && outer.from_stride == inner.extent * inner.from_stride) {
        inner.extent *= outer.extent;
      } else {
        dimensions[++last] = outer;
      }
    }
    rank = min_of(rank, last + 1);
  }
};

/// A rectangle in the first two dimensions of a plan.
struct CopyTile {
  Index to = 0;  // the offsets of its corner
  Index from = 0;
  int width = 0;
  int height = 0;
};

/// Cuts a plan into tiles of a given volume, whose sides are powers of two.
struct CopyTiling {
  CopyPlan plan;
  int width_log2 = 0;
  int height_log2 = 0;

  /// A tile has 2^volume_log2 elements. It is at most 2^wide_log2 wide, unless the plan has too few rows to fill it.
  SPOROS_NOINLINE CopyTiling(const CopyPlan& copy, int volume_log2, int wide_log2) : plan(copy) {
    while (width_log2 < wide_log2 && Index(1) << width_log2 < plan.dimensions[0].extent) ++width_log2;
    while (width_log2 + height_log2 < volume_log2 && Index(1) << height_log2 < plan.dimensions[1].extent) ++height_log2;
    width_log2 = volume_log2 - height_log2;
  }

  Index count() const {
    if (plan.size == 0) return 0;
    const Index planes = plan.size / plan.dimensions[0].extent / plan.dimensions[1].extent;
    return planes * columns() * rows();
  }

  KOKKOS_FUNCTION CopyTile tile(Index number) const {
    CopyTile result;
    const auto step_along = [&](int r, Index steps) {
      result.to += steps * plan.dimensions[r].to_stride;
      result.from += steps * plan.dimensions[r].from_stride;
    };
    const Index x = next_digit(number, columns()) << width_log2;
    const Index y = next_digit(number, rows()) << height_log2;
    step_along(0, x);
    step_along(1, y);
    for (int r = 2; r < plan.rank; ++r) step_along(r, next_digit(number, plan.dimensions[r].extent));
    result.width = static_cast<int>(min_of(plan.dimensions[0].extent - x, Index(1) << width_log2));
    result.height = static_cast<int>(min_of(plan.dimensions[1].extent - y, Index(1) << height_log2));
    return result;
  }

  KOKKOS_FUNCTION Index to_offset(const CopyTile& at, int x, int y) const {
    return at.to + x * plan.dimensions[0].to_stride + y * plan.dimensions[1].to_stride;
  }
  KOKKOS_FUNCTION Index from_offset(const CopyTile& at, int x, int y) const {
    return at.from + x * plan.dimensions[0].from_stride + y * plan.dimensions[1].from_stride;
  }

 private:
  KOKKOS_FUNCTION Index columns() const { return ((plan.dimensions[0].extent - 1) >> width_log2) + 1; }
  KOKKOS_FUNCTION Index rows() const { return ((plan.dimensions[1].extent - 1) >> height_log2) + 1; }

  /// Takes the lowest digit off `number`. The test saves a 64-bit division, which is slow on a GPU.
  KOKKOS_FUNCTION static Index next_digit(Index& number, Index base) {
    const Index rest = number < base ? 0 : number / base;
    const Index digit = number - rest * base;
    number = rest;
    return digit;
  }
};

/// Bytes that move together. Copies of all types with one alignment share a kernel.
template <std::size_t Size, std::size_t Alignment = Size>
struct __attribute__((aligned(Alignment), may_alias)) Bytes {
  using Unit = Word<min_of(Alignment, 8)>;
  Unit units[Size / sizeof(Unit)];
};

template <class T>
using WordOf = Bytes<min_of(alignof(T), 16)>;
template <class T>
inline constexpr Index words_in = sizeof(T) / sizeof(WordOf<T>);

/// The source of a fill: the same value at every offset.
template <class T>
struct Repeated {
  T value;
  KOKKOS_FUNCTION const T& operator[](Index /*offset*/) const { return value; }
};

/// deep_copy converts between value types on purpose, so it does so without a warning.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION void assign(To& to, const From& from) {
  if constexpr (std::is_same_v<To, From> || !std::is_constructible_v<To, const From&>) {
    to = from;
  } else {
    to = static_cast<To>(from);
  }
}

}  // namespace Kokkos::Impl
