// Reductions and scans of a sequence with any operation. The operation needs no identity, and scans keep its order.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::Std {

struct Plus {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a + b;
  }
};

/// Joins partial results of type `T`. The operation has no identity, so a partial result may be empty.
template <class T, class Operation, bool IsPlainSum = std::is_arithmetic_v<T> && std::is_same_v<Operation, Plus>>
struct Fold {
  struct value_type {
    T value{};
    bool is_empty = true;
  };
  Operation operation;

  KOKKOS_FUNCTION void init(value_type& partial) const { partial.is_empty = true; }

  KOKKOS_FUNCTION void join(value_type& partial, const value_type& later) const {
    if (!later.is_empty) append(partial, later.value);
  }

  KOKKOS_FUNCTION void append(value_type& partial, const T& term) const {
    partial.value = partial.is_empty ? term : static_cast<T>(operation(partial.value, term));
    partial.is_empty = false;
  }

  KOKKOS_FUNCTION static const T& result(const value_type& partial) { return partial.value; }
};

/// A sum of numbers does have an identity, and is faster with it.
template <class T, class Operation>
struct Fold<T, Operation, true> {
  using value_type = T;
  Operation operation;

  KOKKOS_FUNCTION void append(T& partial, const T& term) const { partial += term; }
  KOKKOS_FUNCTION static T result(T partial) { return partial; }
};

template <class T, class Operation, class Terms>
struct FoldKernel : Fold<T, Operation> {
  Terms terms;

  KOKKOS_FUNCTION void operator()(Index i, typename FoldKernel::value_type& partial) const {
    this->append(partial, static_cast<T>(terms[i]));
  }
};

/// `initial` and all terms, joined in any order.
template <class On, class Terms, class T, class Operation>
KOKKOS_FUNCTION T fold(const On& on, Index count, Terms terms, T initial, Operation operation) {
  if (count == 0) return initial;
  const FoldKernel<T, Operation, Terms> kernel{{operation}, terms};
  return static_cast<T>(operation(initial, kernel.result(on.reduce(0, count, kernel))));
}

enum class ScanKind { exclusive, inclusive, inclusive_from_initial };

/// The initial value goes into the first term, so that one thread joins exactly as a serial loop does.
template <ScanKind Kind, class T, class Operation, class Terms, class To>
struct PrefixKernel : Fold<T, Operation> {
  Terms terms;
  To to;
  T initial;

  KOKKOS_FUNCTION void operator()(Index i, typename PrefixKernel::value_type& running, bool is_final) const {
    const T term = static_cast<T>(terms[i]);  // first, because the output may be the input
    if (Kind != ScanKind::inclusive && i == 0) this->append(running, initial);
    if (Kind == ScanKind::exclusive && is_final) to[i] = this->result(running);
    this->append(running, term);
    if (Kind != ScanKind::exclusive && is_final) to[i] = this->result(running);
  }
};

}  // namespace Kokkos::Impl::Std
