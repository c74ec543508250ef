// The operands of C = alpha A B + beta C, and that product inside a kernel. gemv is the case of one column.
#pragma once

#include <sporos/linalg/levels.hpp>

// Stands before a loop over a few sums in registers. g++ would unroll it early, and then fail to vectorise it.
#if defined(__clang__) || defined(__NVCC__)
#define SPOROS_SHORT_VECTOR_LOOP SPOROS_UNROLL
#else
#define SPOROS_SHORT_VECTOR_LOOP _Pragma("GCC unroll 1")
#endif

namespace Kokkos::Impl::Linalg {

template <class A, class B, class T>
struct Product {
  static_assert(is_complex<T> || !(is_complex<A> || is_complex<B>),
                "A product of complex numbers needs a complex result.");

  Matrix<const A> a;
  Matrix<const B> b;
  Matrix<T> c;
  Scaling<T> scaling;

  KOKKOS_FUNCTION bool fits() const {
    return a.rows == c.rows && b.columns == c.columns && a.columns == b.rows && a.batches == c.batches &&
           b.batches == c.batches;
  }

  /// The terms of each sum. As in the BLAS, an alpha of zero means that A and B may hold anything.
  KOKKOS_FUNCTION Index depth() const { return scaling.alpha == T() ? 0 : a.columns; }

  KOKKOS_FUNCTION Product batch(Index k) const { return {a.batch(k), b.batch(k), c.batch(k), scaling}; }

  KOKKOS_FORCEINLINE_FUNCTION T term(Index i, Index k, Index j) const { return T(a.value(i, k)) * T(b.value(k, j)); }

  template <class Executor>
  KOKKOS_FORCEINLINE_FUNCTION void compute(const Executor& executor) const {
    const Index terms = depth();
    for_each_element(executor, c, [&](Index i, Index j) {
      T sum = T();
      for (Index k = 0; k < terms; ++k) sum += term(i, k, j);
      scaling.store(c(i, j), sum);
    });
  }
};

template <bool Batched = false, class A, class B, class C>
KOKKOS_FUNCTION Product<ScalarOf<A>, ScalarOf<B>, ScalarOf<C>> product_of(const ScalarOf<C>& alpha, const A& a,
                                                                          const B& b, const ScalarOf<C>& beta,
                                                                          const C& c) {
  return {input_matrix<Batched>(a), input_matrix<Batched>(b), output_matrix<Batched>(c), {alpha, beta}};
}

}  // namespace Kokkos::Impl::Linalg
