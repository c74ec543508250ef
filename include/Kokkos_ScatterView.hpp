// ScatterView, through which many threads update the same elements.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/scatter/functions.hpp>
#include <sporos/containers/scatter/scatter_view.hpp>
