// Kokkos::abort, and Impl::throw_runtime_exception, which programs borrow.
#pragma once

#include <Kokkos_Abort.hpp>
#include <sporos/base/error.hpp>
