// What CUDA's runtime has only in later versions, or not at all, taken from NVIDIA's driver. The including back end has
// read the runtime's header. The runtime finds the driver's functions, so that a program links no driver library and
// starts without one.
#pragma once

#if defined(SPOROS_VENDOR)
#include "launch_log.hpp"

namespace Kokkos::Impl {

class NvidiaDriver {
 public:
  /// A stream belongs to a context, and a context to a device. The default streams are those of the current device.
  SPOROS_UNOPTIMIZED static int device_of(cudaStream_t stream) {
    int device = 0;
    if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) {
      check(cudaGetDevice(&device), "cudaGetDevice");
      return device;
    }
    static const auto context_of = find<cudaStream_t, Context*>("cuStreamGetCtx", 12000);
    static const auto push = find<Context>("cuCtxPushCurrent", 12000);
    static const auto current_device = find<int*>("cuCtxGetDevice", 12000);
    static const auto pop = find<Context*>("cuCtxPopCurrent", 12000);
    Context context = nullptr;
    check(context_of(stream, &context), "cuStreamGetCtx");
    check(push(context), "cuCtxPushCurrent");
    const int status = current_device(&device);
    check(pop(&context), "cuCtxPopCurrent");
    check(status, "cuCtxGetDevice");
    return device;
  }

  /// From CUDA 12.5 on.
  static bool can_record_all_work() { return record_context() != nullptr; }

  /// Makes `event` follow the work on every stream of the current device, without holding any of them up.
  SPOROS_UNOPTIMIZED static void record_all_work(cudaEvent_t event) {
    static const auto current = find<Context*>("cuCtxGetCurrent", 12000);
    Context context = nullptr;
    check(current(&context), "cuCtxGetCurrent");
    check(record_context()(context, event), "cuCtxRecordEvent");
  }

  /// Whether `address` is in device, managed or pinned memory.
  static bool can_reach(const void* address) {
    cudaPointerAttributes found{};
    check(cudaPointerGetAttributes(&found, address), "cudaPointerGetAttributes");
    return found.type != cudaMemoryTypeUnregistered;
  }

 private:
  using Context = void*;
  template <class... Parameters>
  using DriverCall = int (*)(Parameters...);

  /// The function as it was in that version of CUDA, or null if the driver is older.
  template <class... Parameters>
  static DriverCall<Parameters...> find(const char* name, [[maybe_unused]] unsigned version) {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    const cudaError_t status = cudaGetDriverEntryPointByVersion(name, &function, version, cudaEnableDefault);
#else
    const cudaError_t status = cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
    if (status != cudaSuccess) cudaGetLastError();
    return reinterpret_cast<DriverCall<Parameters...>>(function);
  }

  SPOROS_UNOPTIMIZED static DriverCall<Context, cudaEvent_t> record_context() {
    static const auto function = find<Context, cudaEvent_t>("cuCtxRecordEvent", 12050);
    return function;
  }

  /// The driver numbers its errors as the runtime does.
  SPOROS_UNOPTIMIZED static void check(int status, const char* call) {
    if (status == 0) return;
    cudaGetLastError();
    const auto error = static_cast<cudaError_t>(status);
    fail_vendor_call(call, Label(), cudaGetErrorName(error), cudaGetErrorString(error));
  }
};

}  // namespace Kokkos::Impl
#endif
