// Kokkos::reduction_identity.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/reduce/identity.hpp>
