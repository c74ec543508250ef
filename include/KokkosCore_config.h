// The macros of the configuration. Here they follow from the compiler's command line. An installation with
// SPOROS_INSTALL_LIBRARIES has a file of this name that lists them.
#pragma once

#if defined(__cplusplus)
#include <Kokkos_Macros.hpp>
#else
#include <sporos/base/kokkos_version.hpp>
#endif
