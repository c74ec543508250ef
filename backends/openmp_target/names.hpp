// How the OpenMP target back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_OPENMPTARGET)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS) && defined(KOKKOS_ENABLE_OPENMPTARGET)
#define SPOROS_HAS_GPU 1
#define SPOROS_LACKS_SHARED_SPACES
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMPTARGET
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES) && defined(KOKKOS_ENABLE_OPENMPTARGET)
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_OPENMPTARGET)
namespace Kokkos {
namespace Experimental {
class OpenMPTarget;
class OpenMPTargetSpace;
}  // namespace Experimental
template <>
struct Impl::ListedBackend<29> : Impl::ListedDevice<Experimental::OpenMPTarget, void, void> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_OPENMPTARGET)
#include "openmp_target.hpp"
#endif
