// How the SYCL back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_SYCL)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS) && defined(KOKKOS_ENABLE_SYCL)
#define SPOROS_HAS_GPU 1
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SYCL
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES) && defined(KOKKOS_ENABLE_SYCL)
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_SYCL)
namespace Kokkos {
class SYCL;
class SYCLSharedUSMSpace;
class SYCLHostUSMSpace;
template <>
struct Impl::ListedBackend<27> : Impl::ListedDevice<SYCL, SYCLSharedUSMSpace, SYCLHostUSMSpace> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_SYCL)
#include "sycl.hpp"

#elif defined(SPOROS_READ_DLPACK) && defined(KOKKOS_ENABLE_SYCL)
#include "dlpack.hpp"
#endif
