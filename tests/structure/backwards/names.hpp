// How the Backwards back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_NAMES)
namespace outside {
class Backwards;
}
namespace Kokkos::Impl {
template <>
struct ListedBackend<1> : ListedHost<outside::Backwards> {};  // below Serial, so the defaults stay
}  // namespace Kokkos::Impl

#elif defined(SPOROS_READ_DEFINITIONS)
#include "backwards.hpp"
#endif
