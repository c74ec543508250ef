// Sorting by a team, or by one thread's vector lanes, inside a kernel.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/algorithms/sort/nested.hpp>
