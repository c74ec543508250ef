// The CUDA runtime, in the words of gpu/vendor.hpp.
#pragma once

#include <cuda_runtime.h>

#include "waves.hpp"

namespace Kokkos {
class Cuda;
}

namespace Kokkos::Impl {

struct CudaVendor : NvidiaWaves {
  using Space = Cuda;
  using Stream = cudaStream_t;
  struct Graphs;

  static constexpr const char* name = "Cuda";
  static constexpr std::uint32_t tool_type = 2;
  /// Every GPU that CUDA 13 supports takes the larger size.
  static constexpr std::size_t max_argument_bytes = CUDART_VERSION >= 13000 ? 32704 : 4096;

  static void check(cudaError_t status, const char* call, Label label = Label()) {
    if (status != cudaSuccess) fail_call(status, call, label);
  }

  [[noreturn]] SPOROS_UNOPTIMIZED static void fail_call(cudaError_t status, const char* call, Label label) {
    cudaGetLastError();
    fail_vendor_call(call, label, cudaGetErrorName(status), cudaGetErrorString(status));
  }

  SPOROS_UNOPTIMIZED static DeviceCount device_count() noexcept {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess) return {count};
    cudaGetLastError();
    return {0, cudaGetErrorString(status)};
  }

  static void select_device(int id) { check(cudaSetDevice(id), "cudaSetDevice"); }

  SPOROS_UNOPTIMIZED static GpuProperties properties(int id) {
    cudaDeviceProp found{};
    check(cudaGetDeviceProperties(&found, id), "cudaGetDeviceProperties");
    GpuProperties gpu = common_properties(found);
    gpu.shared_bytes_per_multiprocessor = static_cast<Index>(found.sharedMemPerMultiprocessor);
    gpu.shared_bytes_per_block = static_cast<Index>(found.sharedMemPerBlockOptin);
    gpu.host_may_overlap = found.concurrentManagedAccess != 0;
    return gpu;
  }

  /// A blocking stream, so that it stays in order with a program's own calls on the legacy default stream.
  static Stream create_stream() {
    Stream stream = nullptr;
    check(cudaStreamCreate(&stream), "cudaStreamCreate");
    return stream;
  }
  static void destroy_stream(Stream stream) noexcept { clear(cudaStreamDestroy(stream)); }

  static int device_of([[maybe_unused]] Stream stream) {
    int id = 0;
#if CUDART_VERSION >= 12080
    check(cudaStreamGetDevice(stream, &id), "cudaStreamGetDevice");
#else
    check(cudaGetDevice(&id), "cudaGetDevice");
#endif
    return id;
  }

  static void wait(Stream stream) { check(cudaStreamSynchronize(stream), "cudaStreamSynchronize"); }
  static void wait_for_device() { check(cudaDeviceSynchronize(), "cudaDeviceSynchronize"); }
  static bool is_idle(Stream stream) {
    const cudaError_t status = cudaStreamQuery(stream);
    if (status != cudaErrorNotReady) check(status, "cudaStreamQuery");
    return status == cudaSuccess;
  }

  using Event = cudaEvent_t;
  static Event create_event() noexcept {
    Event event = nullptr;
    clear(cudaEventCreate(&event));
    return event;
  }
  static void destroy_event(Event event) noexcept { clear(cudaEventDestroy(event)); }
  static void record_event(Event event, Stream stream) noexcept { clear(cudaEventRecord(event, stream)); }
  static bool is_pending(Event event) noexcept {
    const cudaError_t status = cudaEventQuery(event);
    clear(status);
    return status == cudaErrorNotReady;
  }
  static float milliseconds_between(Event first, Event second) noexcept {
    float time = 0;
    clear(cudaEventElapsedTime(&time, first, second));
    return time;
  }
  static bool is_capturing(Stream stream) noexcept {
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    clear(cudaStreamIsCapturing(stream, &status));
    return status != cudaStreamCaptureStatusNone;
  }

  SPOROS_UNOPTIMIZED static void* allocate(MemoryKind kind, std::size_t bytes) {
    void* data = nullptr;
    const cudaError_t status = kind == MemoryKind::device   ? cudaMalloc(&data, bytes)
                               : kind == MemoryKind::shared ? cudaMallocManaged(&data, bytes)
                                                            : cudaHostAlloc(&data, bytes, cudaHostAllocPortable);
    if (status != cudaErrorMemoryAllocation) check(status, "cudaMalloc");
    clear(status);
    return status == cudaSuccess ? data : nullptr;
  }
  static void deallocate(MemoryKind kind, void* data) noexcept {
    clear(kind == MemoryKind::pinned ? cudaFreeHost(data) : cudaFree(data));
  }

  static void copy(Stream stream, void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
  }
  static void copy_rows(Stream stream, void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                        std::size_t width, std::size_t rows) {
    check(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, rows, cudaMemcpyDefault, stream),
          "cudaMemcpy2DAsync");
  }
  static void zero(Stream stream, void* to, std::size_t bytes) {
    check(cudaMemsetAsync(to, 0, bytes, stream), "cudaMemsetAsync");
  }

  SPOROS_UNOPTIMIZED static KernelProperties kernel_properties(const void* kernel) {
    cudaFuncAttributes found{};
    check(cudaFuncGetAttributes(&found, kernel), "cudaFuncGetAttributes");
    const int threads = min_of(found.maxThreadsPerBlock, 128);
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0), "cudaOccupancyMaxActiveBlocks");
    return {found.maxThreadsPerBlock, blocks * threads, static_cast<Index>(found.sharedSizeBytes)};
  }

  static void allow_shared_bytes(const void* kernel, Index bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
          "cudaFuncSetAttribute");
  }

  static void launch(Label label, Stream stream, const void* function, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    check(cudaLaunchKernel(function, shape.blocks, shape.threads, arguments, shape.shared_bytes, stream),
          "cudaLaunchKernel", label);
  }

 private:
  /// For where nothing can be thrown. These calls fail after a fault, which the next wait reports, and at exit.
  static void clear(cudaError_t status) noexcept {
    if (status != cudaSuccess) cudaGetLastError();
  }
};

}  // namespace Kokkos::Impl
