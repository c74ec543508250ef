// Built twice into one program: once as it is, and once as a file that has missed the program's back ends.
#if defined(MISSES_THE_BACK_ENDS)
#undef KOKKOS_ENABLE_OPENMP
#undef KOKKOS_ENABLE_CUDA
#undef KOKKOS_ENABLE_HIP
#undef SPOROS_ENABLE_EMULATED_GPU
#endif

#include <Kokkos_Core.hpp>

#if !defined(MISSES_THE_BACK_ENDS)
int main() { const Kokkos::ScopeGuard guard; }
#endif
