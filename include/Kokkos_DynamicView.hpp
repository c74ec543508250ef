// An array that grows without moving its elements.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/dynamic_view_functions.hpp>
