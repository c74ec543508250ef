// Loops and sums over the elements of one or two Views of any rank. Where the elements of both lie in one evenly spaced
// run, they are vectors, and take the kernels of packed.hpp.
#pragma once

#include <sporos/linalg/packed.hpp>

namespace Kokkos::Impl::Linalg {

/// The elements of a View of any rank as a vector, with the last index the fastest. It is for use inside a kernel.
template <class T, int Rank>
struct Flattened {
  template <class X>
  KOKKOS_FUNCTION explicit Flattened(const X& x) : data(x.data()), size(static_cast<Index>(x.size())) {
    for (int r = 0; r < Rank; ++r) {
      extents[r] = static_cast<Index>(x.extent(r));
      strides[r] = static_cast<Index>(x.stride(r));
    }
  }

  KOKKOS_FUNCTION T& operator[](Index i) const {
    Index offset = 0;
    for (int r = Rank - 1; r >= 0; --r) {
      offset += i % extents[r] * strides[r];
      i /= extents[r];
    }
    return data[offset];
  }

  T* data;
  Index size;
  Index extents[max_of(Rank, 1)] = {};
  Index strides[max_of(Rank, 1)] = {};
};

template <class T, class X>
KOKKOS_FUNCTION auto elements_as(const X& x) {
  check_accessor<X>();
  if constexpr (rank_of<X> == 1) {
    return Vector<T>{x.data(), static_cast<Index>(x.extent(0)), static_cast<Index>(x.stride(0))};
  } else {
    return Flattened<T, rank_of<X>>(x);
  }
}

template <class X>
KOKKOS_FUNCTION auto input_elements(const X& x) {
  return elements_as<const ScalarOf<X>>(x);
}

template <class X>
KOKKOS_FUNCTION auto output_elements(const X& x) {
  check_writable<X>();
  return elements_as<ScalarOf<X>>(x);
}

/// The kernel for Views with gaps, such as the inside of a grid. Its indices run along the plan's first dimension, its
/// second, and all the others together. `Second` is void if there is one View.
template <class Callable, class First, class Second>
struct StridedKernel {
  CopyPlan plan;
  Callable function;
  First* first;
  Second* second;

  template <class Space>
  auto policy(const Space& instance) const {
    using Policy = MDRangePolicy<Space, Rank<3, Iterate::Left, Iterate::Left>>;
    const Index width = plan.dimensions[0].extent;
    const Index height = plan.dimensions[1].extent;
    return Policy(instance, {0, 0, 0}, {width, height, plan.size / (width * height)});
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j, Index k) const {
    const CopyPlan::Offsets at = locate(i, j, k);
    first[at.to] = apply(at);
  }

  template <class Sum>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j, Index k, Sum& sum) const {
    sum += apply(locate(i, j, k));
  }

  KOKKOS_FORCEINLINE_FUNCTION CopyPlan::Offsets locate(Index i, Index j, Index k) const {
    const CopyPlan::Dimension* const along = plan.dimensions;
    CopyPlan::Offsets at = {k * along[2].to_stride, k * along[2].from_stride};
    if (plan.rank > 3) at = plan.locate(k * along[0].extent * along[1].extent);
    at.to += i * along[0].to_stride + j * along[1].to_stride;
    at.from += i * along[0].from_stride + j * along[1].from_stride;
    return at;
  }

  KOKKOS_FORCEINLINE_FUNCTION auto apply(const CopyPlan::Offsets& at) const {
    if constexpr (std::is_void_v<Second>) {
      return function(first[at.to]);
    } else {
      return function(first[at.to], second[at.from]);
    }
  }
};

/// Returns `on_vectors(vectors...)` if the Views can be taken as vectors, and else `on_gaps(kernel)`. `T` is the type
/// of the first View's elements, const or not. `second` is one View or none.
template <class T, class Callable, class OnVectors, class OnGaps, class First, class... Second>
auto visit_elements([[maybe_unused]] const Callable& function, const OnVectors& on_vectors,
                    [[maybe_unused]] const OnGaps& on_gaps, const First& first, const Second&... second) {
  if constexpr (rank_of<First> == 1) {
    return on_vectors(elements_as<T>(first), input_elements(second)...);
  } else {
    (check_accessor<First>(), ..., check_accessor<Second>());
    const Shape shapes[] = {first.impl_mapping().shape(), second.impl_mapping().shape()...};
    const CopyPlan plan(shapes[0], shapes[sizeof...(Second)]);
    const CopyPlan::Dimension run = plan.dimensions[0];
    if (plan.size == 0 || run.extent == plan.size) {
      return on_vectors(Vector<T>{first.data(), plan.size, run.to_stride},
                        Vector<const ScalarOf<Second>>{second.data(), plan.size, run.from_stride}...);
    }
    if constexpr (sizeof...(Second) == 0) {
      return on_gaps(StridedKernel<Callable, T, void>{plan, function, first.data(), nullptr});
    } else {
      return on_gaps(
          StridedKernel<Callable, T, const ScalarOf<Second>...>{plan, function, first.data(), second.data()...});
    }
  }
}

/// y = function(y) or function(y, x), element by element.
template <class Space, class Callable, class Y, class... X>
void update_elements(const char* label, const Space& instance, const Callable& function, const Y& y, const X&... x) {
  check_writable<Y>();
  const auto on_vectors = [&](const auto&... vectors) { packed_update(label, instance, function, vectors...); };
  const auto on_gaps = [&](const auto& kernel) { Kokkos::parallel_for(label, kernel.policy(instance), kernel); };
  visit_elements<ScalarOf<Y>>(function, on_vectors, on_gaps, y, x...);
}

/// The sum of term(x) or term(x, y) over the elements.
template <class Space, class Term, class X, class... Y>
auto sum_elements(const char* label, const Space& instance, const Term& term, const X& x, const Y&... y) {
  using Sum = decltype(term(*x.data(), *y.data()...));
  const auto on_vectors = [&](const auto&... vectors) { return packed_sum(label, instance, term, vectors...); };
  const auto on_gaps = [&](const auto& kernel) {
    Sum sum{};
    Kokkos::parallel_reduce(label, kernel.policy(instance), kernel, sum);
    return sum;
  };
  return visit_elements<const ScalarOf<X>>(term, on_vectors, on_gaps, x, y...);
}

}  // namespace Kokkos::Impl::Linalg
