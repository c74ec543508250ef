// A View whose rank is chosen at run time.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/dyn_rank_view_functions.hpp>
