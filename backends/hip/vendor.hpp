// The HIP runtime, in the words of gpu/vendor.hpp.
#pragma once

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__  // NOLINT(bugprone-reserved-identifier): a host compiler does not name the platform
#endif
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include "waves.hpp"

namespace Kokkos {
class HIP;
}

namespace Kokkos::Impl {

struct HipVendor : HipWaves {
  using Space = HIP;
  using Stream = hipStream_t;
  struct Graphs;

  static constexpr const char* name = "HIP";
  static constexpr std::uint32_t tool_type = 3;
  /// 4 KiB, less room for the arguments that the compiler adds.
  static constexpr std::size_t max_argument_bytes = 3840;

  static void check(hipError_t status, const char* call, Label label = Label()) {
    clear(status);
    if (status != hipSuccess) fail_vendor_call(call, label, hipGetErrorName(status), hipGetErrorString(status));
  }

  static DeviceCount device_count() noexcept {
    int count = 0;
    const hipError_t status = hipGetDeviceCount(&count);
    clear(status);
    return {status == hipSuccess ? count : 0, hipGetErrorString(status)};
  }

  static void select_device(int id) { check(hipSetDevice(id), "hipSetDevice"); }

  /// HIP counts the threads of a grid in 32 bits, and managed memory may not be touched while a kernel runs.
  static GpuProperties properties(int id) {
    hipDeviceProp_t found{};
    check(hipGetDeviceProperties(&found, id), "hipGetDeviceProperties");
    GpuProperties gpu = common_properties(found);
    gpu.max_grid_threads = UINT32_MAX;
    gpu.host_may_overlap = false;
    return gpu;
  }

  static Stream create_stream() {
    Stream created = nullptr;
    check(hipStreamCreate(&created), "hipStreamCreate");
    return created;
  }
  static void destroy_stream(Stream stream) noexcept { clear(hipStreamDestroy(stream)); }

  static int device_of([[maybe_unused]] Stream stream) {
    int id = 0;
#if HIP_VERSION_MAJOR >= 6 && defined(__HIP_PLATFORM_AMD__)
    check(hipStreamGetDevice(stream, &id), "hipStreamGetDevice");
#else
    check(hipGetDevice(&id), "hipGetDevice");
#endif
    return id;
  }

  static void wait(Stream stream) { check(hipStreamSynchronize(stream), "hipStreamSynchronize"); }
  static void wait_for_device() { check(hipDeviceSynchronize(), "hipDeviceSynchronize"); }
  static bool is_idle(Stream stream) {
    const hipError_t status = hipStreamQuery(stream);
    check(status == hipErrorNotReady ? hipSuccess : status, "hipStreamQuery");
    return status == hipSuccess;
  }

  using Event = hipEvent_t;
  static Event create_event() noexcept {
    Event event = nullptr;
    clear(hipEventCreate(&event));
    return event;
  }
  static void destroy_event(Event event) noexcept { clear(hipEventDestroy(event)); }
  static void record_event(Event event, Stream stream) noexcept { clear(hipEventRecord(event, stream)); }
  static bool is_pending(Event event) noexcept {
    const hipError_t status = hipEventQuery(event);
    clear(status);
    return status == hipErrorNotReady;
  }
  static float milliseconds_between(Event first, Event second) noexcept {
    float time = 0;
    clear(hipEventElapsedTime(&time, first, second));
    return time;
  }
  static bool is_capturing([[maybe_unused]] Stream stream) noexcept {
#if defined(__HIP_PLATFORM_AMD__) || SPOROS_GPU_COMPILER
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    clear(hipStreamIsCapturing(stream, &status));
    return status != hipStreamCaptureStatusNone;
#else
    return false;  // HIP 5 declares the call for NVIDIA only to nvcc
#endif
  }

  static void* allocate(MemoryKind kind, std::size_t bytes) {
    void* data = nullptr;
    const hipError_t status = kind == MemoryKind::device   ? hipMalloc(&data, bytes)
                              : kind == MemoryKind::shared ? hipMallocManaged(&data, bytes, hipMemAttachGlobal)
                                                           : hipHostMalloc(&data, bytes, hipHostMallocPortable);
    clear(status);
    if (status == hipErrorOutOfMemory) return nullptr;
    check(status, "hipMalloc");
#if defined(__HIP_PLATFORM_AMD__)
    // Hardware floating-point atomics work only on coarse-grained memory, and managed memory starts out fine-grained.
    if (kind == MemoryKind::shared) clear(hipMemAdvise(data, bytes, hipMemAdviseSetCoarseGrain, 0));
#endif
    return data;
  }
  static void deallocate(MemoryKind kind, void* data) noexcept {
    clear(kind == MemoryKind::pinned ? hipHostFree(data) : hipFree(data));
  }

  static void copy(Stream stream, void* to, const void* from, std::size_t bytes) {
    check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "hipMemcpyAsync");
  }
  static void copy_rows(Stream stream, void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                        std::size_t width, std::size_t rows) {
    check(hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, rows, hipMemcpyDefault, stream), "hipMemcpy2DAsync");
  }
  static void zero(Stream stream, void* to, std::size_t bytes) {
    check(hipMemsetAsync(to, 0, bytes, stream), "hipMemsetAsync");
  }

  static KernelProperties kernel_properties(const void* kernel) {
    hipFuncAttributes found{};
    check(hipFuncGetAttributes(&found, kernel), "hipFuncGetAttributes");
    KernelProperties result{found.maxThreadsPerBlock, 0, static_cast<Index>(found.sharedSizeBytes)};
    const int threads = min_of(result.max_threads, 256);
    check(hipOccupancyMaxActiveBlocksPerMultiprocessor(&result.resident_threads, kernel, threads, 0), "hipOccupancy");
    result.resident_threads *= threads;
    return result;
  }

  /// A block has all of its shared memory without asking, so this is never needed.
  static void allow_shared_bytes(const void* /*kernel*/, Index /*bytes*/) {}

  static void launch(Label label, Stream stream, const void* function, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    check(hipLaunchKernel(function, shape.blocks, shape.threads, arguments, shape.shared_bytes, stream),
          "hipLaunchKernel", label);
  }

 private:
  /// Takes a failure out of HIP's record of the last error, where the program's own checks would find it.
  static void clear(hipError_t status) noexcept {
    if (status != hipSuccess) (void)hipGetLastError();
  }
};

}  // namespace Kokkos::Impl
