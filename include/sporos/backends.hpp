// The way into backends/. It goes by relative paths, so that one -I is enough.
#pragma once

#include <sporos/runtime/initialize.hpp>

#if !SPOROS_DEVICE_PASS
#include <sporos/profile/profiler.hpp>
#endif

#include "../../backends/serial/serial.hpp"

#if defined(KOKKOS_ENABLE_OPENMP)
#include "../../backends/openmp/openmp.hpp"
#define SPOROS_HOST_BACKENDS "Serial OpenMP"
#else
#define SPOROS_HOST_BACKENDS "Serial"
#endif

#if defined(KOKKOS_ENABLE_CUDA)
#include "../../backends/cuda/cuda.hpp"
#define SPOROS_GPU_BACKEND " Cuda"
#elif defined(KOKKOS_ENABLE_HIP)
#include "../../backends/hip/hip.hpp"
#define SPOROS_GPU_BACKEND " HIP"
#elif defined(SPOROS_ENABLE_EMULATED_GPU)
#include "../../backends/emulated/emulated.hpp"
#define SPOROS_GPU_BACKEND " EmulatedGpu"
#else
#define SPOROS_GPU_BACKEND ""
#endif

namespace Kokkos::Impl {

struct EnabledBackends {
  using Default = DefaultExecutionSpace;

  /// A template, so that only the file that calls initialize compiles them.
  template <class Settings>
  static constexpr BackendHooks hooks[] = {
      Serial::impl_hooks<Settings>(),
#if defined(KOKKOS_ENABLE_OPENMP)
      OpenMP::impl_hooks<Settings>(),
#endif
#if SPOROS_HAS_GPU
      DefaultExecutionSpace::impl_hooks<Settings>(),
#endif
  };

  template <class Settings>
  SPOROS_UNOPTIMIZED static void start_profiler([[maybe_unused]] const Settings& settings) {
#if !SPOROS_DEVICE_PASS
    Profiler::start<DefaultHostExecutionSpace, Default>(settings.profile.boolean(), settings.trace.text);
#endif
  }

  static int device_count() {
#if SPOROS_HAS_GPU
    return DefaultExecutionSpace::impl_vendor::device_count().count;
#else
    return -1;
#endif
  }
};

#if !SPOROS_DEVICE_PASS
[[maybe_unused]] static const bool this_file_agrees =
    check_files_agree(SPOROS_HOST_BACKENDS SPOROS_GPU_BACKEND SPOROS_CHECKS_NAME, __BASE_FILE__);
#endif

}  // namespace Kokkos::Impl
