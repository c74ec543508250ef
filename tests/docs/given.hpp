// What the snippets of the documentation take for granted. Those of docs/NAME.md also see the namespace NAME_page.
#pragma once

#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_SIMD.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>

using Space = Kokkos::DefaultExecutionSpace;
using Team = Kokkos::TeamPolicy<>::member_type;

extern Space space;
extern Kokkos::TeamPolicy<> policy;
extern int n, m, nx, ny, particles;
extern Kokkos::View<int*> keys;
extern Kokkos::View<double*> x, y, values;

namespace algorithms_page {
struct IsNegative {
  bool operator()(double) const;
};
extern Kokkos::View<double*> view, offsets;
extern Kokkos::View<double**> matrix;
}  // namespace algorithms_page

namespace concurrent_containers_page {
extern int expected_keys;
}

namespace core_page {
extern Kokkos::View<double> dot;
}

namespace random_page {
extern int seed, step;
extern double kick;
extern Kokkos::View<double*> velocity;
}  // namespace random_page

namespace scatter_view_page {
extern Kokkos::View<int*> cell;
extern Kokkos::View<double*> charge, weight;
}  // namespace scatter_view_page

namespace simd_page {
extern const double* in;
extern double* out;
}  // namespace simd_page

namespace sorting_page {
struct Greater {
  bool operator()(int, int) const;
};
extern int bins, min, max;
extern Kokkos::View<double* [3]> positions;
extern Kokkos::View<double*> charges;
}  // namespace sorting_page
