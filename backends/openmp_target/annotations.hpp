// How code learns that it is part of a target region. Clang compiles for the GPU in a pass of its own, and needs no
// annotation to find what a kernel calls. The host's copy of a kernel shares its functions with the host, so it asks.
#pragma once

#include <sporos/base/linkage.hpp>

#if !defined(_OPENMP)
#error "KOKKOS_ENABLE_OPENMPTARGET is set, but OpenMP is off in the compiler: add -fopenmp."
#endif
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#error "The OpenMPTarget back end has no bounds checks: find the mistake with SPOROS_ENABLE_EMULATED_GPU in its place."
#endif

#define SPOROS_GPU_COMPILER 1
#define SPOROS_FLATTEN __attribute__((flatten))  // the function inlines what it calls

#if defined(__NVPTX__)
// The host finds a kernel by its name, which holds its lambda's. Left alone, clang numbers a function's lambdas as it
// happens to need their names, which differs between the passes. As SYCL's host compiler it numbers them as it reads
// them, and knows this keyword.
#if __is_identifier(__builtin_sycl_unique_stable_name)
#error "Clang would mix up this file's kernels: compile with -Xclang=-fsycl-is-host -USYCL_LANGUAGE_VERSION."
#endif
#define SPOROS_DEVICE_PASS 1
#else
namespace Kokkos::Impl {
SPOROS_PER_THREAD(bool, in_target_region);
inline bool on_gpu() { return in_target_region; }
}  // namespace Kokkos::Impl

#define SPOROS_ON_GPU_IS_A_CALL
#endif
