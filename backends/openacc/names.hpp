// How the OpenACC back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_OPENACC)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS) && defined(KOKKOS_ENABLE_OPENACC)
#define SPOROS_HAS_GPU 1
#define SPOROS_LACKS_SHARED_SPACES
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENACC
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES) && defined(KOKKOS_ENABLE_OPENACC)
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_OPENACC)
namespace Kokkos {
namespace Experimental {
class OpenACC;
class OpenACCSpace;
}  // namespace Experimental
template <>
struct Impl::ListedBackend<28> : Impl::ListedDevice<Experimental::OpenACC, void, void> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_OPENACC)
#include "openacc.hpp"
#endif
