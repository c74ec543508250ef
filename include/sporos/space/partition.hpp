// New instances of an execution space, whose work may overlap.
#pragma once

#include <sporos/base/error.hpp>

#include <array>
#include <vector>

namespace Kokkos {

namespace Impl {

/// Fills `instances`. Host threads are shared out by weight, with at least one for each; a GPU gives each a stream.
template <class Space, class Instances, class Weights>
void partition(const Space& space, Instances& instances, const Weights& weights) {
  double weight_left = 0;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (!(weights[i] > 0)) fail({"Weight ", i, " of partition_space is not positive. Give each part a share."});
    weight_left += static_cast<double>(weights[i]);
  }
  int threads_left = space.impl_concurrency();
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const int parts_after = static_cast<int>(instances.size() - 1 - i);
    const auto weight = static_cast<double>(weights[i]);
    const int by_weight = parts_after == 0 ? threads_left : static_cast<int>(threads_left * weight / weight_left);
    const int most = threads_left - parts_after;  // leaves one thread for each later part
    const int threads = max_of(min_of(by_weight, most), 1);
    instances[i] = space.impl_new_instance(threads);
    threads_left -= threads;
    weight_left -= weight;
  }
}

/// A std::array, as Kokkos 5 returns, which also converts to the std::vector of Kokkos 4.
template <class Space, std::size_t N>
struct Partitions : std::array<Space, N> {
  operator std::vector<Space>() const { return {this->begin(), this->end()}; }
};

}  // namespace Impl

namespace Experimental {

/// One new instance for each weight. They are not ordered with each other, nor with `space`.
template <class Space, class... Weights, std::enable_if_t<(std::is_arithmetic_v<Weights> && ...), int> = 0>
Impl::Partitions<Space, sizeof...(Weights)> partition_space(const Space& space, Weights... weights) {
  Impl::Partitions<Space, sizeof...(Weights)> instances;
  Impl::partition(space, instances, std::array<double, sizeof...(Weights)>{static_cast<double>(weights)...});
  return instances;
}

template <class Space, class Weight>
std::vector<Space> partition_space(const Space& space, const std::vector<Weight>& weights) {
  std::vector<Space> instances(weights.size());
  Impl::partition(space, instances, weights);
  return instances;
}

}  // namespace Experimental
}  // namespace Kokkos

template <class Space, std::size_t N>
struct std::tuple_size<Kokkos::Impl::Partitions<Space, N>> : std::integral_constant<std::size_t, N> {};

template <std::size_t I, class Space, std::size_t N>
struct std::tuple_element<I, Kokkos::Impl::Partitions<Space, N>> {
  using type = Space;
};
