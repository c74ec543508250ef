// A View whose indices need not start at zero.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/offset_view_functions.hpp>
