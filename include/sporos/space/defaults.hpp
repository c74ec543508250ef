// The names of the spaces, and which of them are the defaults. The classes themselves are in the back ends.
#pragma once

#include <sporos/space/absent.hpp>

#if defined(SPOROS_ENABLE_EMULATED_GPU)
namespace sporos {
class EmulatedGpu;
class EmulatedSharedSpace;
class EmulatedHostPinnedSpace;
}  // namespace sporos
#endif

namespace Kokkos {

class HostSpace;
class Serial;

#if defined(KOKKOS_ENABLE_OPENMP)
class OpenMP;
using DefaultHostExecutionSpace = OpenMP;
#else
using DefaultHostExecutionSpace = Serial;
#endif

// SharedSpace moves to whichever side touches it. SharedHostPinnedSpace stays on the host, where a GPU can reach it.
#if defined(KOKKOS_ENABLE_CUDA)
class Cuda;
class CudaUVMSpace;
class CudaHostPinnedSpace;
using DefaultExecutionSpace = Cuda;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_HIP)
class HIP;
class HIPManagedSpace;
class HIPHostPinnedSpace;
using DefaultExecutionSpace = HIP;
using SharedSpace = HIPManagedSpace;
using SharedHostPinnedSpace = HIPHostPinnedSpace;
#elif defined(SPOROS_ENABLE_EMULATED_GPU)
using DefaultExecutionSpace = sporos::EmulatedGpu;
using SharedSpace = sporos::EmulatedSharedSpace;
using SharedHostPinnedSpace = sporos::EmulatedHostPinnedSpace;
#else
using DefaultExecutionSpace = DefaultHostExecutionSpace;
using SharedSpace = HostSpace;
using SharedHostPinnedSpace = HostSpace;
#endif

inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

}  // namespace Kokkos
