// Experimental::Graph, create_graph and when_all.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/graph/graph.hpp>
