// Kokkos::StaticCrsGraph.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/static_crs_graph.hpp>
