// Where expressions: the lanes of a simd value that a mask selects, or a plain number under a bool.
#pragma once

#include <sporos/numeric/simd/memory.hpp>
#include <sporos/numeric/simd/reductions.hpp>

namespace Kokkos::Experimental {

template <class Mask, class Value>
class const_where_expression {
 public:
  KOKKOS_FUNCTION const_where_expression(const Mask& mask, const Value& value) : m_mask(mask), m_value(value) {}

  /// Stores each selected lane i to `to[i]`.
  template <class U, class... Flags>
  KOKKOS_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    if constexpr (std::is_same_v<Mask, bool>) {
      if (m_mask) *to = m_value;
    } else {
      Experimental::simd_unchecked_store(m_value, to, m_mask);
    }
  }

  /// Stores each selected lane i to `to[indices[i]]`.
  template <class U, class I, class Abi>
  KOKKOS_FUNCTION void scatter_to(U* to, const basic_simd<I, Abi>& indices) const {
    Experimental::unchecked_scatter_to(m_value, to, m_mask, indices);
  }

  KOKKOS_FUNCTION const Mask& impl_mask() const { return m_mask; }
  KOKKOS_FUNCTION const Value& impl_value() const { return m_value; }

 private:
  Mask m_mask;
  const Value& m_value;
};

template <class Mask, class Value>
class where_expression : public const_where_expression<Mask, Value> {
 public:
  KOKKOS_FUNCTION where_expression(const Mask& mask, Value& value) : const_where_expression<Mask, Value>(mask, value) {}

  /// Assigns to the selected lanes.
  template <class U>
  KOKKOS_FUNCTION void operator=(U source) {
    auto& value = const_cast<Value&>(this->impl_value());
    value = Experimental::condition(this->impl_mask(), static_cast<Value>(source), value);
  }

  // Lanes that are not selected take no part: they meet the operation's identity, and so cannot divide by zero.
#define SPOROS_WHERE_OPERATOR(op, identity)                                                                          \
  template <class U>                                                                                                 \
  KOKKOS_FUNCTION void operator op##=(U operand) {                                                                   \
    const Value harmless = Experimental::condition(this->impl_mask(), static_cast<Value>(operand), Value(identity)); \
    *this = this->impl_value() op harmless;                                                                          \
  }
  SPOROS_WHERE_OPERATOR(+, 0)
  SPOROS_WHERE_OPERATOR(-, 0)
  SPOROS_WHERE_OPERATOR(*, 1)
  SPOROS_WHERE_OPERATOR(/, 1)
#undef SPOROS_WHERE_OPERATOR

  /// Loads each selected lane i from `from[i]`.
  template <class U, class... Flags>
  KOKKOS_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    if constexpr (std::is_same_v<Mask, bool>) {
      if (this->impl_mask()) *this = *from;
    } else {
      *this = Value(from, this->impl_mask());
    }
  }

  /// Loads each selected lane i from `from[indices[i]]`.
  template <class U, class I, class Abi>
  KOKKOS_FUNCTION void gather_from(const U* from, const basic_simd<I, Abi>& indices) {
    *this = Experimental::unchecked_gather_from(from, this->impl_mask(), indices);
  }
};

/// The lanes of `value` that `mask` selects.
template <class T, class Abi>
KOKKOS_FUNCTION auto where(const typename basic_simd<T, Abi>::mask_type& mask, basic_simd<T, Abi>& value) {
  return where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>>(mask, value);
}
template <class T, class Abi>
KOKKOS_FUNCTION auto where(const typename basic_simd<T, Abi>::mask_type& mask, const basic_simd<T, Abi>& value) {
  return const_where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>>(mask, value);
}
template <class T>
KOKKOS_FUNCTION where_expression<bool, T> where(bool mask, T& value) {
  return {mask, value};
}
template <class T>
KOKKOS_FUNCTION const_where_expression<bool, T> where(bool mask, const T& value) {
  return {mask, value};
}

// The reductions of reductions.hpp, in their older spellings.
template <class Mask, class T, class Abi, class... IdentityAndOperation>
KOKKOS_FUNCTION T reduce(const const_where_expression<Mask, basic_simd<T, Abi>>& x, IdentityAndOperation... rest) {
  return Experimental::reduce(x.impl_value(), x.impl_mask(), rest...);
}
template <class Mask, class T, class Abi>
KOKKOS_FUNCTION T hmin(const const_where_expression<Mask, basic_simd<T, Abi>>& x) {
  return Experimental::reduce_min(x.impl_value(), x.impl_mask());
}
template <class Mask, class T, class Abi>
KOKKOS_FUNCTION T hmax(const const_where_expression<Mask, basic_simd<T, Abi>>& x) {
  return Experimental::reduce_max(x.impl_value(), x.impl_mask());
}

}  // namespace Kokkos::Experimental
