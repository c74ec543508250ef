// Kokkos::printf.
#pragma once

#include <sporos/base/abort.hpp>
