// The release of Kokkos that Sporos answers as. The spellings of 4.x and 5.x work under either. The choice decides
// which branch a program's own guards take, and the few things in which the two lines contradict each other.
#pragma once

#if !defined(SPOROS_KOKKOS_VERSION)
#define SPOROS_KOKKOS_VERSION 40702
#endif

// Plain numbers, since programs turn them into text.
#if SPOROS_KOKKOS_VERSION + 0 == 40702
#define KOKKOS_VERSION 40702
#define KOKKOS_VERSION_MAJOR 4
#define KOKKOS_VERSION_MINOR 7
#define KOKKOS_VERSION_PATCH 2
#elif SPOROS_KOKKOS_VERSION + 0 == 50200
#define KOKKOS_VERSION 50200
#define KOKKOS_VERSION_MAJOR 5
#define KOKKOS_VERSION_MINOR 2
#define KOKKOS_VERSION_PATCH 0
#else
#error "SPOROS_KOKKOS_VERSION must be 40702, for Kokkos 4.7, or 50200, for Kokkos 5.2."
#endif

#define KOKKOS_VERSION_LESS(major, minor, patch) (KOKKOS_VERSION < (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_EQUAL(major, minor, patch) (KOKKOS_VERSION == (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_GREATER(major, minor, patch) (KOKKOS_VERSION > (major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_LESS_EQUAL(major, minor, patch) (!KOKKOS_VERSION_GREATER(major, minor, patch))
#define KOKKOS_VERSION_GREATER_EQUAL(major, minor, patch) (!KOKKOS_VERSION_LESS(major, minor, patch))
