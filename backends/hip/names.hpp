// How the HIP back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_HIP)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS)
#if !defined(SPOROS_BACKEND_REQUESTED) && \
    (defined(__HIP__) || (defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__)))
#define KOKKOS_ENABLE_HIP
#endif
#if defined(KOKKOS_ENABLE_HIP)
#define SPOROS_HAS_GPU 1
#define KOKKOS_ENABLE_TASKDAG
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_HIP
#if defined(__CLANG_RDC__) && !defined(KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE)
#define KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE
#endif
#endif
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES)
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_HIP)
namespace Kokkos {
class HIP;
class HIPManagedSpace;
class HIPHostPinnedSpace;
template <>
struct Impl::ListedBackend<25> : Impl::ListedDevice<HIP, HIPManagedSpace, HIPHostPinnedSpace> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_NAMES)
#define SPOROS_HIP_IS_OFF "The HIP back end is off, so compile with hipcc or configure with -DKokkos_ENABLE_HIP=ON."
SPOROS_ABSENT(HIP, SPOROS_HIP_IS_OFF)
SPOROS_ABSENT(HIPSpace, SPOROS_HIP_IS_OFF)
SPOROS_ABSENT(HIPManagedSpace, SPOROS_HIP_IS_OFF)
SPOROS_ABSENT(HIPHostPinnedSpace, SPOROS_HIP_IS_OFF)
#undef SPOROS_HIP_IS_OFF

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_HIP)
#include "hip.hpp"

#elif defined(SPOROS_READ_SORTS) && defined(KOKKOS_ENABLE_HIP)
#if defined(__CUDACC__)
#include "../gpu/cub_sort.hpp"
#define SPOROS_VENDOR_SORTS CubSorts
#elif defined(__HIP__) && __has_include(<rocprim/device/device_radix_sort.hpp>)
#include "sort.hpp"
#define SPOROS_VENDOR_SORTS RocprimSorts
#endif

#elif defined(SPOROS_READ_DLPACK) && defined(KOKKOS_ENABLE_HIP)
#include "dlpack.hpp"
#endif
