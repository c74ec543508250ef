// Kokkos::Bitset and ConstBitset.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/bitset.hpp>
