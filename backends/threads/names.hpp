// How the Threads back end describes itself. It is on only if asked for. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_THREADS)
#define SPOROS_BACKEND_REQUESTED

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_THREADS)
namespace Kokkos {
class Threads;
template <>
struct Impl::ListedBackend<12> : Impl::ListedHost<Threads> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_NAMES)
SPOROS_ABSENT(Threads,
              "The Threads back end is off, so compile with -DKOKKOS_ENABLE_THREADS -pthread or configure with "
              "-DKokkos_ENABLE_THREADS=ON.")

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_THREADS)
#include "threads.hpp"
#endif
