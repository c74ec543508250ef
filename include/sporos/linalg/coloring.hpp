// Colours the graph of a sparse matrix, by the method of Jones and Plassmann. The vertices have a fixed order, and each
// takes the least colour that its earlier neighbours leave, once they all have theirs. Timing decides only the round in
// which that happens, so every back end finds the same colours.
#pragma once

#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/transpose.hpp>

namespace Kokkos::Impl::Linalg {

template <class Matrix, class Colors>
struct ColoringRound {
  using Ordinal = typename Matrix::ordinal_type;
  static constexpr Ordinal none = -1;

  Matrix a;
  PlacesOf<Matrix> transpose;
  Colors colors;

  KOKKOS_FUNCTION void operator()(Index vertex, Index& waiting, Ordinal& largest) const {
    Ordinal color = colors(vertex);  // no other thread writes it
    if (color == none) {
      color = least_free_color(vertex);
      if (color != none) Kokkos::atomic_store(&colors(vertex), color);
    }
    waiting += color == none ? 1 : 0;
    largest = max_of(largest, color);
  }

 private:
  /// Looks at 64 colours at a time. It is `none` if an earlier neighbour has none yet.
  KOKKOS_FUNCTION Ordinal least_free_color(Index vertex) const {
    for (Index least = 0;; least += 64) {
      std::uint64_t taken = 0;
      if (!mark_taken(a, vertex, least, taken) || !mark_taken(transpose, vertex, least, taken)) return none;
      if (~taken != 0) return static_cast<Ordinal>(least + Kokkos::countr_one(taken));
    }
  }

  template <class Pattern>
  KOKKOS_FUNCTION bool mark_taken(const Pattern& pattern, Index vertex, Index least, std::uint64_t& taken) const {
    const std::uint64_t own_priority = priority(vertex);
    for (auto k = pattern.row_offsets()(vertex); k < pattern.row_offsets()(vertex + 1); ++k) {
      const Index other = pattern.column_indices()(k);
      const std::uint64_t other_priority = priority(other);
      if (other_priority < own_priority || (other_priority == own_priority && other >= vertex)) continue;
      const Index color = Kokkos::atomic_load(&colors(other));
      if (color == none) return false;
      if (color >= least && color < least + 64) taken |= std::uint64_t(1) << (color - least);
    }
    return true;
  }

  /// Long rows go first, which saves colours. A hash breaks ties, which keeps the chains of waiting short.
  KOKKOS_FUNCTION std::uint64_t priority(Index vertex) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const auto length = static_cast<std::uint64_t>(a.row_offsets()(vertex + 1) - a.row_offsets()(vertex));
    const std::uint64_t mixed = static_cast<std::uint64_t>(vertex) * golden_ratio;
    return length << 32 | ((mixed ^ mixed >> 29) * golden_ratio) >> 32;
  }
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// A colour for each row of a `Matrix`, from 0 up to `num_colors`.
template <class Matrix>
struct Coloring {
  Kokkos::View<typename Matrix::ordinal_type*, typename Matrix::values_type::device_type> colors;
  typename Matrix::ordinal_type num_colors = 0;
};

/// Gives rows i and j different colours wherever A stores (i, j) or (j, i) off its diagonal. Waits.
template <class... Args>
Coloring<CsrMatrix<Args...>> color_graph(const CsrMatrix<Args...>& a) {
  using Matrix = CsrMatrix<Args...>;
  using Ordinal = typename Matrix::ordinal_type;
  using Colors = decltype(Coloring<Matrix>::colors);
  const char* const label = "sporos::linalg::color_graph";
  detail::check_square("color_graph", a);
  if (a.num_rows() == 0) return {Colors("colors", 0)};

  const detail::ColoringRound<Matrix, Colors> round{
      a, detail::transposed_places(a), Colors(Kokkos::view_alloc("colors", Kokkos::WithoutInitializing), a.num_rows())};
  Kokkos::deep_copy(round.colors, Ordinal(round.none));
  Ordinal largest = 0;
  for (std::int64_t waiting = a.num_rows(); waiting > 0;) {
    Kokkos::parallel_reduce(label, Kokkos::RangePolicy<typename Matrix::execution_space>(0, a.num_rows()), round,
                            waiting, Kokkos::Max<Ordinal>(largest));
  }
  return {round.colors, static_cast<Ordinal>(largest + 1)};
}

}  // namespace sporos::linalg
