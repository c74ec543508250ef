// Sorting Views: sort, sort_by_key and BinSort, and the sorts for teams and threads.
#pragma once

#include <Kokkos_Core.hpp>
#include <Kokkos_NestedSort.hpp>
#include <sporos/algorithms/sort/bin_ops.hpp>
#include <sporos/algorithms/sort/bin_sort.hpp>
#include <sporos/algorithms/sort/sort.hpp>
