// Names from earlier Kokkos releases, each with the reason to keep it. Old member names stand in their classes.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/policy/md_range.hpp>
#include <sporos/runtime/settings.hpp>
#include <sporos/view/subview.hpp>

// Public in Kokkos 4, whose reference lists both among its deprecations.
#define KOKKOS_ATTRIBUTE_NODISCARD [[nodiscard]]
#define KOKKOS_MEMORY_ALIGNMENT 64
static_assert(KOKKOS_MEMORY_ALIGNMENT == Kokkos::Impl::memory_alignment);

namespace Kokkos {

/// `view_alloc(name, WithoutInitializing)`, as Cabana and Kokkos Kernels spell it.
struct ViewAllocateWithoutInitializing : Impl::ViewCtorProp<Impl::WithoutInitializing_t, std::string> {
  explicit ViewAllocateWithoutInitializing(const std::string& name) : ViewCtorProp(name) {}
};

/// The InitializationSettings of Kokkos 3, which a benchmark of Kokkos Kernels still uses.
/// A negative number is unset, and only three of them still have an effect.
struct InitArguments {
  int num_threads = -1;
  int num_numa = -1;
  int device_id = -1;
  int ndevices = -1;
  int skip_device = -1;
  bool disable_warnings = false;

  operator InitializationSettings() const {
    InitializationSettings settings;
    if (num_threads > 0) settings.set_num_threads(num_threads);
    if (device_id >= 0) settings.set_device_id(device_id);
    if (disable_warnings) settings.set_disable_warnings(true);
    return settings;
  }
};

/// A type that stands for none. Kokkos's own tests name it.
struct InvalidType {};

/// The example for Cabana in Kokkos's documentation names it.
using MemoryManaged = MemoryTraits<0>;

// Documented for Kokkos 4. Parthenon and VPIC call atomic_increment.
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
/// Where code for Kokkos 3 finds the type of ALL.
using ALL_t = Kokkos::ALL_t;
}  // namespace Impl

namespace Experimental {
// Where code for Kokkos 2 finds MDRangePolicy.
using Kokkos::Iterate;
using Kokkos::MDRangePolicy;
using Kokkos::Rank;
/// What Kokkos's documentation says that kokkos_malloc throws.
using RawMemoryAllocationFailure = sporos::Error;
}  // namespace Experimental

}  // namespace Kokkos
