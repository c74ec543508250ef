// The CUDA runtime, as the vendor struct of gpu/vendor.hpp. What HIP spells alike is in gpu/native_runtime.hpp.
#pragma once

#include <cuda_runtime.h>

#define SPOROS_VENDOR(Name) cuda##Name
#define SPOROS_VENDOR_PREFIX "cuda"
#define SPOROS_GRAPHS(Name) cuda##Name
#define SPOROS_GRAPHS_PREFIX "cuda"
#define SPOROS_GRAPHS_CAPTURE_INFO cudaStreamGetCaptureInfo

#include "../gpu/native_runtime.hpp"
#include "../gpu/nvidia_driver.hpp"
#include "../gpu/nvidia_thread.hpp"

namespace Kokkos {
class Cuda;
}

namespace Kokkos::Impl {

struct CudaVendor : NativeRuntime<CudaVendor, NvidiaThread> {
  using Space = Cuda;

  static constexpr const char* name = "Cuda";
  static constexpr std::uint32_t tool_type = 2;
  /// Every GPU that CUDA 13 supports takes the larger size.
  static constexpr std::size_t max_argument_bytes = CUDART_VERSION >= 13000 ? 32704 : 4096;
  static constexpr int occupancy_block_size = 128;
  static constexpr bool needs_launch_bounds = false;
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
  static constexpr bool is_default_stream_per_thread = true;
#else
  static constexpr bool is_default_stream_per_thread = false;
#endif
  static constexpr bool shares_memory_with_host = false;

  static Status status_of(Status status) noexcept { return status; }

  SPOROS_UNOPTIMIZED static GpuProperties properties(int id) {
    cudaDeviceProp found{};
    check(cudaGetDeviceProperties(&found, id), "cudaGetDeviceProperties");
    GpuProperties gpu = common_properties(found);
    gpu.shared_bytes_per_multiprocessor = static_cast<Index>(found.sharedMemPerMultiprocessor);
    gpu.shared_bytes_per_block = static_cast<Index>(found.sharedMemPerBlockOptin);
    gpu.host_may_overlap = found.concurrentManagedAccess != 0;
    // Where the GPU walks the host's page tables, as on Grace Hopper, the driver needs no pinned memory.
    gpu.wants_staging = found.integrated == 0 && found.pageableMemoryAccessUsesHostPageTables == 0;
    return gpu;
  }

  static int device_of(Stream stream) { return NvidiaDriver::device_of(stream); }
  static bool can_reach(const void* address) { return NvidiaDriver::can_reach(address); }
  static bool can_record_all_work() { return NvidiaDriver::can_record_all_work(); }
  static void record_all_work(Event event) { NvidiaDriver::record_all_work(event); }

  static Status try_allocate(MemoryKind kind, void** data, std::size_t bytes) {
    if (kind == MemoryKind::device) return cudaMalloc(data, bytes);
    if (kind == MemoryKind::shared) return cudaMallocManaged(data, bytes);
    return cudaHostAlloc(data, bytes, cudaHostAllocPortable);
  }
  static void deallocate(MemoryKind kind, void* data) noexcept {
    succeeds(kind == MemoryKind::pinned ? cudaFreeHost(data) : cudaFree(data));
  }

  static Status advise(void* data, std::size_t bytes, cudaMemoryAdvise advice, int device) {
#if CUDART_VERSION >= 13000
    const auto type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    cudaMemLocation location{};
    location.type = type;
    location.id = max_of(device, 0);
    return cudaMemAdvise(data, bytes, advice, location);
#else
    return cudaMemAdvise(data, bytes, advice, device);
#endif
  }

#if CUDART_VERSION >= 12030
  /// CUDA's programmatic dependent launch, from the version whose graphs have it too. It needs sm_90 or newer.
  static constexpr bool has_dependent_launch = true;

  static void launch_early(Label label, Stream stream, const void* kernel_id, const LaunchShape& shape,
                           void** arguments) {
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config{};
    config.gridDim = shape.blocks;
    config.blockDim = static_cast<unsigned>(shape.threads);
    config.dynamicSmemBytes = static_cast<std::size_t>(shape.shared_bytes);
    config.stream = stream;
    config.attrs = &early;
    config.numAttrs = 1;
    check(cudaLaunchKernelExC(&config, kernel_id, arguments), "cudaLaunchKernelExC", label);
  }

  static cudaGraphNode_t start_early_after(cudaGraph_t graph, cudaGraphNode_t previous, cudaGraphNode_t node) {
    cudaGraphEdgeData edge{};
    edge.from_port = cudaGraphKernelNodePortProgrammatic;
    edge.type = cudaGraphDependencyTypeProgrammatic;
#if CUDART_VERSION >= 13000
    check(cudaGraphAddDependencies(graph, &previous, &node, &edge, 1), "cudaGraphAddDependencies");
#else
    check(cudaGraphAddDependencies_v2(graph, &previous, &node, &edge, 1), "cudaGraphAddDependencies_v2");
#endif
    return node;
  }
#endif

  static void allow_shared_bytes(const void* kernel_id, Index bytes) {
    check(cudaFuncSetAttribute(kernel_id, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
          "cudaFuncSetAttribute");
  }
};

}  // namespace Kokkos::Impl
