// Kokkos::vector, which Kokkos has deprecated.
#pragma once

#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <sporos/containers/vector.hpp>
