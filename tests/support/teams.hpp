// Team shapes that stress a back end: odd sizes, short last waves, and every kind of vector length.
#pragma once

#include "test.hpp"

namespace test {

template <class Space>
using Team = typename Kokkos::TeamPolicy<Space>::member_type;

template <class Space>
struct IdleTeam {
  KOKKOS_FUNCTION void operator()(const Team<Space>& /*team*/) const {}
};

/// The largest team that a test asks for.
template <class Space>
int most_team_threads() {
  if (!is_gpu<Space>) return Space().concurrency();
  return std::min(Kokkos::TeamPolicy<Space>(1, 1).team_size_max(IdleTeam<Space>(), Kokkos::ParallelForTag()), 256);
}

/// A team of `on_gpu` threads on a GPU and `on_host` on a host, or as many as the space has.
template <class Space>
int team_size(int on_gpu, int on_host) {
  return std::min(is_gpu<Space> ? on_gpu : on_host, most_team_threads<Space>());
}

template <class Space>
std::vector<Kokkos::TeamPolicy<Space>> team_shapes(int league_size) {
  std::vector<Kokkos::TeamPolicy<Space>> shapes;
  const int most_threads = most_team_threads<Space>();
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
