// Views, policies, the parallel patterns, and the enabled back ends.
#pragma once

#include <Kokkos_Array.hpp>
#include <Kokkos_Atomic.hpp>
#include <Kokkos_BitManipulation.hpp>
#include <Kokkos_Complex.hpp>
#include <Kokkos_DetectionIdiom.hpp>
#include <Kokkos_Half.hpp>
#include <Kokkos_MathematicalConstants.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_MathematicalSpecialFunctions.hpp>
#include <Kokkos_MinMax.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <Kokkos_Timer.hpp>
#include <Kokkos_UniqueToken.hpp>
#include <Kokkos_hwloc.hpp>
#include <sporos/backends.hpp>
#include <sporos/compat/errors.hpp>
#include <sporos/compat/old_spellings.hpp>
#include <sporos/concurrent/memory_pool.hpp>
#include <sporos/concurrent/work_graph.hpp>
#include <sporos/copy/local.hpp>
#include <sporos/copy/mirror.hpp>
#include <sporos/copy/resize.hpp>
#include <sporos/dispatch/nested.hpp>
#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/dispatch/parallel_scan.hpp>
#include <sporos/dispatch/team_sizes.hpp>
#include <sporos/reduce/comparing_reducers.hpp>
#include <sporos/reduce/location_reducers.hpp>
#include <sporos/reduce/reducers.hpp>
#include <sporos/runtime/tuning.hpp>
#include <sporos/space/malloc.hpp>
#include <sporos/space/partition.hpp>
#include <sporos/view/mdspan/submdspan.hpp>
#include <sporos/view/subview.hpp>

// Kokkos programs may use these without including them, as tests/structure/core_alone.cpp does.
#include <algorithm>
#include <cinttypes>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <numeric>
#include <optional>
