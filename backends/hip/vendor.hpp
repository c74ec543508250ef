// The HIP runtime, as the vendor struct of gpu/vendor.hpp. What CUDA spells alike is in gpu/native_runtime.hpp.
#pragma once

#include <sporos/runtime/state.hpp>

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__  // NOLINT(bugprone-reserved-identifier): a host compiler does not name the platform
#endif
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#define SPOROS_VENDOR(Name) hip##Name
#define SPOROS_VENDOR_PREFIX "hip"

#if defined(__HIP_PLATFORM_NVIDIA__)
#define SPOROS_GRAPHS(Name) cuda##Name
#define SPOROS_GRAPHS_PREFIX "cuda"
#define SPOROS_GRAPHS_CAPTURE_INFO cudaStreamGetCaptureInfo
#include "../gpu/nvidia_driver.hpp"
#include "../gpu/nvidia_thread.hpp"
#else
#define SPOROS_GRAPHS(Name) hip##Name
#define SPOROS_GRAPHS_PREFIX "hip"
#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 503
#define SPOROS_GRAPHS_CAPTURE_INFO hipStreamGetCaptureInfo_v2
#endif
#include "amd_thread.hpp"
#endif

#include "../gpu/native_runtime.hpp"

namespace Kokkos {
class HIP;
}

namespace Kokkos::Impl {

/// What differs between the two kinds of GPU that HIP drives.
#if defined(__HIP_PLATFORM_NVIDIA__)
struct HipPlatform {
  using GpuThread = NvidiaThread;

  static hipError_t status_of(cudaError_t status) noexcept { return hipCUDAErrorTohipError(status); }
  static int device_of(hipStream_t stream) { return NvidiaDriver::device_of(stream); }
  static bool can_reach(const void* address) { return NvidiaDriver::can_reach(address); }
  static void prepare_managed(void* /*data*/, std::size_t /*bytes*/) {}
};
#else
struct HipPlatform {
  using GpuThread = AmdThread;

  static hipError_t status_of(hipError_t status) noexcept { return status; }
  static int device_of(hipStream_t stream) {
    const int device = hipGetStreamDeviceId(stream);
    if (device < 0) fail({"Kokkos::HIP was given a stream that HIP does not know. Create it first."});
    return device;
  }

  /// For ordinary host memory ROCm 5 fails, and ROCm 6 gives no address on the device.
  static bool can_reach(const void* address) {
    hipPointerAttribute_t found{};
    if (hipPointerGetAttributes(&found, address) == hipSuccess) return found.devicePointer != nullptr;
    (void)hipGetLastError();
    return false;
  }

  /// Hardware floating-point atomics work only on coarse-grained memory, and managed memory starts out fine-grained.
  static void prepare_managed(void* data, std::size_t bytes) {
    if (hipMemAdvise(data, bytes, hipMemAdviseSetCoarseGrain, 0) != hipSuccess) (void)hipGetLastError();
  }
};
#endif

struct HipVendor : NativeRuntime<HipVendor, HipPlatform::GpuThread>, HipPlatform {
  using Space = HIP;

  static constexpr const char* name = "HIP";
  static constexpr std::uint32_t tool_type = 3;
  /// 4 KiB, less room for the arguments that the compiler adds.
  static constexpr std::size_t max_argument_bytes = 3840;
  static constexpr int occupancy_block_size = 256;
  /// Only AMD's compiler needs them. Both platforms take the same path, so that the tests on NVIDIA's cover it.
  static constexpr bool needs_launch_bounds = true;
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
  static constexpr bool is_default_stream_per_thread = true;
#else
  static constexpr bool is_default_stream_per_thread = false;
#endif
#if defined(KOKKOS_ARCH_AMD_GFX942_APU)
  static constexpr bool shares_memory_with_host = true;
#else
  static constexpr bool shares_memory_with_host = false;
#endif

  /// HIP counts the threads of a grid in 32 bits, and managed memory may not be touched while a kernel runs.
  SPOROS_UNOPTIMIZED static GpuProperties properties(int id) {
    hipDeviceProp_t found{};
    check(hipGetDeviceProperties(&found, id), "hipGetDeviceProperties");
    if (shares_memory_with_host && found.integrated == 0) {
      warn({"this program was built for an APU, whose memory the host can reach, but GPU ", id, ", ", Label(found.name),
            ", reports that it is a discrete card. For that, build with Kokkos_ARCH_AMD_GFX942."});
    }
    GpuProperties gpu = common_properties(found);
    gpu.max_grid_threads = UINT32_MAX;
    gpu.host_may_overlap = false;
    return gpu;
  }

  /// HIP has no event for a whole device.
  static constexpr bool can_record_all_work() { return false; }
  static void record_all_work(Event /*event*/) {}

  // Some headers of ROCm 6.3 deprecate hipHostMalloc for hipExtHostAlloc, which other releases lack.
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
  /// Pinned memory is coarse-grained too. Without that flag, the variable HIP_HOST_COHERENT would decide.
  static Status try_allocate(MemoryKind kind, void** data, std::size_t bytes) {
    if (kind == MemoryKind::device) return hipMalloc(data, bytes);
    if (kind == MemoryKind::pinned) return hipHostMalloc(data, bytes, hipHostMallocPortable | hipHostMallocNonCoherent);
    const Status status = hipMallocManaged(data, bytes, hipMemAttachGlobal);
    if (status == hipSuccess) prepare_managed(*data, bytes);
    return status;
  }
  static void deallocate(MemoryKind kind, void* data) noexcept {
    succeeds(kind == MemoryKind::pinned ? hipHostFree(data) : hipFree(data));
  }
#if SPOROS_HAS_GCC_PRAGMAS
#pragma GCC diagnostic pop
#endif

  static Status advise(void* data, std::size_t bytes, hipMemoryAdvise advice, int device) {
    return hipMemAdvise(data, bytes, advice, device);
  }
  static void reset_advice(void* data, std::size_t bytes, int devices) noexcept {
    NativeRuntime::reset_advice(data, bytes, devices);
    prepare_managed(data, bytes);
  }

  /// A block has all of its shared memory without asking, so this is never needed.
  static void allow_shared_bytes(const void* /*kernel_id*/, Index /*bytes*/) {}
};

}  // namespace Kokkos::Impl
