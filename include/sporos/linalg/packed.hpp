// The two device kernels of the vector operations. Where they can, they take several neighbouring elements at once:
// that keeps a GPU's memory busy, and lets a CPU's additions overlap.
#pragma once

#include <sporos/linalg/operands.hpp>
#include <sporos/linalg/tuning.hpp>

namespace Kokkos::Impl::Linalg {

/// Splits vectors of one length into items: first whole packs, and then the single elements that are left.
template <class Space, class... T>
struct Packing {
  static constexpr std::size_t bytes = has_lanes<Space> ? Tuning::gpu_pack_bytes : Tuning::host_pack_bytes;
  static constexpr int width = static_cast<int>(max_of(bytes / Kokkos::max({sizeof(T)...}), 1));

  template <class Element>
  struct alignas(has_lanes<Space> ? width * sizeof(Element) : alignof(Element)) Pack {
    std::remove_const_t<Element> elements[width];
  };

  explicit Packing(const Vector<T>&... vectors) {
    const Index size = Kokkos::max({vectors.size...});
    const bool can_pack =
        ((vectors.stride == 1 && reinterpret_cast<std::uintptr_t>(vectors.data) % alignof(Pack<T>) == 0) && ...);
    packs = can_pack ? size / width : 0;
    items = size - packs * (width - 1);
  }

  template <class Element>
  KOKKOS_FORCEINLINE_FUNCTION static Pack<Element> load(const Vector<Element>& vector, Index item) {
    return reinterpret_cast<const Pack<Element>*>(vector.data)[item];
  }

  KOKKOS_FORCEINLINE_FUNCTION Index element_of(Index item) const { return item + packs * (width - 1); }

  Index packs;
  Index items;
};

/// One of several vectors that a kernel holds.
template <std::size_t Position, class T>
struct NumberedVector {
  Vector<T> vector;
};

template <class Space, class Callable, class Positions, class... T>
struct PackedKernel;

template <class Space, class Callable, std::size_t... I, class First, class... T>
struct PackedKernel<Space, Callable, std::index_sequence<I...>, First, T...> : NumberedVector<I, T>... {
  using Items = Packing<Space, First, T...>;

  PackedKernel(const Callable& apply, const Vector<First>& head, const Vector<T>&... rest)
      : NumberedVector<I, T>{rest}..., function(apply), first(head), packing(head, rest...) {}

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index item) const {
    if (item < packing.packs)
      return update(item, Items::load(first, item), Items::load(NumberedVector<I, T>::vector, item)...);
    const Index i = packing.element_of(item);
    first[i] = function(first[i], NumberedVector<I, T>::vector[i]...);
  }

  template <class Sum>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index item, Sum& sum) const {
    if (item < packing.packs)
      return add(sum, Items::load(first, item), Items::load(NumberedVector<I, T>::vector, item)...);
    const Index i = packing.element_of(item);
    sum += function(first[i], NumberedVector<I, T>::vector[i]...);
  }

  template <class Pack, class... Packs>
  KOKKOS_FORCEINLINE_FUNCTION void update(Index item, Pack pack, const Packs&... rest) const {
    for (int k = 0; k < Items::width; ++k) pack.elements[k] = function(pack.elements[k], rest.elements[k]...);
    reinterpret_cast<Pack*>(first.data)[item] = pack;
  }

  template <class Sum, class... Packs>
  KOKKOS_FORCEINLINE_FUNCTION void add(Sum& sum, const Packs&... packs) const {
    Sum part = function(packs.elements[0]...);
    for (int k = 1; k < Items::width; ++k) part += function(packs.elements[k]...);
    sum += part;
  }

  Callable function;
  Vector<First> first;
  Items packing;
};

/// y[i] = function(y[i], x[i]...).
template <class Space, class Callable, class Y, class... X>
void packed_update(const char* label, const Space& instance, const Callable& function, const Vector<Y>& y,
                   const Vector<X>&... x) {
  const PackedKernel<Space, Callable, std::index_sequence_for<X...>, Y, X...> kernel(function, y, x...);
  Kokkos::parallel_for(label, RangePolicy<Space>(instance, 0, kernel.packing.items), kernel);
}

/// The sum of term(x[i], y[i]...).
template <class Space, class Term, class X, class... Y>
auto packed_sum(const char* label, const Space& instance, const Term& term, const Vector<X>& x, const Vector<Y>&... y) {
  const PackedKernel<Space, Term, std::index_sequence_for<Y...>, X, Y...> kernel(term, x, y...);
  decltype(term(x[0], y[0]...)) sum{};
  Kokkos::parallel_reduce(label, RangePolicy<Space>(instance, 0, kernel.packing.items), kernel, sum);
  return sum;
}

}  // namespace Kokkos::Impl::Linalg
