// Names from earlier Kokkos releases that programs still use. Old member names stand in their classes.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/policy/md_range.hpp>
#include <sporos/view/subview.hpp>

namespace Kokkos {

struct ViewAllocateWithoutInitializing : Impl::ViewCtorProp<Impl::WithoutInitializing_t, std::string> {
  explicit ViewAllocateWithoutInitializing(const std::string& name) : ViewCtorProp(name) {}
};

using MemoryManaged = MemoryTraits<0>;

template <class T>
KOKKOS_INLINE_FUNCTION void atomic_increment(T* target) {
  atomic_inc(target);
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_decrement(T* target) {
  atomic_dec(target);
}
template <class T>
KOKKOS_INLINE_FUNCTION void atomic_assign(T* target, Impl::AtomicValue<T> value) {
  atomic_store(target, value);
}
template <class T>
KOKKOS_INLINE_FUNCTION bool atomic_compare_exchange_strong(T* target, Impl::AtomicValue<T> expected,
                                                           Impl::AtomicValue<T> desired) {
  return Impl::same_for_exchange(atomic_compare_exchange(target, expected, desired), expected);
}

namespace Impl {
using ALL_t = Kokkos::ALL_t;
}

namespace Experimental {
using Kokkos::Iterate;
using Kokkos::MDRangePolicy;
using Kokkos::Rank;
using RawMemoryAllocationFailure = sporos::Error;
}  // namespace Experimental

}  // namespace Kokkos
