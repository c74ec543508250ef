// ScopeGuard.
#pragma once

#include <Kokkos_InitializeFinalize.hpp>
