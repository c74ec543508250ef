// Shuffles for programs that call them directly. Each run of `width` lanes, a power of two, must call together.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/space/defaults.hpp>

#include "wave.hpp"

namespace Kokkos {

namespace Impl {
/// The caller's run of `width` lanes. `T` puts off the look-up of the vendor until the space is complete.
template <class T, class Gpu = typename std::conditional_t<never<T>, T, DefaultExecutionSpace>::impl_vendor>
KOKKOS_FUNCTION Lanes<Gpu> run_of_caller(int width) {
  const auto me = Gpu::current_thread();
  if (width > me.wave_width()) abort("Kokkos::shfl was given a width of more lanes than this kernel's waves have.");
  return Lanes<Gpu>::around(me, width);
}
}  // namespace Impl

/// The `value` of lane `source` of the run.
template <class T>
KOKKOS_FUNCTION T shfl(const T& value, int source, int width) {
  return Impl::run_of_caller<T>(width).value_of(source & (width - 1), value);
}

/// The `value` of the lane `distance` above, or the caller's own if that is outside the run.
template <class T>
KOKKOS_FUNCTION T shfl_down(const T& value, int distance, int width) {
  const auto lanes = Impl::run_of_caller<T>(width);
  const int source = lanes.rank() + distance;
  return lanes.value_of(source >= 0 && source < width ? source : lanes.rank(), value);
}

template <class T>
KOKKOS_FUNCTION T shfl_up(const T& value, int distance, int width) {
  return Kokkos::shfl_down(value, -distance, width);
}

}  // namespace Kokkos
