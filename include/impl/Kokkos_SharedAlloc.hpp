// What a library includes to announce a memory space of its own, as YAKL does.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/compat/shared_allocation.hpp>
