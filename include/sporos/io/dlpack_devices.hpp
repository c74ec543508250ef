// What DLPack calls each memory space.
#pragma once

#include <sporos/backends.hpp>

#if !__has_include(<dlpack/dlpack.h>)
#error "Sharing Views through DLPack needs <dlpack/dlpack.h>, version 0.6 or later. On Debian it is in libdlpack-dev."
#endif
#include <dlpack/dlpack.h>

#define SPOROS_READ_DLPACK
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_DLPACK

namespace Kokkos::Impl {

/// The codes of a GPU's three kinds of memory, and the device that holds an address. A back end that DLPack knows names
/// such a class in SPOROS_DLPACK_GPU.
#if defined(SPOROS_DLPACK_GPU)
using DlpackGpu = SPOROS_DLPACK_GPU;
#else
struct DlpackGpu {
  static constexpr DLDeviceType own = kDLExtDev, shared = kDLCPU, pinned = kDLCPU;

  static int device_of(const void* /*data*/) { return state().device_id; }
};
#endif

template <class Memory>
inline constexpr DLDeviceType dlpack_code = !device_can_reach<Memory>                             ? kDLCPU
                                            : !host_can_reach<Memory>                             ? DlpackGpu::own
                                            : std::is_same_v<Memory, DefaultBackend::SharedSpace> ? DlpackGpu::shared
                                                                                                  : DlpackGpu::pinned;

/// Whether a View in `Memory` may refer to `data`, which DLPack calls `code`.
template <class Memory, class Gpu = DefaultExecutionSpace>
bool dlpack_is_in(DLDeviceType code, [[maybe_unused]] const void* data) {
  if constexpr (!device_can_reach<Memory>) {
    return code == kDLCPU || code == kDLCUDAHost || code == kDLROCMHost || code == kDLCUDAManaged;
  } else if constexpr (!host_can_reach<Memory>) {
    return code == DlpackGpu::own || (code == DlpackGpu::shared && code != kDLCPU);
  } else {
    if constexpr (has_separate_memory<Gpu>) {
      // NumPy and PyTorch call pinned and managed memory the CPU's.
      if (code == kDLCPU) return Gpu::impl_backend::can_reach(data);
    }
    // A code that also stands for memory of just one side is no proof that both can reach it.
    return code == dlpack_code<Memory> && code != DlpackGpu::own && code != kDLCPU;
  }
}

inline std::string dlpack_name(DLDeviceType code) {
  constexpr std::pair<DLDeviceType, const char*> names[] = {
      {kDLCPU, "CPU"},   {kDLCUDA, "CUDA"},           {kDLCUDAHost, "CUDA pinned"}, {kDLCUDAManaged, "CUDA managed"},
      {kDLROCM, "ROCm"}, {kDLROCMHost, "ROCm pinned"}};
  for (const auto& [known, name] : names) {
    if (known == code) return name;
  }
  return message({"DLPack type ", static_cast<int>(code)});
}

}  // namespace Kokkos::Impl
