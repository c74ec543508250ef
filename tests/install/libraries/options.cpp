// Compiled as C++17 and with no -D, against an installation that has C++20 and Kokkos_ENABLE_DEBUG.
#include <Kokkos_Macros.hpp>

#if !defined(KOKKOS_ENABLE_DEBUG)
#error "The installed options did not arrive."
#endif
#if !defined(KOKKOS_ENABLE_CXX17) || defined(KOKKOS_ENABLE_CXX20)
#error "The standard must be this file's."
#endif
