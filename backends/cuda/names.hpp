// How the CUDA back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_CUDA)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS)
#if !defined(SPOROS_BACKEND_REQUESTED) && defined(__CUDACC__) && !defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define KOKKOS_ENABLE_CUDA
#endif
#if defined(KOKKOS_ENABLE_CUDA)
#define SPOROS_HAS_GPU 1
#define KOKKOS_ENABLE_TASKDAG
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_CUDA
#if !defined(KOKKOS_ENABLE_CUDA_LAMBDA)
#define KOKKOS_ENABLE_CUDA_LAMBDA
#endif
#if defined(__CUDACC_RDC__) && !defined(KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
#define KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE
#endif
#endif
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES)
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_CUDA)
namespace Kokkos {
class Cuda;
class CudaUVMSpace;
class CudaHostPinnedSpace;
template <>
struct Impl::ListedBackend<24> : Impl::ListedDevice<Cuda, CudaUVMSpace, CudaHostPinnedSpace> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_NAMES)
#define SPOROS_CUDA_IS_OFF "The CUDA back end is off, so compile with nvcc or configure with -DKokkos_ENABLE_CUDA=ON."
SPOROS_ABSENT(Cuda, SPOROS_CUDA_IS_OFF)
SPOROS_ABSENT(CudaSpace, SPOROS_CUDA_IS_OFF)
SPOROS_ABSENT(CudaUVMSpace, SPOROS_CUDA_IS_OFF)
SPOROS_ABSENT(CudaHostPinnedSpace, SPOROS_CUDA_IS_OFF)
#undef SPOROS_CUDA_IS_OFF

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_CUDA)
#include "cuda.hpp"

#elif defined(SPOROS_READ_SORTS) && defined(KOKKOS_ENABLE_CUDA) && defined(__CUDACC__)
#include "../gpu/cub_sort.hpp"
#define SPOROS_VENDOR_SORTS CubSorts

#elif defined(SPOROS_READ_DLPACK) && defined(KOKKOS_ENABLE_CUDA)
#include "dlpack.hpp"
#endif
