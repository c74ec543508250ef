// How the Serial back end describes itself. It is always on. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_SERIAL)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_MACROS) && !defined(KOKKOS_ENABLE_SERIAL)
#define KOKKOS_ENABLE_SERIAL

#elif defined(SPOROS_READ_NAMES)
namespace Kokkos {
class Serial;
template <>
struct Impl::ListedBackend<4> : Impl::ListedHost<Serial> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_DEFINITIONS)
#include "serial.hpp"
#endif
