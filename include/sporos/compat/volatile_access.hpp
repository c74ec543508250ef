// Kokkos's undocumented way to read and write what another thread may be changing. Trilinos's hash tables poll with it.
#pragma once

#include <sporos/numeric/atomic.hpp>

namespace Kokkos {

template <class T>
KOKKOS_INLINE_FUNCTION T volatile_load(const volatile T* source) {
  return Kokkos::atomic_load(const_cast<T*>(source));
}

template <class T>
KOKKOS_INLINE_FUNCTION void volatile_store(volatile T* target, const Impl::NotDeduced<T>& value) {
  Kokkos::atomic_store(const_cast<T*>(target), value);
}

}  // namespace Kokkos
