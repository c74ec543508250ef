// Algorithms that exchange, reverse or rotate elements. None needs a temporary.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/steps.hpp>
#include <sporos/base/swap.hpp>

namespace Kokkos {

namespace Impl::Std {

template <class A, class B>
struct SwapKernel {
  A a;
  B b;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if constexpr (std::is_reference_v<decltype(a[i])> && std::is_same_v<decltype(a[i]), decltype(b[i])>) {
      kokkos_swap(a[i], b[i]);  // unqualified, to find a type's own
    } else {
      const typename A::value_type held = a[i];
      a[i] = b[i];
      b[i] = held;
    }
  }
};

/// Exchanges the elements with those that start at `second`, and returns the end of those.
template <class On, class It, class Second>
KOKKOS_FUNCTION auto swap_ranges(const On& on, Range<It> range, const Second& second) {
  auto other = Std::starting_at(on, second, range.size);
  on.for_each(range.size, SwapKernel<It, decltype(other)>{range.first, other});
  return other + range.size;
}

/// Reverses the order of the elements.
template <class On, class It>
KOKKOS_FUNCTION void reverse(const On& on, Range<It> range) {
  on.for_each(range.size / 2, SwapKernel<It, Reversed<It>>{range.first, {range.first, range.size}});
}

/// Brings element `middle` to the front, and returns where the first one went. Three reversals move as much memory as
/// going through a temporary would.
template <class On, class It>
KOKKOS_FUNCTION It rotate(const On& on, Range<It> range, Index middle) {
  if (0 < middle && middle < range.size) {
    Std::reverse(on, Range<It>{range.first, middle});
    Std::reverse(on, Range<It>{range.first + middle, range.size - middle});
    on.barrier();
    Std::reverse(on, range);
  }
  return range.last() - middle;
}

/// The start of a copy of `from` in another order, which cannot be made in place.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto separate_from(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::starting_at(on, destination, from.size);
  if (from.size > 1 && from.first.impl_stride() == to.impl_stride() && Std::overlap(from.first, to, from.size)) {
    on.refuse("reverse_copy and rotate_copy cannot write over their source. Use reverse or rotate.", destination,
              " overlaps the source");
  }
  return to;
}

/// Copies the elements in reverse order, and returns the end of the copy.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto reverse_copy(const On& on, Range<It> from, const Destination& destination) {
  const auto to = Std::separate_from(on, from, destination);
  Std::assign(on, from.size, to, Reversed<It>{from.first, from.size});
  return to + from.size;
}

/// Copies the elements from `middle` on and then those before it, and returns the end of the copy.
template <class On, class It, class Destination>
KOKKOS_FUNCTION auto rotate_copy(const On& on, Range<It> from, Index middle, const Destination& destination) {
  const auto to = Std::separate_from(on, from, destination);
  Std::assign(on, from.size - middle, to, from.first + middle);
  Std::assign(on, middle, to + (from.size - middle), from.first);
  return to + from.size;
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(swap_ranges, OneRange);
SPOROS_STD_ALGORITHM(reverse, OneRange);
SPOROS_STD_ALGORITHM(reverse_copy, OneRange);
SPOROS_STD_ALGORITHM(rotate, SplitRange);
SPOROS_STD_ALGORITHM(rotate_copy, SplitRange);

namespace Experimental {

/// From the host, exchanges two elements and waits. It runs in the default execution space if that can reach them.
template <class A, class B>
void iter_swap(A a, B b) {
  using Memory = typename A::impl_memory_space;
  using Space = std::conditional_t<Kokkos::Impl::can_access<DefaultExecutionSpace, Memory>, DefaultExecutionSpace,
                                   typename Memory::execution_space>;
  Experimental::swap_ranges("Kokkos::iter_swap", Space(), a, a + 1, b);
}

}  // namespace Experimental
}  // namespace Kokkos
