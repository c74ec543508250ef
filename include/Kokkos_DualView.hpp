// A View on the device together with its host mirror.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/dual_view_functions.hpp>
