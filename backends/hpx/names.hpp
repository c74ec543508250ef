// How the HPX back end describes itself. It is on only if asked for. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_HPX)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS) && defined(KOKKOS_ENABLE_HPX)
#define SPOROS_THREADS_MIGRATE

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_HPX)
namespace Kokkos {
namespace Experimental {
class HPX;
}
using Experimental::HPX;  // Kokkos's documentation uses both names
template <>
struct Impl::ListedBackend<8> : Impl::ListedHost<HPX> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_HPX)
#include "hpx.hpp"
#endif
