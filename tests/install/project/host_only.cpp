// Stays with the C++ compiler: in the solver because it opts out, and in the program because that does not use Sporos.
#if defined(__CUDACC__) || defined(__HIP__)
#error "This file was given to the device compiler."
#endif

#if defined(KOKKOS_ENABLE_SERIAL)
#include <Kokkos_Core.hpp>

void fence_from_the_host() { Kokkos::DefaultExecutionSpace().fence(); }
#endif
