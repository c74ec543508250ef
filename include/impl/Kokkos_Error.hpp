// Kokkos::abort, and Impl::throw_runtime_exception, which Kokkos Kernels calls.
#pragma once

#include <Kokkos_Abort.hpp>
#include <sporos/compat/errors.hpp>
