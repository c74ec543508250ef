// Checks indices and slices against extents, for View and for every container.
#pragma once

#include <sporos/checks/report.hpp>

namespace Kokkos::Impl {

/// Indices or extents. They travel by value, so that a kernel which makes no mistake keeps them in registers.
template <int Rank>
struct Coordinates {
  Index of[Rank + 1];
};

/// Only the first `shown` dimensions are named.
[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_indices(const char* name, int shown,
                                                                                const Index* indices,
                                                                                const Index* extents,
                                                                                const Index* begins) {
  Report report;
  report << " indexed " << name << " at " << Numbers{indices, shown} << ", but its extents are "
         << Numbers{extents, shown};
  int r = 0;  // becomes the first dimension whose index is wrong
  while (indices[r] >= begins[r] && indices[r] < begins[r] + extents[r]) ++r;
  if (extents[r] == 0) {
    report << ". Give it elements before indexing it.";
  } else {
    report << ". Keep index " << Index(r) << " within [" << begins[r] << ", " << begins[r] + extents[r] << ").";
  }
  report.stop();
}

template <int Rank>
[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) void fail_indices(const char* name, int shown,
                                                                         Coordinates<Rank> indices,
                                                                         Coordinates<Rank> extents,
                                                                         Coordinates<Rank> begins) {
  fail_indices(name, shown, indices.of, extents.of, begins.of);
}

template <int Rank>
KOKKOS_FUNCTION constexpr void check_indices(const char* name, Coordinates<Rank> indices, Coordinates<Rank> extents,
                                             Coordinates<Rank> begins = {}, int shown = Rank) {
  for (int r = 0; r != Rank; ++r) {
    if (indices.of[r] >= begins.of[r] && indices.of[r] < begins.of[r] + extents.of[r]) continue;
    fail_indices(name, max_of(shown, r + 1), indices, extents, begins);
  }
}

KOKKOS_INLINE_FUNCTION constexpr void check_index(const char* name, Index index, std::size_t extent) {
  check_indices<1>(name, {{index}}, {{static_cast<Index>(extent)}});
}

template <class Shaped, std::size_t... R>
KOKKOS_FUNCTION constexpr Coordinates<sizeof...(R)> extents_of([[maybe_unused]] const Shaped& shaped,
                                                               std::index_sequence<R...>) {
  return {{static_cast<Index>(shaped.extent(R))...}};
}

/// The same for whatever has an `extent(r)`.
template <class Shaped, class... Indices>
KOKKOS_FUNCTION constexpr void check_indices_of(const char* name, const Shaped& shaped, Indices... indices) {
  check_indices<sizeof...(Indices)>(name, {{static_cast<Index>(indices)...}},
                                    extents_of(shaped, std::index_sequence_for<Indices...>()));
}

[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_slice_of(const char* name, Index dimension,
                                                                                 Index begin, Index end, Index lower,
                                                                                 Index upper) {
  Report report;
  report << " asked for a subview of " << name << " with the range [" << begin << ", " << end << ") of dimension "
         << dimension << ". Keep it within [" << lower << ", " << upper << ").";
  report.stop();
}

/// Checks the slices that an unchecked build lets pass: those in kernels, and those of Views that own nothing.
template <class AnyHandle, class Part>
KOKKOS_FUNCTION void check_slice(const AnyHandle& parent, int dimension, Part part, Index lower, Index upper) {
  if (part.begin >= lower && part.begin <= part.end && part.end <= upper) return;
  if (!in_any_kernel() && parent.owns()) return;
  fail_slice_of(parent.origin().describe(), dimension, part.begin, part.end, lower, upper);
}

}  // namespace Kokkos::Impl
