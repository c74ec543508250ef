// Kokkos::kokkos_swap.
#pragma once

#include <sporos/base/swap.hpp>
#include <sporos/compat/macros.hpp>
