// Kokkos::UnorderedMap.
#pragma once

#include <Kokkos_Bitset.hpp>
#include <Kokkos_Core.hpp>
#include <sporos/containers/unordered_map.hpp>
