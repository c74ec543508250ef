// Team shapes that stress a back end: odd sizes, short last waves, and every kind of vector length.
#pragma once

#include "test.hpp"

namespace test {

template <class Space>
using Team = typename Kokkos::TeamPolicy<Space>::member_type;

template <class Space>
std::vector<Kokkos::TeamPolicy<Space>> team_shapes(int league_size) {
  std::vector<Kokkos::TeamPolicy<Space>> shapes;
  const int most_threads = is_gpu<Space> ? 256 : Space().concurrency();
  const std::pair<int, int> sizes[] = {{1, 1}, {1, 64}, {2, 4}, {3, 2}, {7, 16}, {33, 1}, {100, 2}, {256, 1}};
  for (const auto& [threads, lanes] : sizes) {
    if (threads <= most_threads) shapes.emplace_back(league_size, threads, lanes);
  }
  return shapes;
}

template <class Policy>
std::string describe(const Policy& policy) {
  return std::to_string(policy.team_size()) + " threads of " + std::to_string(policy.impl_vector_length()) + " lanes";
}

}  // namespace test
