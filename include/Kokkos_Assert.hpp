// KOKKOS_ASSERT.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/compat/macros.hpp>
