// Kokkos's internal way to throw, which other code uses.
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos::Impl {

/// Kokkos Kernels reports bad arguments with this.
[[noreturn]] inline void throw_runtime_exception(const std::string& text) { fail({text}); }

}  // namespace Kokkos::Impl
