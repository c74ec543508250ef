// The product of two dense matrices, or of two batches of them, and the choice of a kernel or library for it.
#pragma once

#include <sporos/linalg/batch.hpp>
#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/gemm_tiles.hpp>
#include <sporos/linalg/vendor_gemm.hpp>

namespace Kokkos::Impl::Linalg {

inline constexpr const char* gemm_label = "sporos::linalg::gemm";

template <class A, class B, class T>
struct SmallGemm {
  Product<A, B, T> product;

  template <class Executor>
  KOKKOS_FUNCTION void operator()(const Executor& executor, Index k) const {
    product.batch(k).compute(executor);
  }
};

template <class Space, class A, class B, class T>
Index tile_count(const Product<A, B, T>& product) {
  constexpr Index side = TiledGemm<Space, A, B, T>::side;
  return divide_up(product.c.rows, side) * divide_up(product.c.columns, side) * product.c.batches;
}

template <class Space, class A, class B, class T>
void portable_gemm(const Space& instance, const Product<A, B, T>& product) {
  if (product.c.rows * product.c.columns <
      (has_large_teams<Space> ? Tuning::gemm_least_tiled : Tuning::host_gemm_least_tiled)) {
    const Batch<Space, SmallGemm<A, B, T>> batch({product}, product.c);
    Kokkos::parallel_for(gemm_label, batch.policy(instance), batch);
  } else {
    using Kernel = TiledGemm<Space, A, B, T>;
    TeamPolicy<Space, LaunchBounds<Kernel::threads, teams_at_once<T>(Tuning::gemm_teams_at_once)>> policy(
        instance, tile_count<Space>(product), Kernel::threads);
    policy.set_scratch_size(0, PerTeam(2 * Kernel::panel_size * sizeof(T)));
    Kokkos::parallel_for(gemm_label, policy, Kernel{product});
  }
}

/// Treats `count` equal parts of the inner dimension as a batch, and what is left over as a product of its own.
template <class Space, class A, class B, class T>
void gemm_in_parts(const Space& instance, const Product<A, B, T>& product, Index count) {
  const auto& [a, b, c, scaling] = product;
  const Index length = a.columns / count;
  const Workspace<Space, T> memory(gemm_label, instance, count * c.rows * c.columns);
  Product<A, B, T> parts{
      a.block(0, 0, a.rows, length), b.block(0, 0, length, b.columns), parts_of(c, count, memory.data()), {T(1), T()}};
  parts.a.batches = parts.b.batches = count;
  parts.a.batch_stride = length * a.column_stride;
  parts.b.batch_stride = length * b.row_stride;
  portable_gemm(instance, parts);
  add_parts(gemm_label, instance, parts.c, c, scaling);
  const Index done = count * length;
  if (done == a.columns) return;
  portable_gemm(
      instance,
      Product<A, B, T>{a.block(0, done, a.rows, count), b.block(done, 0, count, b.columns), c, {scaling.alpha, T(1)}});
}

template <class Space, class A, class B, class T>
void launch_gemm(const Space& instance, Product<A, B, T> product) {
  const Index tiles = tile_count<Space>(product);
  if (tiles == 0) return;
  if constexpr (std::is_same_v<A, B>) {
    // The BLAS want C in columns, and so does a GPU's tile. If it is in rows, they get the transposed product.
    if (!product.c.is_column_major()) {
      product = {product.b.transposed(), product.a.transposed(), product.c.transposed(), product.scaling};
    }
  }
  if (vendor_gemm(instance, product)) return;
  const Index parts = min_of(team_slots(instance) / tiles, product.depth() / Tuning::gemm_least_part);
  if (product.c.batches == 1 && parts > 1) return gemm_in_parts(instance, product, parts);
  portable_gemm(instance, product);
}

KOKKOS_FUNCTION constexpr const char* gemm_rule(bool is_batched) {
  return is_batched ? "A batched gemm needs A of count x m x k, B of count x k x n and C of count x m x n"
                    : "gemm needs A of m x k, B of k x n and C of m x n";
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// C = alpha A B + beta C. Views of rank 3 are batches, whose first index counts the matrices.
template <class Space, class A, class B, class C, detail::IfSpace<Space> = 0>
void gemm(const Space& instance, const detail::ScalarOf<C>& alpha, const A& a, const B& b,
          const detail::ScalarOf<C>& beta, const C& c) {
  constexpr int rank = detail::rank_of<C>;
  static_assert((rank == 2 || rank == 3) && detail::rank_of<A> == rank && detail::rank_of<B> == rank,
                "gemm takes three Views of rank 2, or three batches of rank 3.");
  constexpr bool is_batched = rank == 3;
  const auto product = detail::product_of<is_batched>(alpha, a, b, beta, c);
  detail::check_operands<Space>(product.fits(), detail::gemm_rule(is_batched), a, b, c);
  detail::check_apart("gemm", c, a, b);
  detail::launch_gemm(instance, product);
}
template <class Executor, class A, class B, class C, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION void gemm(const Executor& executor, detail::ScalarOf<C> alpha, const A& a, const B& b,
                          detail::ScalarOf<C> beta, const C& c) {
  static_assert(detail::rank_of<A> == 2 && detail::rank_of<B> == 2 && detail::rank_of<C> == 2,
                "Inside a kernel, gemm takes Views of rank 2. Use subview for one matrix of a batch.");
  const auto product = detail::product_of(alpha, a, b, beta, c);
  detail::assert_shapes(product.fits(), detail::gemm_rule(false), a, b, c);
  product.compute(executor);
}
SPOROS_INSTANCE_IS_OPTIONAL(gemm);

}  // namespace sporos::linalg
