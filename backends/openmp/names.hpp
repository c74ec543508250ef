// How the OpenMP back end describes itself. sporos/backend_list.hpp explains the parts.

#if defined(SPOROS_READ_REQUESTS) && defined(KOKKOS_ENABLE_OPENMP)
#define SPOROS_BACKEND_REQUESTED

// HIP compilers hide -fopenmp from their device pass, and the two passes must see the same types. So there OpenMP has
// to be asked for.
#elif defined(SPOROS_READ_MACROS) && !defined(SPOROS_BACKEND_REQUESTED) && defined(_OPENMP) && !defined(__HIP__)
#define KOKKOS_ENABLE_OPENMP

#elif defined(SPOROS_READ_NAMES) && defined(KOKKOS_ENABLE_OPENMP)
#if !defined(_OPENMP) && !SPOROS_DEVICE_PASS
#error "KOKKOS_ENABLE_OPENMP is set, but OpenMP is off in the compiler: add -fopenmp (for nvcc, -Xcompiler -fopenmp)."
#endif
namespace Kokkos {
class OpenMP;
template <>
struct Impl::ListedBackend<16> : Impl::ListedHost<OpenMP> {};
}  // namespace Kokkos

#elif defined(SPOROS_READ_NAMES)
SPOROS_ABSENT(OpenMP,
              "The OpenMP back end is off, so compile with -fopenmp or configure with -DKokkos_ENABLE_OPENMP=ON.")

#elif defined(SPOROS_READ_DEFINITIONS) && defined(KOKKOS_ENABLE_OPENMP)
#include "openmp.hpp"
#endif
