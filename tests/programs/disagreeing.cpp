// Built twice into one program: once as it is, and once as a file that has missed the program's back ends.
// It also stands for a file that has missed the program's checks.
#if defined(MISSES_THE_BACK_ENDS)
#undef KOKKOS_ENABLE_OPENMP
#undef KOKKOS_ENABLE_THREADS
#undef KOKKOS_ENABLE_HPX
#undef KOKKOS_ENABLE_CUDA
#undef KOKKOS_ENABLE_HIP
#undef SPOROS_ENABLE_EMULATED_GPU
#elif defined(MISSES_THE_CHECKS)
#undef SPOROS_CHECKED
#undef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#endif

#include <Kokkos_Core.hpp>

#if !defined(MISSES_THE_BACK_ENDS) && !defined(MISSES_THE_CHECKS)
int main() { const Kokkos::ScopeGuard guard; }
#endif
