// std::swap for kernels.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

/// Exchanges two values.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class T>
KOKKOS_FUNCTION constexpr std::enable_if_t<std::is_move_constructible_v<T> && std::is_move_assignable_v<T>> kokkos_swap(
    T& a, T& b) noexcept(std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T>) {
  T old_a = std::move(a);
  a = std::move(b);
  b = std::move(old_a);
}

/// Exchanges two arrays, element by element.
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr std::enable_if_t<std::is_swappable_v<T>> kokkos_swap(T (&a)[N], T (&b)[N]) noexcept(
    std::is_nothrow_swappable_v<T>) {
  for (std::size_t i = 0; i < N; ++i) kokkos_swap(a[i], b[i]);
}

}  // namespace Kokkos
