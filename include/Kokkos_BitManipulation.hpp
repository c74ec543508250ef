// The functions of <bit>, for kernels.
#pragma once

#include <Kokkos_NumericTraits.hpp>
#include <sporos/numeric/bits.hpp>
