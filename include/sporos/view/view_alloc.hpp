// The options of a View's allocation, and the allocation itself.
#pragma once

#include <sporos/space/zeroed_host_memory.hpp>
#include <sporos/view/traits.hpp>

namespace Kokkos {

namespace Impl {

struct WithoutInitializing_t {};
struct SequentialHostInit_t {};
struct AllowPadding_t {};
struct NotGiven {};

struct CommonViewAllocTag {};
template <class T>
struct CommonViewAllocProp : CommonViewAllocTag {
  using value_type = T;
  using scalar_array_type = T;
};

template <class T>
inline constexpr bool is_label = std::is_constructible_v<std::string, const T&> && !std::is_null_pointer_v<T>;

/// What view_alloc returns. A space that was not among the options has the type NotGiven.
template <class... Options>
struct ViewCtorProp {
  using execution_space = FirstOr<is_execution_space, NotGiven, Options...>;
  using memory_space = FirstOr<is_memory_space, NotGiven, Options...>;

  static constexpr bool has_execution_space = !std::is_same_v<execution_space, NotGiven>;
  static constexpr bool has_memory_space = !std::is_same_v<memory_space, NotGiven>;
  static constexpr bool has_label = (std::is_same_v<Options, std::string> || ...);
  static constexpr bool initialize = !(std::is_same_v<Options, WithoutInitializing_t> || ...);
  static constexpr bool sequential_host_init = (std::is_same_v<Options, SequentialHostInit_t> || ...);

  template <class... Given>
  SPOROS_NOINLINE explicit ViewCtorProp(const Given&... given) {
    (take(given), ...);
  }

  /// These options with another label, and with the flags `Added`.
  template <class... Added>
  auto labelled(const std::string& name) const {
    return ViewCtorProp<Options..., std::string, Added...>(name, instance, memory);
  }

  std::string label;
  execution_space instance;
  memory_space memory;

 private:
  template <class Option>
  void take([[maybe_unused]] const Option& option) {
    if constexpr (is_label<Option>) {
      label = option;
    } else if constexpr (is_execution_space_v<Option>) {
      instance = option;
    } else if constexpr (is_memory_space_v<Option>) {
      memory = option;
    } else {
      static_assert(std::is_same_v<Option, WithoutInitializing_t> || std::is_same_v<Option, SequentialHostInit_t> ||
                        std::is_same_v<Option, AllowPadding_t> || std::is_same_v<Option, NotGiven> ||
                        std::is_base_of_v<CommonViewAllocTag, Option>,
                    "view_alloc takes a label, spaces, WithoutInitializing, SequentialHostInit and AllowPadding.");
    }
  }
};

/// Constructs and destroys the elements of Views. It launches kernels, so it is defined in copy/elements.hpp.
template <class T>
struct Elements;

/// The memory space in `options`, or else the memory on the device of their instance, or else the default one.
template <class Memory, class Options>
Memory memory_for([[maybe_unused]] const Options& options) {
  if constexpr (std::is_same_v<typename Options::memory_space, Memory>) {
    return options.memory;
  } else if constexpr (std::is_constructible_v<Memory, const typename Options::execution_space&>) {
    return Memory(options.instance);
  } else {
    return Memory();
  }
}

/// Whether all that `T()` does is to write zeros.
template <class T>
inline constexpr bool starts_as_zeros = std::is_trivially_default_constructible_v<T> && !std::is_member_pointer_v<T>;

template <class Memory, class Options>
SPOROS_ALWAYS_INLINE inline Handle allocate_in(const Memory& memory, const Options& options, std::size_t bytes) {
  if constexpr (Options::has_execution_space) {
    return allocate_on(options.instance, memory, options.label, bytes);
  } else {
    return allocate(memory, options.label, bytes);
  }
}

/// Allocates `bytes` for a View with these `Traits`, and initialises the elements as `options` say.
template <class Traits, class Options>
SPOROS_NOINLINE Handle allocate_view(const Options& options, std::size_t bytes) {
  using Memory = typename Traits::memory_space;
  static_assert(Traits::is_managed, "An Unmanaged View cannot allocate. Give it a pointer, or drop the trait.");
  static_assert(!is_scratch<Memory>, "A scratch View cannot allocate. Give it team.team_scratch(level).");
  static_assert(alignof(typename Traits::value_type) <= memory_alignment, "Views align elements to 64 bytes at most.");

  Handle handle;
  if constexpr (std::is_same_v<Memory, HostSpace> && Options::initialize &&
                starts_as_zeros<typename Traits::value_type>) {
    if (bytes >= ZeroedHostMemory::least_bytes) {
      handle = allocate_in(ZeroedHostMemory(), options, bytes);
      handle.get<Allocation>()->came_zeroed = true;
    }
  }
  if (handle.get() == nullptr) handle = allocate_in(memory_for<Memory>(options), options, bytes);
  if constexpr (!is_built_in_memory<Memory>) {
    const std::size_t needed =
        Traits::memory_traits::is_aligned ? memory_alignment : alignof(typename Traits::value_type);
    check_alignment(Memory::name(), options.label, handle.get<Allocation>()->data, needed);
  }
  if constexpr (Options::initialize) {
    Elements<typename Traits::non_const_value_type>::template create<typename Traits::device_type>(
        options, *handle.get<Allocation>());
  } else if constexpr (!device_can_reach<Memory> && host_can_reach<Memory> &&
                       !std::is_trivially_destructible_v<typename Traits::value_type>) {
    // A deep_copy will assign to these elements. Any Views in them must be empty ones, which zeros are.
    const Allocation& allocation = *handle.get<Allocation>();
    if (allocation.bytes > 0) std::memset(allocation.data, 0, allocation.bytes);
  } else if constexpr (std::is_same_v<Memory, HostSpace>) {
    SPOROS_OBSERVE(allocates_uninitialized(handle.get<Allocation>()->data, bytes))
  }
  return handle;
}

}  // namespace Impl

/// Leaves the elements as they are: neither constructed nor, later, destroyed.
inline constexpr Impl::WithoutInitializing_t WithoutInitializing;
/// Constructs and destroys the elements in a plain loop on the host.
inline constexpr Impl::SequentialHostInit_t SequentialHostInit;
/// Permits gaps between rows. Sporos never leaves any.
inline constexpr Impl::AllowPadding_t AllowPadding;

/// Bundles the options of an allocation. Given an execution space instance, a View is initialised on it, and
/// the constructor does not wait for that.
template <class... Options>
auto view_alloc(const Options&... options) {
  return Impl::ViewCtorProp<std::conditional_t<Impl::is_label<Options>, std::string, Options>...>(options...);
}

/// An option for view_alloc whose `value_type` can hold the elements of all these Views.
template <class... Views>
KOKKOS_FUNCTION Impl::CommonViewAllocProp<std::common_type_t<typename Views::value_type...>> common_view_alloc_prop(
    const Views&... /*views*/) {
  return {};
}

/// Marks a pointer as memory for a View to wrap.
template <class T>
KOKKOS_FUNCTION T* view_wrap(T* data) {
  return data;
}
template <class T, class Common>
KOKKOS_FUNCTION T* view_wrap(T* data, Impl::CommonViewAllocProp<Common>) {
  return data;
}

}  // namespace Kokkos
