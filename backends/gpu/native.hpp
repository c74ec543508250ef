// The part of a kernel that CUDA and HIP spell alike: its entry point, thread indices and shared memory.
#pragma once

#include "launch_log.hpp"
#include "vendor.hpp"

// Lets a kernel take the address of its arguments without copying them to local memory first.
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 12 && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700)
#define SPOROS_IN_PLACE __grid_constant__
#else
#define SPOROS_IN_PLACE
#endif

// Whether this pass has the instructions of programmatic dependent launch.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define SPOROS_KERNELS_CAN_START_EARLY 1
#else
#define SPOROS_KERNELS_CAN_START_EARLY 0
#endif

// The value of an expression that only the device pass can compile. The host never evaluates it.
#if SPOROS_DEVICE_PASS
#define SPOROS_IN_KERNEL(...) (__VA_ARGS__)
#else
#define SPOROS_IN_KERNEL(...) (__builtin_trap(), 0)
#endif

namespace Kokkos::Impl {

#if SPOROS_GPU_COMPILER
/// ptxas drops a launch bound that asks for more threads than a multiprocessor holds. So ask for as many as it does.
constexpr KOKKOS_FUNCTION unsigned blocks_that_fit([[maybe_unused]] unsigned threads, unsigned blocks) {
#if defined(__CUDA_ARCH__)
  constexpr int arch = __CUDA_ARCH__;
  constexpr unsigned most = arch == 750 ? 1024 : (arch > 800 && arch < 900) || arch >= 1100 ? 1536 : 2048;
  if (threads * blocks > most) return most / threads;
#endif
  return blocks;
}

template <unsigned MaxThreads, unsigned MinBlocks, class Thread, class Kernel, class Body>
__global__ void __launch_bounds__(MaxThreads, blocks_that_fit(MaxThreads, MinBlocks))
    run_kernel(SPOROS_IN_PLACE const Kernel kernel, SPOROS_IN_PLACE const Body body) {
  Thread::follow_previous_kernel();
  kernel(Thread(), body);
}

__device__ inline char* dynamic_shared_memory() {
  extern __shared__ __attribute__((aligned(64))) char sporos_dynamic_shared[];
  return sporos_dynamic_shared;
}

template <class Storage>
__device__ Storage* static_shared_memory() {
  __shared__ Storage storage;
  return &storage;
}
#endif

/// The fields that cudaDeviceProp and hipDeviceProp_t have in common.
template <class DeviceProp>
GpuProperties common_properties(const DeviceProp& found) {
  GpuProperties gpu;
  std::snprintf(gpu.name, sizeof gpu.name, "%s", found.name);
  gpu.memory_bytes = found.totalGlobalMem;
  gpu.wave_width = found.warpSize;
  gpu.multiprocessors = found.multiProcessorCount;
  gpu.threads_per_multiprocessor = found.maxThreadsPerMultiProcessor;
  gpu.shared_bytes_by_default = static_cast<Index>(found.sharedMemPerBlock);
  gpu.shared_bytes_per_block = gpu.shared_bytes_by_default;
  gpu.shared_bytes_per_multiprocessor = gpu.shared_bytes_by_default;
  gpu.max_blocks = found.maxGridSize[0];
  gpu.max_grid_threads = INT64_MAX;
  return gpu;
}

/// A vendor's Thread adds what its waves do.
struct NativeThread {
  KOKKOS_FUNCTION static int index() { return SPOROS_IN_KERNEL(static_cast<int>(threadIdx.x)); }
  KOKKOS_FUNCTION static int block_size() { return SPOROS_IN_KERNEL(static_cast<int>(blockDim.x)); }
  KOKKOS_FUNCTION static unsigned block() { return SPOROS_IN_KERNEL(static_cast<unsigned>(blockIdx.x)); }
  KOKKOS_FUNCTION static unsigned grid_size() { return SPOROS_IN_KERNEL(static_cast<unsigned>(gridDim.x)); }
  KOKKOS_FUNCTION static void barrier() { (void)SPOROS_IN_KERNEL(__syncthreads()); }
  KOKKOS_FUNCTION static void fence_system() { (void)SPOROS_IN_KERNEL(__threadfence_system()); }
  KOKKOS_FUNCTION static void follow_previous_kernel() {}

#if SPOROS_DEVICE_PASS
  KOKKOS_FUNCTION static char* dynamic_shared() { return dynamic_shared_memory(); }
  template <class Storage>
  KOKKOS_FUNCTION static Storage* static_shared() {
    return static_shared_memory<Storage>();
  }
#else
  KOKKOS_FUNCTION static char* dynamic_shared() { __builtin_trap(); }
  template <class Storage>
  KOKKOS_FUNCTION static Storage* static_shared() {
    __builtin_trap();
  }
#endif
};

template <class GpuThread>
struct NativeKernels {
  using Thread = GpuThread;

  static constexpr int least_wave_width = 32;
  static constexpr bool has_graphs = true;
  static constexpr bool has_function_pointers = true;
  static constexpr bool blocks_may_wait = true;
  static constexpr bool has_dependent_launch = false;
  static constexpr bool has_real_times = true;
  static constexpr bool can_launch = SPOROS_GPU_COMPILER;

  KOKKOS_FUNCTION static Thread current_thread() { return {}; }

  template <class Bounds, class Kernel, class Body>
  static const void* kernel_id() {
#if SPOROS_GPU_COMPILER
    constexpr unsigned max_threads = Bounds::maxTperB != 0 ? Bounds::maxTperB : Thread::default_max_threads;
    // To nvcc, 0 blocks means no minimum. AMD's compiler needs a number.
    constexpr unsigned least_blocks = Thread::default_max_threads == 0 ? 0 : 1;
    constexpr unsigned min_blocks = max_of(unsigned(Bounds::minBperSM), least_blocks);
    return reinterpret_cast<const void*>(&run_kernel<max_threads, min_blocks, Thread, Kernel, Body>);
#else
    static_assert(never<Kernel>,
                  "This file launches a GPU kernel, so compile it with nvcc or hipcc. Or run the "
                  "kernel on Kokkos::DefaultHostExecutionSpace.");
    return nullptr;
#endif
  }
};

}  // namespace Kokkos::Impl
