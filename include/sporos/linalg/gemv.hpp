// The product of a dense matrix and a vector. A team takes a block of rows, and if those are few, a part of each.
#pragma once

#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/parts.hpp>
#include <sporos/linalg/product.hpp>

namespace Kokkos::Impl::Linalg {

/// How the matrix is cut into blocks.
struct GemvPlan {
  int rows;             // of a block
  int row_threads = 1;  // that share one row of it
  Index columns = 0;
  Index row_blocks = 0;
  Index parts = 1;  // of a row

  template <class Space>
  static GemvPlan of(const Space& instance, Index height, Index width, bool is_column_major) {
    GemvPlan plan = has_large_teams<Space> ? gpu_block(height, width, is_column_major)
                                           : host_block(height, is_column_major, team_slots(instance));
    plan.row_blocks = divide_up(height, plan.rows);
    const Index slots = team_slots(instance);
    const Index teams = has_large_teams<Space> ? slots * Tuning::gemv_teams_per_slot : slots;
    const Index least_columns = has_large_teams<Space>
                                    ? plan.row_threads * Tuning::gemv_least_terms
                                    : divide_up(Tuning::host_least_terms, min_of<Index>(plan.rows, height));
    const Index parts_to_fill_device = min_of(teams / plan.row_blocks, slots);
    const Index parts = max_of(min_of(parts_to_fill_device, width / least_columns), 1);
    plan.columns = round_up(max_of(divide_up(width, parts), 1), plan.row_threads * Index(Tuning::gemv_loads));
    plan.parts = max_of(divide_up(width, plan.columns), 1);
    return plan;
  }

 private:
  /// Threads lie side by side along the fast dimension. Those that the other dimension has no use for join them.
  static GemvPlan gpu_block(Index height, Index width, bool is_column_major) {
    constexpr int threads = Tuning::team_lanes;
    const Index row_steps = divide_up<Index>(width, is_column_major ? Tuning::gemv_least_terms : Tuning::gemv_loads);
    const Index fast_extent = is_column_major ? height : row_steps;
    const Index slow_extent = is_column_major ? row_steps : height;
    const int slow = power_of_two_for(slow_extent, threads);
    const int fast = max_of(power_of_two_for(fast_extent, Tuning::gemv_run_threads), threads / slow);
    return is_column_major ? GemvPlan{fast, threads / fast} : GemvPlan{threads / fast, fast};
  }

  /// Columns are read in long runs. Rows are long runs themselves, so their blocks shrink to give each core one.
  static GemvPlan host_block(Index height, bool is_column_major, Index cores) {
    if (is_column_major) return {Tuning::host_gemv_rows};
    return {static_cast<int>(min_of<Index>(divide_up(height, cores), Tuning::host_gemv_rows))};
  }
};

template <class Space, class A, class X, class T>
struct GemvKernel {
  Product<A, X, T> product;  // its C has a matrix for each part
  GemvPlan plan;

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const {
    const auto row_blocks = static_cast<int>(plan.row_blocks);
    const Index row = Index(team.league_rank() % row_blocks) * plan.rows;
    const Index part = team.league_rank() / row_blocks;
    const Product<A, X, T> block{product.a.block(row, part * plan.columns, plan.rows, plan.columns),
                                 product.b.block(part * plan.columns, 0, plan.columns, 1),
                                 product.c.batch(part).block(row, 0, plan.rows, 1), product.scaling};
    if constexpr (has_large_teams<Space>) {
      by_threads(team, block);
    } else if (product.a.is_column_major()) {
      by_columns(block);
    } else if (block.a.column_stride == 1 && block.b.row_stride == 1) {
      by_rows(block, 1, 1);  // as constants, so that the loop is vectorised
    } else {
      by_rows(block, block.a.column_stride, block.b.row_stride);
    }
  }

 private:
  /// The sum of every `step`th term of row `i`, from the `first`. Terms are loaded in batches, with no test between.
  KOKKOS_FORCEINLINE_FUNCTION static T strided_sum(const Product<A, X, T>& block, Index i, int first, int step) {
    constexpr int loads = Tuning::gemv_loads;
    T sum = T();
    Index j = first;
    SPOROS_NO_UNROLL
    for (; j + (loads - 1) * step < block.a.columns; j += loads * step) {
      const Matrix<const A> row = block.a.block(i, j, 1, 1);
      const Matrix<const X> x = block.b.block(j, 0, 1, 1);
      A elements[loads];
      X factors[loads];
      SPOROS_UNROLL
      for (int k = 0; k < loads; ++k) {
        elements[k] = row.value(0, Index(k) * step);
        factors[k] = x(Index(k) * step, 0);
      }
      SPOROS_UNROLL
      for (int k = 0; k < loads; ++k) sum += T(elements[k]) * T(factors[k]);
    }
    for (; j < block.a.columns; j += step) sum += block.term(i, j, 0);
    return sum;
  }

  KOKKOS_FUNCTION void by_threads(const TeamOf<Space>& team, const Product<A, X, T>& block) const {
    const int thread = team.team_rank();
    const bool is_column_major = product.a.is_column_major();
    const int i = is_column_major ? thread % plan.rows : thread / plan.row_threads;
    const int place = is_column_major ? thread / plan.rows : thread % plan.row_threads;
    T* const sums = scratch_array<T>(team, Tuning::team_lanes);
    sums[thread] = i < block.a.rows ? strided_sum(block, i, place, plan.row_threads) : T();
    for (int half = plan.row_threads / 2; half > 0; half /= 2) {
      team.team_barrier();
      if (place < half) sums[thread] += sums[thread + (is_column_major ? half * plan.rows : half)];
    }
    if (place == 0 && i < block.a.rows) block.scaling.store(block.c(i, 0), sums[thread]);
  }

  /// Four rows at once, which share their loads of x. Each has a sum for every lane of a CPU's vector.
  KOKKOS_FORCEINLINE_FUNCTION static void by_rows(Product<A, X, T> block, Index a_stride, Index x_stride) {
    constexpr int width = static_cast<int>(max_of(Tuning::host_vector_bytes / sizeof(T), 1));
    block.a.column_stride = a_stride;
    block.b.row_stride = x_stride;
    for (Index i = 0; i < block.a.rows; i += 4) {
      const auto row = [&](int r) { return min_of(i + r, block.a.rows - 1); };
      T sums[4][width] = {};
      Index j = 0;
      for (; j + width <= block.a.columns; j += width) {
        for (int r = 0; r < 4; ++r) {
          SPOROS_SHORT_VECTOR_LOOP
          for (int k = 0; k < width; ++k) sums[r][k] += block.term(row(r), j + k, 0);
        }
      }
      for (int r = 0; r < 4 && i + r < block.a.rows; ++r) {
        T sum = T();
        for (const T& part : sums[r]) sum += part;
        for (Index rest = j; rest < block.a.columns; ++rest) sum += block.term(i + r, rest, 0);
        block.scaling.store(block.c(i + r, 0), sum);
      }
    }
  }

  /// Four columns at once, so that the sums are loaded and stored a quarter as often.
  KOKKOS_FUNCTION static void by_columns(const Product<A, X, T>& block) {
    T sums[Tuning::host_gemv_rows] = {};
    const auto term = [&](Index i, Index j) { return block.term(i, j, 0); };
    Index j = 0;
    for (; j + 3 < block.a.columns; j += 4) {
      for (Index i = 0; i < block.a.rows; ++i)
        sums[i] += (term(i, j) + term(i, j + 1)) + (term(i, j + 2) + term(i, j + 3));
    }
    for (; j < block.a.columns; ++j) {
      for (Index i = 0; i < block.a.rows; ++i) sums[i] += term(i, j);
    }
    for (Index i = 0; i < block.a.rows; ++i) block.scaling.store(block.c(i, 0), sums[i]);
  }
};

template <class Space, class A, class X, class T>
void launch_gemv(const Space& instance, Product<A, X, T> product) {
  const char* const label = "sporos::linalg::gemv";
  const Matrix<T> y = product.c;
  const Scaling<T> scaling = product.scaling;
  if (y.rows == 0) return;
  product.a.columns = product.b.rows = product.depth();
  const auto plan = GemvPlan::of(instance, y.rows, product.a.columns, product.a.is_column_major());
  const Workspace<Space, T> memory(label, instance, plan.parts > 1 ? plan.parts * y.rows : 0);
  if (plan.parts > 1) product = {product.a, product.b, parts_of(y, plan.parts, memory.data()), {T(1), T()}};

  TeamPolicy<Space, LaunchBounds<Tuning::team_lanes, teams_at_once<T>(Tuning::gemv_teams_at_once)>> policy(
      instance, plan.row_blocks * plan.parts, has_large_teams<Space> ? Tuning::team_lanes : 1);
  if (has_large_teams<Space>) policy.set_scratch_size(0, PerTeam(Tuning::team_lanes * sizeof(T)));
  Kokkos::parallel_for(label, policy, GemvKernel<Space, A, X, T>{product, plan});
  if (plan.parts > 1) add_parts(label, instance, product.c, y, scaling);
}

template <class A, class X, class Y>
KOKKOS_FUNCTION auto gemv_product(const ScalarOf<Y>& alpha, const A& a, const X& x, const ScalarOf<Y>& beta,
                                  const Y& y) {
  static_assert(rank_of<A> == 2 && rank_of<X> == 1 && rank_of<Y> == 1, "gemv takes a matrix and two vectors.");
  return product_of(alpha, a, x, beta, y);
}

KOKKOS_FUNCTION constexpr const char* gemv_rule() { return "gemv needs A of m x n, x of length n and y of length m"; }

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// y = alpha A x + beta y.
template <class Space, class A, class X, class Y, detail::IfSpace<Space> = 0>
void gemv(const Space& instance, const detail::ScalarOf<Y>& alpha, const A& a, const X& x,
          const detail::ScalarOf<Y>& beta, const Y& y) {
  const auto product = detail::gemv_product(alpha, a, x, beta, y);
  detail::check_operands<Space>(product.fits(), detail::gemv_rule(), a, x, y);
  detail::check_apart("gemv", y, a, x);
  detail::launch_gemv(instance, product);
}
template <class Executor, class A, class X, class Y, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION void gemv(const Executor& executor, detail::ScalarOf<Y> alpha, const A& a, const X& x,
                          detail::ScalarOf<Y> beta, const Y& y) {
  const auto product = detail::gemv_product(alpha, a, x, beta, y);
  detail::assert_shapes(product.fits(), detail::gemv_rule(), a, x, y);
  product.compute(executor);
}
SPOROS_INSTANCE_IS_OPTIONAL(gemv);

}  // namespace sporos::linalg
