// Kokkos::pair.
#pragma once

#include <sporos/base/pair.hpp>
