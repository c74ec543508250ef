// std::pair for kernels.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

/// Two values, or two references. As a subview argument, the range [first, second).
template <class First, class Second>
struct pair {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  pair() = default;
  KOKKOS_FUNCTION constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  template <class A, class B>
  KOKKOS_FUNCTION constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B>
  KOKKOS_FUNCTION constexpr pair(const std::pair<A, B>& other) : first(other.first), second(other.second) {}

  template <class A, class B>
  KOKKOS_FUNCTION constexpr pair& operator=(const pair<A, B>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  /// A pair of references has no assignment of its own, which `tie(a, b) = tie(c, d)` needs.
  template <class Same, std::enable_if_t<std::is_same_v<Impl::Bare<Same>, pair> &&
                                             (std::is_reference_v<First> || std::is_reference_v<Second>),
                                         int> = 0>
  KOKKOS_FUNCTION constexpr pair& operator=(Same&& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  std::pair<First, Second> to_std_pair() const { return {first, second}; }

  KOKKOS_FUNCTION friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  KOKKOS_FUNCTION friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  KOKKOS_FUNCTION friend constexpr bool operator!=(const pair& a, const pair& b) { return !(a == b); }
  KOKKOS_FUNCTION friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  KOKKOS_FUNCTION friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  KOKKOS_FUNCTION friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};

template <class First, class Second>
KOKKOS_DEDUCTION_GUIDE pair(std::pair<First, Second>) -> pair<First, Second>;

template <class First, class Second>
KOKKOS_FUNCTION constexpr pair<First, Second> make_pair(First first, Second second) {
  return {first, second};
}

/// A pair of references, to unpack a pair into.
template <class First, class Second>
KOKKOS_FUNCTION constexpr pair<First&, Second&> tie(First& first, Second& second) {
  return {first, second};
}

}  // namespace Kokkos
