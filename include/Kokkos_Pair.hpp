// Kokkos::pair.
#pragma once

#include <sporos/base/pair.hpp>
#include <sporos/compat/macros.hpp>
