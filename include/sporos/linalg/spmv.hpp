// The product of a sparse matrix with one vector or several.
#pragma once

#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/spmv_kernels.hpp>

namespace Kokkos::Impl::Linalg {

template <class Space, class A, class X, class Y>
void check_spmv(const A& a, const X& x, const Y& y) {
  static_assert(is_view_v<X> && is_view_v<Y>, "A sparse product takes its vectors as Views.");
  static_assert(rank_of<X> == rank_of<Y> && (rank_of<X> == 1 || rank_of<X> == 2),
                "A sparse product takes two Views of rank 1, or two of rank 2 whose columns are the vectors.");
  static_assert(!std::is_const_v<typename Y::value_type>, "A sparse product cannot write to a View of const.");
  static_assert(can_access<Space, typename A::memory_space> && can_access<Space, typename X::memory_space> &&
                    can_access<Space, typename Y::memory_space>,
                "The execution space of a sparse product must be able to reach the matrix and both vectors.");
  const auto rows = static_cast<std::size_t>(a.num_rows());
  const auto columns = static_cast<std::size_t>(a.num_columns());
  if (x.extent(0) != columns || y.extent(0) != rows) {
    fail({"y = A x with a ", rows, " x ", columns, " matrix needs x of length ", columns, " and y of length ", rows,
          ", but x (View ", x.impl_label(), ") has ", x.extent(0), " and y (View ", y.impl_label(), ") has ",
          y.extent(0), "."});
  }
  check_operands<Space>(x.extent(1) == y.extent(1) && fits_in<int>(y.extent(1)),
                        "y = A x needs as many vectors in x as in y, below 2^31", x, y);
  check_apart("y = A x", y, x);
}

/// Given a `dot`, it is a reduction, and waits.
template <class Space, class A, class X, class Y, class... Dot>
void launch_spmv(const char* label, const Space& instance, Scaling<ScalarOf<Y>> scaling, const A& a, const X& x,
                 const Y& y, Dot&... dot) {
  using Kernel = Spmv<Space, A, X, Y>;
  check_spmv<Space>(a, x, y);
  const auto& tiles = pattern_of(a).impl_tiles();
  const Workspace<Space, ScalarOf<Y>> carries(label, instance, tiles.cuts_rows() ? tiles.count * extent_of(y, 1) : 0);
  const Kernel kernel{a, x, y, scaling, carries.data()};

  TeamPolicy<Space, LaunchBounds<Kernel::threads, teams_at_once<ScalarOf<Y>>(Tuning::spmv_teams_at_once)>> policy(
      instance, tiles.count, Kernel::threads);
  policy.set_scratch_size(0, PerTeam(Kernel::scratch_count * sizeof(ScalarOf<Y>)));
  if constexpr (sizeof...(Dot) == 0) {
    Kokkos::parallel_for(label, policy, kernel);
  } else {
    Kokkos::parallel_reduce(label, policy, kernel, dot...);
  }
  if (carries.data() == nullptr) return;
  const Index lanes = tiles.longest_row / tile_capacity / Tuning::parts_per_lane;
  Kokkos::parallel_for(label, thread_for_each(instance, tiles.count, lanes), AddCarries<Space, Kernel>{kernel});
  if constexpr (sizeof...(Dot) > 0) instance.fence(label);
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// y = alpha A x + beta y, on `instance`. A is a CsrMatrix, or what `transposed` makes of one. Views of rank 2 hold a
/// vector in each column. Like parallel_for, it does not wait for a GPU.
template <class Space, class A, class X, class Y>
void spmv(const Space& instance, const detail::ScalarOf<Y>& alpha, const A& a, const X& x,
          const detail::ScalarOf<Y>& beta, const Y& y) {
  detail::launch_spmv("sporos::linalg::spmv", instance, {alpha, beta}, a, x, y);
}

/// The same, on the matrix's execution space.
template <class A, class X, class Y>
void spmv(const detail::ScalarOf<Y>& alpha, const A& a, const X& x, const detail::ScalarOf<Y>& beta, const Y& y) {
  linalg::spmv(typename A::execution_space(), alpha, a, x, beta, y);
}

/// y = A x, on `instance`.
template <class Space, class A, class X, class Y>
void spmv(const Space& instance, const A& a, const X& x, const Y& y) {
  linalg::spmv(instance, detail::ScalarOf<Y>(1), a, x, detail::ScalarOf<Y>(), y);
}

/// The same, on the matrix's execution space.
template <class A, class X, class Y>
void spmv(const A& a, const X& x, const Y& y) {
  linalg::spmv(typename A::execution_space(), a, x, y);
}

/// y = A x for a square matrix, on `instance`. Waits, and returns the sum of conj(x(i)) y(i), found in the same pass.
template <class Space, class A, class X, class Y>
detail::ScalarOf<Y> spmv_dot(const Space& instance, const A& a, const X& x, const Y& y) {
  static_assert(detail::rank_of<Y> == 1, "spmv_dot takes Views of rank 1. Use subview for a column.");
  detail::check_square("spmv_dot", a);
  detail::ScalarOf<Y> dot{};
  detail::launch_spmv("sporos::linalg::spmv_dot", instance, {detail::ScalarOf<Y>(1), {}}, a, x, y, dot);
  return dot;
}

/// The same, on the matrix's execution space.
template <class A, class X, class Y>
detail::ScalarOf<Y> spmv_dot(const A& a, const X& x, const Y& y) {
  return linalg::spmv_dot(typename A::execution_space(), a, x, y);
}

}  // namespace sporos::linalg
