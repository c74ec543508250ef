// How code learns that it runs on the emulated GPU. One function serves both sides, so it asks at run time.
#pragma once

#include <sporos/base/linkage.hpp>

namespace Kokkos::Impl {
SPOROS_PER_THREAD(bool, in_emulated_kernel);
inline bool on_gpu() { return in_emulated_kernel; }
}  // namespace Kokkos::Impl

#define SPOROS_ON_GPU_IS_A_CALL

// An abort in an emulated kernel names the kernel, in any build.
#define SPOROS_TRACKS_RUNNING_KERNEL 1

// A checked build may have an Observer: see sporos/checks/observer.hpp.
#define SPOROS_CAN_OBSERVE 1
