// A View's extents and strides without its type, for the checks and copies that all ranks share.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/view/layout.hpp>

namespace Kokkos::Impl {

struct Shape {
  int rank = 0;
  Index extent[max_rank] = {};
  Index stride[max_rank] = {};

  Numbers extents() const { return {extent, rank}; }
  Numbers strides() const { return {stride, rank}; }
};

}  // namespace Kokkos::Impl
