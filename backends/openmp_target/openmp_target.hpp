// The spaces of OpenMP's target directives.
#pragma once

#include "../directives/spaces.hpp"
#include "directive.hpp"

namespace Kokkos::Experimental {

/// The device's own memory. Name a pointer into it in an `is_device_ptr` clause.
class OpenMPTargetSpace : public Kokkos::Impl::DirectiveMemorySpace<Kokkos::Impl::OpenmpDirective, OpenMPTargetSpace> {
 public:
  using DirectiveMemorySpace::DirectiveMemorySpace;
  static constexpr const char* name() { return "OpenMPTargetSpace"; }
};

/// Runs kernels as target regions: on the GPU, or on the host if there is none.
class OpenMPTarget : public Kokkos::Impl::DirectiveExecutionSpace<Kokkos::Impl::OpenmpDirective, OpenMPTargetSpace> {};

}  // namespace Kokkos::Experimental
