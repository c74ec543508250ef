// Whichever compiler gets this file, the project's flags and options must come with it.
#include <Kokkos_Macros.hpp>

#if !defined(INHERITED) || !defined(FOR_CXX) || !defined(__CHAR_UNSIGNED__)
#error "A flag for C++ files was lost."
#endif
#if defined(NDEBUG) || !defined(__OPTIMIZE_SIZE__)
#error "CMAKE_CXX_FLAGS_RELEASE was overruled."
#endif
#if !defined(KOKKOS_ENABLE_DEBUG) || !defined(KOKKOS_ARCH_NATIVE)
#error "An option did not become a macro."
#endif
#if defined(KOKKOS_ENABLE_CUDA) && (!defined(KOKKOS_ARCH_AMPERE) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 800))
#error "Kokkos_ARCH_AMPERE80 was not followed."
#endif

constexpr int sizes[] = {SIZES};
static_assert(sizes[2] == 4);

KOKKOS_FUNCTION int square(int number) { return number * number; }
