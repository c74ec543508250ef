// For the files of given/, which supply a snippet's values and check its results.
#pragma once

#include <Kokkos_Core.hpp>

#include <stdexcept>

inline void require(bool is_right) {
  if (!is_right) throw std::runtime_error("The snippet's result is not what its file in tests/docs/given expects.");
}

/// The sum of the elements of a contiguous View.
template <class View>
double sum_of(const View& view) {
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  double sum = 0;
  for (std::size_t i = 0; i < on_host.size(); ++i) sum += on_host.data()[i];
  return sum;
}
