// Checks that whoever indexes a View may touch the element: that it can reach it, that it exists, and that the GPU is
// done with it.
#pragma once

#include <sporos/base/reach.hpp>
#include <sporos/checks/allocations.hpp>
#include <sporos/checks/bounds.hpp>
#include <sporos/checks/observer.hpp>

namespace Kokkos::Impl {

[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_gpu_reach(Origin origin) {
  Report report;
  report << " indexed " << origin.describe()
         << ", a View in host memory, on the GPU. Give it a copy in the GPU's memory space, or run it on "
            "Kokkos::DefaultHostExecutionSpace.";
  report.stop();
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_host_reach(Origin origin, const char* space) {
  Report report;
  report << " indexed " << origin.describe() << ", which is in " << space
         << " memory that the host cannot reach. Index a mirror from create_mirror_view_and_copy.";
  report.stop();
}

[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_no_memory(Origin origin) {
  Report report;
  report << " indexed " << origin.describe()
         << " that has no memory. For scratch, give set_scratch_size the sum of the shmem_size of all Views of that "
            "level. Otherwise construct the View with a label.";
  report.stop();
}

[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_past_allocation(Origin origin, Index bytes) {
  Report report;
  report << " indexed a View that wraps the memory of " << origin.describe() << ", and reached " << bytes
         << " byte(s) past its end. Give it extents that fit.";
  report.stop();
}

template <class Memory>
KOKKOS_FUNCTION void check_reach([[maybe_unused]] Origin origin) {
  if constexpr (!device_can_reach<Memory>) {
    if (on_gpu()) fail_gpu_reach(origin);
  }
#if !SPOROS_DEVICE_PASS
  if constexpr (!host_can_reach<Memory>) {
    if (!on_gpu()) fail_host_reach(origin, Memory::name());
  }
#endif
}

/// Checks `view.data()[offset]`, whose `indices` are already known to be right.
template <class AnyView, class Memory = typename AnyView::memory_space, class T = typename AnyView::value_type>
KOKKOS_FUNCTION void check_element(const AnyView& view, Index offset, [[maybe_unused]] Numbers indices) {
  const Origin origin = view.impl_handle().origin();
  check_reach<Memory>(origin);
  if (view.data() == nullptr) fail_no_memory(origin);
  const auto element = reinterpret_cast<std::uintptr_t>(view.data() + offset);
  const auto excess = static_cast<Index>(element + sizeof(T) - reinterpret_cast<std::uintptr_t>(origin.end));
  if (origin.end != nullptr && excess > 0) fail_past_allocation(origin, excess);
#if defined(SPOROS_CHECKED) && !SPOROS_DEVICE_PASS
  HostPrimitives::note_access<Memory>(origin.describe(), reinterpret_cast<const void*>(element), sizeof(T));
#endif
#if defined(SPOROS_CHECKED) && defined(SPOROS_CAN_OBSERVE)
  if (observer == nullptr) return;
  observer->indexes({origin.describe(), reinterpret_cast<const char*>(element), sizeof(T), alignof(T),
                     Indexing::type_of<T>, indices});
#endif
}

/// Everything that there is to check of `view(indices...)`.
template <class AnyView, class... Indices>
KOKKOS_FUNCTION void check_access(const AnyView& view, Indices... indices) {
  check_indices_of(view.impl_handle().origin().describe(), view.impl_mapping(), indices...);
  const Coordinates<sizeof...(Indices)> point{{indices...}};
  check_element(view, view.impl_mapping().offset(indices...), {point.of, sizeof...(Indices)});
}

}  // namespace Kokkos::Impl
