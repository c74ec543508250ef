// is_sorted, without the other algorithms.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/algorithms/std/sorted.hpp>
