// The names of the enabled spaces, and which of them are the defaults.
#pragma once

#include <Kokkos_Macros.hpp>
#include <sporos/space/concepts.hpp>
#include <sporos/space/defaults.hpp>
