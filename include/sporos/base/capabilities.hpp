// What an execution space can do. The core asks these questions, and never which back end a space belongs to.
#pragma once

namespace Kokkos::Impl {

/// An execution space states these as `impl_capabilities`. A pool of host threads has none.
struct Capability {
  enum : unsigned {
    /// Kernels run on a device. They cannot reach HostSpace, and the space copies elements as bytes.
    separate_memory = 1 << 0,
    /// A launch or a copy is queued, and may not have run when its call returns.
    asynchronous = 1 << 1,
    /// Thousands of threads run in waves, and neighbouring lanes do best on neighbouring addresses.
    lanes = 1 << 2,
    /// Level 0 scratch is a small memory on the chip, and an access beyond its end faults.
    on_chip_scratch = 1 << 3,
    /// The back end has a `Graph` class, which hands a whole graph to the device at once.
    native_graphs = 1 << 4,
    /// A device's kernels can call through a function pointer, as tasks need. A host's always can.
    function_pointers = 1 << 5,
  };
};

template <class Space>
inline constexpr bool has_separate_memory = (Space::impl_capabilities & Capability::separate_memory) != 0;
template <class Space>
inline constexpr bool is_asynchronous = (Space::impl_capabilities & Capability::asynchronous) != 0;
template <class Space>
inline constexpr bool has_lanes = (Space::impl_capabilities & Capability::lanes) != 0;
template <class Space>
inline constexpr bool has_on_chip_scratch = (Space::impl_capabilities & Capability::on_chip_scratch) != 0;
template <class Space>
inline constexpr bool has_native_graphs = (Space::impl_capabilities & Capability::native_graphs) != 0;
template <class Space>
inline constexpr bool has_function_pointers =
    !has_separate_memory<Space> || (Space::impl_capabilities & Capability::function_pointers) != 0;

}  // namespace Kokkos::Impl
