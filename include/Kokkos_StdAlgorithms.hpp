// The standard library's algorithms over rank-1 Views, for an execution space or a team.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/algorithms/std/copy.hpp>
#include <sporos/algorithms/std/elementwise.hpp>
#include <sporos/algorithms/std/extremes.hpp>
#include <sporos/algorithms/std/filter.hpp>
#include <sporos/algorithms/std/find.hpp>
#include <sporos/algorithms/std/numeric.hpp>
#include <sporos/algorithms/std/permute.hpp>
#include <sporos/algorithms/std/search.hpp>
#include <sporos/algorithms/std/sorted.hpp>
