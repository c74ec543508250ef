// The spaces of OpenACC.
#pragma once

#include "../directives/spaces.hpp"
#include "directive.hpp"

namespace Kokkos::Experimental {

/// The device's own memory. Name a pointer into it in a `deviceptr` clause.
class OpenACCSpace : public Kokkos::Impl::DirectiveMemorySpace<Kokkos::Impl::OpenaccDirective, OpenACCSpace> {
 public:
  using DirectiveMemorySpace::DirectiveMemorySpace;
  static constexpr const char* name() { return "OpenACCSpace"; }
};

/// Runs kernels as OpenACC compute regions: on the GPU, or on the host if there is none.
class OpenACC : public Kokkos::Impl::DirectiveExecutionSpace<Kokkos::Impl::OpenaccDirective, OpenACCSpace> {
 public:
  OpenACC() = default;

  /// An instance whose work follows what the program has queued with `async(async_arg)`.
  explicit OpenACC(int async_arg) : OpenACC(impl_on_queue(async_arg)) {}

  /// The argument for `async` with which the program's own regions keep their order among this instance's work.
  int acc_async_queue() const { return impl_queue(); }
  static int acc_device_number() { return impl_device(); }
};

}  // namespace Kokkos::Experimental
