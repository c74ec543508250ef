// Pools of random number generators, their distributions, and fill_random.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/algorithms/random/fill.hpp>
#include <sporos/algorithms/random/pool.hpp>
#include <sporos/algorithms/random/rand.hpp>
#include <sporos/algorithms/random/sfc64.hpp>
