// Kokkos::Experimental::simd, its masks, and the functions of them.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/numeric/simd/math.hpp>
#include <sporos/numeric/simd/memory.hpp>
#include <sporos/numeric/simd/reductions.hpp>
#include <sporos/numeric/simd/simd.hpp>
#include <sporos/numeric/simd/where.hpp>
