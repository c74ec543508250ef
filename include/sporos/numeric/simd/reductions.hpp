// Reductions over the lanes of one simd value. Lanes join in a fixed order, so results repeat bit for bit.
#pragma once

#include <sporos/numeric/limits.hpp>
#include <sporos/numeric/min_max.hpp>
#include <sporos/numeric/simd/simd.hpp>

#include <functional>

namespace Kokkos::Impl::Simd {

/// Kernel forms of the standard function objects, whose own call operators nvcc keeps to the host.
template <class Operation>
struct Standard {};

#define SPOROS_STANDARD_OPERATION(name, op, identity_value) \
  template <class Any>                                      \
  struct Standard<std::name<Any>> {                         \
    static constexpr int identity = identity_value;         \
    template <class T>                                      \
    KOKKOS_FUNCTION T operator()(T a, T b) const {          \
      return static_cast<T>(a op b);                        \
    }                                                       \
  }
SPOROS_STANDARD_OPERATION(plus, +, 0);
SPOROS_STANDARD_OPERATION(multiplies, *, 1);
SPOROS_STANDARD_OPERATION(bit_and, &, -1);
SPOROS_STANDARD_OPERATION(bit_or, |, 0);
SPOROS_STANDARD_OPERATION(bit_xor, ^, 0);
#undef SPOROS_STANDARD_OPERATION

template <class Operation>
using IdentityOf = decltype(Standard<Operation>::identity);

/// The identities of min and max. A finite one would hide an infinite lane.
template <class T>
inline constexpr T highest = std::conditional_t<is_real<T>, infinity<T>, finite_max<T>>::value;
template <class T>
inline constexpr T lowest = is_real<T> ? static_cast<T>(-highest<T>) : finite_min_v<T>;

struct Least {
  template <class T>
  KOKKOS_FUNCTION T operator()(T a, T b) const {
    return Kokkos::min(a, b);
  }
};
struct Greatest {
  template <class T>
  KOKKOS_FUNCTION T operator()(T a, T b) const {
    return Kokkos::max(a, b);
  }
};

/// Joins `Count` lanes from `First` as a balanced tree, whose branches the processor can overlap.
SPOROS_HOST_OR_DEVICE_CALLEE
template <int First, int Count, class T, class Abi, class Operation>
KOKKOS_FUNCTION T join(const Experimental::basic_simd<T, Abi>& x, Operation& operation) {
  if constexpr (Count == 1) {
    return x[First];
  } else {
    const T low = Simd::join<First, Count / 2>(x, operation);
    const T high = Simd::join<First + Count / 2, Count - Count / 2>(x, operation);
    if constexpr (compiles<IdentityOf, Operation>) {
      return Standard<Operation>()(low, high);
    } else {
      return operation(low, high);
    }
  }
}

template <class Operation, class T>
using IfOperation = std::enable_if_t<std::is_invocable_v<Operation&, T, T>, T>;

}  // namespace Kokkos::Impl::Simd

namespace Kokkos::Experimental {

/// All lanes joined by `operation`.
template <class T, class Abi, class Operation = std::plus<>>
KOKKOS_FUNCTION Kokkos::Impl::Simd::IfOperation<Operation, T> reduce(const basic_simd<T, Abi>& x,
                                                                     Operation operation = {}) {
  return Kokkos::Impl::Simd::join<0, Abi::width>(x, operation);
}

/// The lanes that `mask` selects joined by `operation`, with `identity` standing in for the others.
template <class T, class Abi, class Operation>
KOKKOS_FUNCTION Kokkos::Impl::Simd::IfOperation<Operation, T> reduce(const basic_simd<T, Abi>& x,
                                                                     const typename basic_simd<T, Abi>::mask_type& mask,
                                                                     Operation operation,
                                                                     Kokkos::Impl::NotDeduced<T> identity) {
  return Experimental::reduce(Experimental::condition(mask, x, basic_simd<T, Abi>(identity)), operation);
}
template <class T, class Abi, class Operation>
KOKKOS_FUNCTION Kokkos::Impl::Simd::IfOperation<Operation, T> reduce(const basic_simd<T, Abi>& x,
                                                                     const typename basic_simd<T, Abi>::mask_type& mask,
                                                                     Kokkos::Impl::NotDeduced<T> identity,
                                                                     Operation operation) {
  return Experimental::reduce(x, mask, operation, identity);
}
template <class T, class Abi, class Operation = std::plus<>>
KOKKOS_FUNCTION T reduce(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask,
                         Operation operation = {}) {
  static_assert(Kokkos::Impl::compiles<Kokkos::Impl::Simd::IdentityOf, Operation>,
                "A masked reduce needs this operation's identity: call reduce(x, mask, operation, identity).");
  return Experimental::reduce(x, mask, operation, static_cast<T>(Kokkos::Impl::Simd::Standard<Operation>::identity));
}

/// The least lane. If `mask` selects none, the greatest finite T.
template <class T, class Abi>
KOKKOS_FUNCTION T reduce_min(const basic_simd<T, Abi>& x) {
  return Experimental::reduce(x, Kokkos::Impl::Simd::Least());
}
template <class T, class Abi>
KOKKOS_FUNCTION T reduce_min(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask) {
  if (Experimental::none_of(mask)) return finite_max_v<T>;
  return Experimental::reduce(x, mask, Kokkos::Impl::Simd::Least(), Kokkos::Impl::Simd::highest<T>);
}

/// The greatest lane. If `mask` selects none, the least finite T.
template <class T, class Abi>
KOKKOS_FUNCTION T reduce_max(const basic_simd<T, Abi>& x) {
  return Experimental::reduce(x, Kokkos::Impl::Simd::Greatest());
}
template <class T, class Abi>
KOKKOS_FUNCTION T reduce_max(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask) {
  if (Experimental::none_of(mask)) return finite_min_v<T>;
  return Experimental::reduce(x, mask, Kokkos::Impl::Simd::Greatest(), Kokkos::Impl::Simd::lowest<T>);
}

}  // namespace Kokkos::Experimental
