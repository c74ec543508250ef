// Checks that the operands of a routine fit together. The host throws; a kernel aborts.
#pragma once

#include <sporos/linalg/operands.hpp>

namespace Kokkos::Impl::Linalg {

/// An operand's extent along dimension `r`, as the routine sees it.
template <class Operand>
KOKKOS_FUNCTION Index extent_of(const Operand& operand, int r) {
  constexpr int rank = rank_of<Operand>;
  constexpr bool is_transposed = !is_view_v<Operand>;
  constexpr int last_two_summed = (rank - 2) + (rank - 1);
  if (is_transposed && r >= rank - 2) r = last_two_summed - r;
  return static_cast<Index>(view_of(operand).extent(r));
}

template <class X, class Y>
KOKKOS_FUNCTION bool have_same_extents(const X& x, const Y& y) {
  static_assert(rank_of<X> == rank_of<Y>, "sporos::linalg needs these two Views to have the same rank.");
  for (int r = 0; r < rank_of<X>; ++r) {
    if (x.extent(r) != y.extent(r)) return false;
  }
  return true;
}

/// Whether two Views with the same extents give each index the same address.
template <class X, class Y>
bool are_same_elements(const X& x, const Y& y) {
  for (int r = 0; r < rank_of<X>; ++r) {
    if (x.extent(r) > 1 && x.stride(r) != y.stride(r)) return false;
  }
  return static_cast<const void*>(x.data()) == y.data();
}

template <class Operand>
std::string describe(const Operand& operand) {
  Index extents[max_rank] = {};
  for (int r = 0; r < rank_of<Operand>; ++r) extents[r] = extent_of(operand, r);
  return message({is_view_v<Operand> ? "View " : "the transpose of View ", view_of(operand).impl_label(),
                  " with extents ", Numbers{extents, rank_of<Operand>}});
}

/// For the host. `rule` says which shapes the routine needs.
template <class Space, class... Operands>
void check_operands(bool shapes_fit, const char* rule, const Operands&... operands) {
  static_assert((can_access<Space, typename ViewOf<Operands>::memory_space> && ...),
                "The execution space of a linear algebra routine must be able to reach all of its Views.");
  if (shapes_fit) return;
  std::string given;
  for (const std::string& each : {describe(operands)...}) given += (given.empty() ? "" : ", and ") + each;
  fail({rule, ", but was given ", given, "."});
}

template <class Sparse>
void check_square(const char* routine, const Sparse& a) {
  if (a.num_rows() == a.num_columns()) return;
  fail({routine, " needs a square matrix, but this one is ", a.num_rows(), " x ", a.num_columns(), "."});
}

/// The extents of an operand of a call inside a kernel.
template <int MostRank>
struct SmallShape {
  SmallShape() = default;
  template <class Operand>
  KOKKOS_FUNCTION explicit SmallShape(const Operand& operand) : rank(rank_of<Operand>) {
    for (int r = 0; r < rank_of<Operand>; ++r) extents[r] = extent_of(operand, r);
  }

  int rank = 0;
  Index extents[MostRank] = {};
};

/// Kernels have no snprintf, and printing from each thread would bury the message.
template <class Extents>
[[noreturn]] SPOROS_UNOPTIMIZED_IN_KERNELS KOKKOS_INLINE_FUNCTION void abort_for_shapes(const char* rule, Extents first,
                                                                                        Extents second,
                                                                                        Extents third = {}) {
  char text[256] = {};
  std::size_t length = 0;
  const auto append = [&](const char* part) {
    while (*part != '\0' && length + 1 < sizeof text) text[length++] = *part++;
  };
  const auto append_shape = [&](const char* before, const Extents& shape) {
    for (int r = 0; r < shape.rank; ++r) {
      char digits[20] = {};
      int start = sizeof digits - 1;
      for (Index rest = shape.extents[r]; rest > 0 || digits[start] == '\0'; rest /= 10) {
        digits[--start] = static_cast<char>('0' + rest % 10);
      }
      append(r == 0 ? before : ", ");
      append(digits + start);
    }
    if (shape.rank > 0) append(")");
  };
  append(rule);
  append_shape(", but was given extents (", first);
  append_shape(" and (", second);
  append_shape(" and (", third);
  append(".");
  Kokkos::abort(text);
}

/// The same as check_operands, for a kernel.
template <class... Operands>
KOKKOS_FORCEINLINE_FUNCTION void assert_shapes(bool shapes_fit, const char* rule, const Operands&... operands) {
  if (shapes_fit) return;
  constexpr int most_rank = ((rank_of<Operands> <= 2) && ...) ? 2 : max_rank;
  abort_for_shapes(rule, SmallShape<most_rank>(operands)...);
}

/// Where a View's elements are.
struct Footprint {
  template <class ViewType>
  explicit Footprint(const ViewType& view)
      : start(reinterpret_cast<std::uintptr_t>(view.data())),
        element_bytes(sizeof(typename ViewType::value_type)),
        span(view.span()),
        shape(view.impl_mapping().shape()) {}

  /// Takes the largest stride first, as one reads the digits of a number.
  bool holds_start_of(const Footprint& other) const {
    if (other.span == 0 || other.start < start || other.start - start >= span * element_bytes) return false;
    auto rest = static_cast<Index>((other.start - start) / element_bytes);
    for (Shape left = shape; rest > 0;) {
      int widest = -1;
      for (int r = 0; r < left.rank; ++r) {
        if (left.extent[r] > 1 && left.stride[r] > (widest < 0 ? 0 : left.stride[widest])) widest = r;
      }
      if (widest < 0) return false;
      rest -= min_of(rest / left.stride[widest], left.extent[widest] - 1) * left.stride[widest];
      left.extent[widest] = 1;
    }
    return true;
  }

  std::uintptr_t start;
  std::size_t element_bytes;
  std::size_t span;
  Shape shape;
};

/// Throws if the result starts on an element of an input, or the other way round. Spans cannot decide it, because
/// blocks of one matrix lie within each other's span without touching.
template <class Result, class... Inputs>
void check_apart(const char* routine, const Result& result, const Inputs&... inputs) {
  const Footprint written(result);
  const auto check = [&](const auto& input) {
    const Footprint read(input);
    if (!written.holds_start_of(read) && !read.holds_start_of(written)) return;
    fail({routine, " cannot work in place, but its input (View ", input.impl_label(), ") and its result (View ",
          result.impl_label(), ") share elements. Give the result memory of its own."});
  };
  (check(view_of(inputs)), ...);
}

}  // namespace Kokkos::Impl::Linalg
