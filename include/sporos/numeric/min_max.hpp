// std::min, max, minmax and clamp for kernels. Ties go the way they do in the standard library.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/pair.hpp>

#include <initializer_list>

namespace Kokkos {

namespace Impl {
struct OperatorLess {
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class T>
  KOKKOS_FUNCTION constexpr bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};
}  // namespace Impl

/// The lesser value, or `a` in a tie.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T, class Less>
KOKKOS_FUNCTION constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T>
KOKKOS_FUNCTION constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}

/// The greater value, or `a` in a tie.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T, class Less>
KOKKOS_FUNCTION constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T>
KOKKOS_FUNCTION constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}

/// The lesser and the greater value, or `a` and `b` in a tie.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T, class Less = Impl::OperatorLess>
KOKKOS_FUNCTION constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Less less = {}) {
  if (less(b, a)) return {b, a};
  return {a, b};
}

/// The first of the least values in a list.
template <class T, class Less = Impl::OperatorLess>
KOKKOS_FUNCTION constexpr T min(std::initializer_list<T> values, Less less = {}) {
  const T* least = values.begin();
  for (const T& value : values) least = &Kokkos::min(*least, value, less);
  return *least;
}

/// The first of the greatest values in a list.
template <class T, class Less = Impl::OperatorLess>
KOKKOS_FUNCTION constexpr T max(std::initializer_list<T> values, Less less = {}) {
  const T* greatest = values.begin();
  for (const T& value : values) greatest = &Kokkos::max(*greatest, value, less);
  return *greatest;
}

/// The first of the least and the last of the greatest values in a list.
template <class T, class Less = Impl::OperatorLess>
KOKKOS_FUNCTION constexpr pair<T, T> minmax(std::initializer_list<T> values, Less less = {}) {
  const T* greatest = values.begin();
  for (const T& value : values) greatest = &Kokkos::max(value, *greatest, less);
  return {Kokkos::min(values, less), *greatest};
}

/// `value`, or the nearer bound if it lies outside [low, high].
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T, class Less = Impl::OperatorLess>
KOKKOS_FUNCTION constexpr const T& clamp(const T& value, const T& low, const T& high, Less less = {}) {
  KOKKOS_EXPECTS(!less(high, low));
  if (less(value, low)) return low;
  return less(high, value) ? high : value;
}

namespace Experimental {
using Kokkos::clamp;
using Kokkos::max;
using Kokkos::min;
using Kokkos::minmax;
}  // namespace Experimental

}  // namespace Kokkos
