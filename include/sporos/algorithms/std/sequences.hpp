// The operators and sequences that algorithms are built from. A sequence is anything with [i]: an iterator, or one of
// those here, whose elements are worked out when a kernel asks for them.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::Std {

// As with the standard library, `find(space, unsigned_view, 0)` is not worth a warning.
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#endif
struct Equal {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(const A& a, const B& b) const {
    return a == b;
  }
};

struct Less {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(const A& a, const B& b) const {
    return a < b;
  }
};
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic pop
#endif

template <class T>
struct EqualTo {
  T value;

  template <class Element>
  KOKKOS_FUNCTION bool operator()(const Element& element) const {
    return Equal()(element, value);
  }
};

template <class Predicate>
struct Not {
  Predicate predicate;

  template <class... Args>
  KOKKOS_FUNCTION bool operator()(Args&&... args) const {
    return !predicate(args...);
  }
};

/// A comparison with its operands exchanged.
template <class Compare>
struct Flipped {
  Compare compare;

  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(const A& a, const B& b) const {
    return static_cast<bool>(compare(b, a));
  }
};

/// The elements, to be moved from.
template <class It>
struct Moved {
  using T = typename It::value_type;
  It first;

  KOKKOS_FUNCTION decltype(auto) operator[](Index i) const {
    if constexpr (std::is_reference_v<typename It::reference>) {
      return std::move(first[i]);
    } else {
      return T(first[i]);
    }
  }
};

/// The first `count` elements, backwards.
template <class Sequence>
struct Reversed {
  Sequence sequence;
  Index count;

  KOKKOS_FUNCTION decltype(auto) operator[](Index i) const { return sequence[count - 1 - i]; }
};

template <class Operation, class It>
struct Mapped {
  Operation operation;
  It first;

  KOKKOS_FUNCTION auto operator[](Index i) const { return operation(first[i]); }
};

template <class Operation, class A, class B>
struct Zipped {
  Operation operation;
  A a;
  B b;

  KOKKOS_FUNCTION auto operator[](Index i) const { return operation(a[i], b[i]); }
};

/// `operation(first[i])`.
template <class Operation, class It>
KOKKOS_FUNCTION Mapped<Operation, It> mapped(Operation operation, It first) {
  return {operation, first};
}

/// `operation(a[i], b[i])`.
template <class Operation, class A, class B>
KOKKOS_FUNCTION Zipped<Operation, A, B> zipped(Operation operation, A a, B b) {
  return {operation, a, b};
}

}  // namespace Kokkos::Impl::Std
