// Kokkos::Timer.
#pragma once

#include <sporos/runtime/timer.hpp>
