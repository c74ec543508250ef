# The Threads back end in CMake. It needs only the thread library, which every build links.
# cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(threads OPTION Kokkos_ENABLE_THREADS HELP "Run on all CPU cores, with std::thread"
                        OLD_OPTION Kokkos_ENABLE_PTHREAD KIND HOST KOKKOS_DEVICE THREADS)
