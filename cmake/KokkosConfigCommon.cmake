# Projects include this file for variables such as Kokkos_DEVICES and Kokkos_ARCH, which Sporos has set by then.
