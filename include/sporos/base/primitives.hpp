// The few operations that each kind of processor spells in its own way.
//
// A back end whose compiler has a device pass defines `DevicePrimitives`. It has the members of CpuPrimitives, and:
//
//   is_first_to_abort()        true for just one thread
//   print_and_trap(message)    ends the kernel, after printing `message` unless it is null
//   abort(message)             both of those, out of line
//   message_buffer<Size>()     room for the text of the first thread to abort
//
// A back end that runs its kernels in the host pass may name a class in SPOROS_HOST_PRIMITIVES, to stand in for
// CpuPrimitives.
#pragma once

#include <sporos/base/cpu_primitives.hpp>

#define SPOROS_READ_PRIMITIVES
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_PRIMITIVES

namespace Kokkos::Impl {

#if defined(SPOROS_HOST_PRIMITIVES)
using HostPrimitives = SPOROS_HOST_PRIMITIVES;
#else
using HostPrimitives = CpuPrimitives;
#endif

/// The primitives of the compiler pass that is running.
#if SPOROS_DEVICE_PASS
using Primitives = DevicePrimitives;
#else
using Primitives = HostPrimitives;
#endif

}  // namespace Kokkos::Impl
