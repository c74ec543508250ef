// Constructs the elements of a new View, and destroys them when its last handle goes.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

template <class T>
struct ConstructElement {
  T* elements;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index i) const { ::new (static_cast<void*>(elements + i)) T(); }
};

template <class T>
struct DestroyElement {
  T* elements;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index i) const { elements[i].~T(); }
};

/// Whether `Options` have an execution space instance, and it can reach `Memory`.
template <class Options, class Memory>
constexpr bool instance_can_access() {
  if constexpr (Options::has_execution_space) return can_access<typename Options::execution_space, Memory>;
  return false;
}

template <class Space>
using TouchPages = decltype(Space::impl_backend::touch_pages);

template <class Space>
SPOROS_ALWAYS_INLINE inline void write_zeros(const Space& space, const Allocation& allocation) {
  if constexpr (compiles<TouchPages, Space>) {
    if (allocation.came_zeroed) return Space::impl_backend::touch_pages(space, allocation.data, allocation.bytes);
  }
  Space::impl_backend::zero_bytes(space, allocation.data, allocation.bytes);
}

template <class T>
struct Elements {
  /// Runs on the instance in `options` if that can reach the memory. Otherwise it runs on the View's own space, and
  /// waits.
  template <class ViewDevice, class Options>
  static void create(const Options& options, Allocation& allocation) {
    using Memory = typename ViewDevice::memory_space;
    if constexpr (Options::sequential_host_init) {
      static_assert(host_can_reach<Memory>, "SequentialHostInit needs memory that the host can reach.");
      construct_in_order(allocation);
      if constexpr (!std::is_trivially_destructible_v<T>) allocation.destroy_elements = destroy<Serial, Memory>;
    } else if constexpr (is_out_of_reach<Memory>) {
      construct_through_host<Memory>(allocation);
    } else if constexpr (instance_can_access<Options, Memory>()) {
      construct<Memory>(options.instance, allocation);
    } else {
      using Own = typename ViewDevice::execution_space;
      const std::conditional_t<can_access<Own, Memory>, Own, typename Memory::execution_space> space{};
      construct<Memory>(space, allocation);
      space.fence("Kokkos::View::initialization");
    }
  }

 private:
  static T* elements(const Allocation& allocation) { return static_cast<T*>(allocation.data); }
  static Index count(const Allocation& allocation) { return static_cast<Index>(allocation.bytes / sizeof(T)); }

  template <class Memory>
  static void construct_through_host(const Allocation& allocation) {
    static_assert(std::is_trivially_copyable_v<T>,
                  "Memory that no kernel can reach holds only trivially copyable types.");
    if (allocation.bytes == 0) return;
    const Handle staging = allocate(HostSpace(), "Kokkos::View::initialization staging", allocation.bytes);
    construct_in_order(*staging.get<Allocation>());
    OwnCopies<Memory>::from_host(allocation.data, staging.get<Allocation>()->data, allocation.bytes);
  }

  /// Names the device that holds the elements. A program's own space does not say, so there it is the default one.
  template <class Space, class Memory>
  static auto device_memory_of([[maybe_unused]] const Allocation& allocation) {
    if constexpr (is_built_in_memory<Memory>) {
      return static_cast<const AllocationIn<Memory>&>(allocation).space;
    } else {
      return typename Space::memory_space();
    }
  }

  /// A constructor may allocate, and so may throw.
  static void construct_in_order(const Allocation& allocation) {
    Index built = 0;
    try {
      for (; built < count(allocation); ++built) ::new (static_cast<void*>(elements(allocation) + built)) T();
    } catch (...) {
      while (built > 0) elements(allocation)[--built].~T();
      throw;
    }
  }

  template <class Memory, class Space>
  static void construct(const Space& space, Allocation& allocation) {
    if constexpr (starts_as_zeros<T>) {
      const ToolSpan span(space, {"Kokkos::View::initialization [", allocation.label, "] via memset"});
      write_zeros(space, allocation);
    } else {
      parallel_for(message({"Kokkos::View::initialization [", allocation.label, "]"}),
                   RangePolicy<Space>(space, 0, count(allocation)), ConstructElement<T>{elements(allocation)});
    }
    if constexpr (!std::is_trivially_destructible_v<T>) allocation.destroy_elements = destroy<Space, Memory>;
  }

  /// Follows the work on the instance that the View was made with, or else all work. On the host this is a plain loop,
  /// since a destructor may free Views and launch kernels. After finalize a GPU runs nothing more.
  template <class Space, class Memory>
  static void destroy(const Allocation& allocation) noexcept {
    if constexpr (!has_separate_memory<Space>) {
      if constexpr (device_can_reach<Memory>) wait_for_device_work();
      wait_for_copies_of(allocation.data, allocation.bytes);
      for (Index i = 0; i < count(allocation); ++i) elements(allocation)[i].~T();
    } else if (is_initialized()) {
      try {
        const auto memory = device_memory_of<Space, Memory>(allocation);
        const Space space = Space::impl_after_work_of(allocation.instance_id, memory);
        parallel_for(message({"Kokkos::View::destruction [", allocation.label, "]"}),
                     RangePolicy<Space>(space, 0, count(allocation)), DestroyElement<T>{elements(allocation)});
        space.fence("Kokkos::View::destruction");
      } catch (const std::exception& error) {
        warn({"the elements of ", Label(allocation.label), " were not destroyed. ", error.what()});
      }
    }
  }
};

}  // namespace Kokkos::Impl
