# The Serial back end in CMake. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(serial OPTION Kokkos_ENABLE_SERIAL ALWAYS_ON KIND HOST KOKKOS_DEVICE SERIAL)
