// Kokkos::reduction_identity.
#pragma once

#include <sporos/reduce/identity.hpp>
