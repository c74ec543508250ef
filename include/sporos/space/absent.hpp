// Makes the name of a back end that is off say how to turn it on.
#pragma once

#include <sporos/base/macros.hpp>

// These come in by a using-directive, so a program's own `class Cuda;` in namespace Kokkos hides them.
#if defined(SPOROS_UNAVAILABLE)
namespace sporos::impl_absent {

#if !defined(KOKKOS_ENABLE_OPENMP)
class SPOROS_UNAVAILABLE(
    "The OpenMP back end is off, so compile with -fopenmp or configure with -DKokkos_ENABLE_OPENMP=ON.") OpenMP;
#endif

#if !defined(KOKKOS_ENABLE_CUDA)
#define SPOROS_ABSENT \
  SPOROS_UNAVAILABLE("The CUDA back end is off, so compile with nvcc or configure with -DKokkos_ENABLE_CUDA=ON.")
class SPOROS_ABSENT Cuda;
class SPOROS_ABSENT CudaSpace;
class SPOROS_ABSENT CudaUVMSpace;
class SPOROS_ABSENT CudaHostPinnedSpace;
#undef SPOROS_ABSENT
#endif

#if !defined(KOKKOS_ENABLE_HIP)
#define SPOROS_ABSENT \
  SPOROS_UNAVAILABLE("The HIP back end is off, so compile with hipcc or configure with -DKokkos_ENABLE_HIP=ON.")
class SPOROS_ABSENT HIP;
class SPOROS_ABSENT HIPSpace;
class SPOROS_ABSENT HIPManagedSpace;
class SPOROS_ABSENT HIPHostPinnedSpace;
#undef SPOROS_ABSENT
#endif

}  // namespace sporos::impl_absent

namespace Kokkos {
using namespace sporos::impl_absent;
}
#endif
