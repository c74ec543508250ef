// The portable kernels for large matrix products. A team takes a tile of C, and walks the inner dimension with a panel
// of A and one of B in its scratch. Each thread keeps a small block of the tile in registers.
#pragma once

#include <sporos/linalg/parts.hpp>
#include <sporos/linalg/product.hpp>

namespace Kokkos::Impl::Linalg {

/// The product for tile number `tile` of a batch, which is cut into tiles of `side` x `side`.
template <class A, class B, class T>
KOKKOS_FUNCTION Product<A, B, T> tile_of(const Product<A, B, T>& product, int tile, Index side) {
  const auto down = static_cast<int>(divide_up(product.c.rows, side));
  const auto across = static_cast<int>(divide_up(product.c.columns, side));
  const Index i = tile % down * side;
  const Index j = tile / down % across * side;
  const Product<A, B, T> one = product.batch(tile / down / across);
  const Index depth = product.depth();
  return {one.a.block(i, 0, side, depth), one.b.block(0, j, depth, side), one.c.block(i, j, side, side), one.scaling};
}

/// sums += the outer product of a short column and a short row.
template <class T, int Rows, int Columns>
KOKKOS_FORCEINLINE_FUNCTION void add_outer_product(T (&sums)[Columns][Rows], const T* column, const T* row, int step) {
  SPOROS_UNROLL
  for (int j = 0; j < Columns; ++j) {
    SPOROS_SHORT_VECTOR_LOOP
    for (int i = 0; i < Rows; ++i) sums[j][i] += column[i * step] * row[j * step];
  }
}

/// Stores those of `sums` that fall inside C. They belong to every `step`th row and column from (row, column).
template <class T, int Rows, int Columns>
KOKKOS_FORCEINLINE_FUNCTION void store_block(const T (&sums)[Columns][Rows], const Scaling<T>& scaling,
                                             const Matrix<T>& c, int row, int column, int step) {
  SPOROS_UNROLL
  for (int j = 0; j < Columns; ++j) {
    SPOROS_UNROLL
    for (int i = 0; i < Rows; ++i) {
      if (row + i * step < c.rows && column + j * step < c.columns)
        scaling.store(c(row + i * step, column + j * step), sums[j][i]);
    }
  }
}

template <class Space, class A, class B, class T>
struct GpuGemm {
  static constexpr int threads_across = 16;
  static constexpr int threads = threads_across * threads_across;
  static constexpr int side = threads_across * Tuning::gemm_thread_side;
  static constexpr int depth = Tuning::gemm_depth;
  static constexpr int pitch = side + 1;  // odd, so that a transposing store has no bank conflicts
  static constexpr int panel_size = depth * pitch;

  Product<A, B, T> product;

  /// A thread's share of a panel, on its way from memory to scratch. Neighbouring threads read neighbouring elements.
  struct Share {
    static constexpr int count = side * depth / threads;

    KOKKOS_FUNCTION Share(int thread, bool is_column_major)
        : i(is_column_major ? thread % side : thread / depth),
          k(is_column_major ? thread / side : thread % depth),
          i_step(is_column_major ? 0 : threads / depth),
          k_step(is_column_major ? threads / side : 0) {}

    template <class Element>
    KOKKOS_FORCEINLINE_FUNCTION void load(const Matrix<Element>& from, Index start) {
      SPOROS_UNROLL
      for (int s = 0; s < count; ++s) {
        const Index column = start + k + s * k_step;
        values[s] = i + s * i_step < from.rows && column < from.columns ? T(from.value(i + s * i_step, column)) : T();
      }
    }

    KOKKOS_FORCEINLINE_FUNCTION void store(T* panel) const {
      SPOROS_UNROLL
      for (int s = 0; s < count; ++s) panel[(k + s * k_step) * pitch + i + s * i_step] = values[s];
    }

    int i, k, i_step, k_step;
    T values[count] = {};
  };

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const {
    const auto tile = tile_of(product, team.league_rank(), side);
    const auto b_transposed = tile.b.transposed();
    T* const a_panel = scratch_array<T>(team, 2 * panel_size);
    T* const b_panel = a_panel + panel_size;
    const int row = team.team_rank() % threads_across;
    const int column = team.team_rank() / threads_across;

    Share of_a(team.team_rank(), tile.a.is_column_major());
    Share of_b(team.team_rank(), b_transposed.is_column_major());
    of_a.load(tile.a, 0);
    of_b.load(b_transposed, 0);
    T sums[Tuning::gemm_thread_side][Tuning::gemm_thread_side] = {};
    for (Index start = 0; start < tile.a.columns; start += depth) {
      of_a.store(a_panel);
      of_b.store(b_panel);
      team.team_barrier();
      of_a.load(tile.a, start + depth);  // these arrive during the arithmetic
      of_b.load(b_transposed, start + depth);
      SPOROS_UNROLL
      for (int k = 0; k < depth; ++k)
        add_outer_product(sums, a_panel + k * pitch + row, b_panel + k * pitch + column, threads_across);
      team.team_barrier();
    }
    store_block(sums, tile.scaling, tile.c, row, column, threads_across);
  }
};

template <class Space, class A, class B, class T>
struct HostGemm {
  static constexpr int threads = 1;
  static constexpr int side = Tuning::host_gemm_side;
  static constexpr int depth = Tuning::host_gemm_depth;
  static constexpr int panel_size = depth * side;
  static constexpr int block_rows = static_cast<int>(max_of(Tuning::host_vector_bytes / sizeof(T), 1));
  static constexpr int block_columns = 4;

  Product<A, B, T> product;

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const {
    const auto tile = tile_of(product, team.league_rank(), side);
    T* const a_panel = scratch_array<T>(team, 2 * panel_size);
    T* const b_panel = a_panel + panel_size;
    Scaling<T> scaling = tile.scaling;
    for (Index start = 0; start == 0 || start < tile.a.columns; start += depth, scaling.beta = T(1)) {
      const auto terms = static_cast<int>(min_of<Index>(tile.a.columns - start, depth));
      pack<block_rows>(tile.a.block(0, start, side, depth), a_panel);
      pack<block_columns>(tile.b.transposed().block(0, start, side, depth), b_panel);
      for (int j = 0; j < tile.c.columns; j += block_columns) {
        for (int i = 0; i < tile.c.rows; i += block_rows) {
          T sums[block_columns][block_rows] = {};
          multiply_strips(sums, a_panel + i * terms, b_panel + j * terms, terms);
          store_block(sums, scaling, tile.c, i, j, 1);
        }
      }
    }
  }

 private:
  /// Lays out strips of `Height` rows, each column after column, in the order that they are read.
  template <int Height, class Element>
  KOKKOS_FUNCTION static void pack(const Matrix<Element>& from, T* to) {
    for (Index strip = 0; strip < from.rows; strip += Height) {
      for (Index k = 0; k < from.columns; ++k) {
        for (Index i = strip; i < strip + Height; ++i) *to++ = i < from.rows ? T(from.value(i, k)) : T();
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static void multiply_strips(T (&sums)[block_columns][block_rows], const T* a, const T* b,
                                                          int terms) {
    for (int k = 0; k < terms; ++k) add_outer_product(sums, a + k * block_rows, b + k * block_columns, 1);
  }
};

template <class Space, class A, class B, class T>
using TiledGemm = std::conditional_t<has_large_teams<Space>, GpuGemm<Space, A, B, T>, HostGemm<Space, A, B, T>>;

}  // namespace Kokkos::Impl::Linalg
